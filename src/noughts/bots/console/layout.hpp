#pragma once

#include <array>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/console/screen.hpp"
#include "noughts/game/cells.hpp"

namespace noughts::console {

/// A way to cut lines into a grid, in which a board's cells keep their places.
struct View {
  /// By words and separators, for cells of varying width. Otherwise by characters.
  bool by_words = false;
  bool keeps_prose = false;
};

/// It points into the lines that it was cut from.
class Grid {
 public:
  Grid(const Lines& lines, View view);

  [[nodiscard]] int height() const { return static_cast<int>(rows_.size()); }
  [[nodiscard]] int width(int row) const {
    return row >= 0 && row < height() ? static_cast<int>(rows_[row].size()) : 0;
  }
  /// A space, outside its lines.
  [[nodiscard]] std::string_view at(int row, int column) const;

 private:
  std::vector<std::vector<std::string_view>> rows_;
};

/// The cells that hold each of a layout's two marks.
using Drawing = std::array<Cells, 2>;

/// How a program draws its board.
struct Layout {
  /// From the board's first row of cells.
  struct Spot {
    int row = 0;
    int column = 0;

    auto operator<=>(const Spot&) const = default;
  };

  View view;
  std::array<Spot, 9> spots{};
  /// What lies between and beside the cells in every drawing.
  std::vector<std::pair<Spot, std::string>> frame = {};
  /// What each cell shows when it is free. Empty where that was never seen.
  std::array<std::string, 9> blanks{};
  /// The first was ours when this was learnt. The second is empty until it is seen.
  std::array<std::string, 2> marks{};

  /// In their order.
  [[nodiscard]] std::vector<Drawing> boards_in(const Lines& lines) const;
  /// The one symbol that is neither ours nor a blank, in the last board that has just one.
  [[nodiscard]] std::optional<std::string> stranger_in(const Lines& lines) const;
};

}  // namespace noughts::console
