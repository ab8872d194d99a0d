#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read/cell_names.hpp"

namespace noughts {

/// The player to whom the text gives a move: by a mark as in `X: 4`, by a name as in
/// `Alice plays 4`, or by both.
struct Speaker {
  std::optional<Mark> mark = {};
  std::string name = {};
  /// Whether the words say only who began, as `O first:` and `O4 0 8` do.
  bool began = false;
  /// Whether the name is an unknown word before a colon, which may be a title as in `Opening: 4 0`.
  bool may_be_title = false;

  [[nodiscard]] bool is_known() const { return mark || !name.empty(); }
};

/// The numbers of a move list that name cells, rows or columns, and what stands between them.
struct MoveScan {
  enum class Axis : std::uint8_t { none, row, column };

  struct Number {
    CellName name;
    /// The number as it was written, with any leading zeros.
    std::string digits;
    /// The punctuation since the number before, without spaces. `#` stands for words that begin a
    /// move, and `&` for those that join two cells, such as `and`.
    std::string gap = {};
    Speaker speaker = {};
    /// Set if a word such as `row` or `col` labels the number.
    Axis axis = Axis::none;
    bool follows_a_space = false;
  };

  std::vector<Number> numbers;
  /// A player named after the last number, which shows that players follow their moves: `4 X 0 O`.
  Speaker last_speaker;
  /// The first word that was not understood, among those that could change what a number means.
  std::string unknown;
  /// What cells count from, if a prompt such as `(1-9)` shows it.
  std::optional<int> base;
  /// Whether the text has a `y`, so that an `x` before a number is a coordinate and not a mark.
  bool has_x_and_y = false;
};

/// Finds the numbers in `text` that may name cells. It skips the numbers that count moves, and
/// remarks, scores and words such as `plays`. `player_one` is the mark that `Player 1` and `P1`
/// stand for.
MoveScan scan_moves(std::string_view text, const AnyBoard& board, Mark player_one);

/// Whether `word` is a common name for a player, such as `human`, `ai` or `you`.
bool names_a_player(std::string_view word);

}  // namespace noughts
