#include "noughts/bots/console/dialogue/first_reply.hpp"

#include <algorithm>
#include <set>

#include "noughts/base/text.hpp"
#include "noughts/bots/console/dialogue/menu.hpp"
#include "noughts/bots/console/dialogue/prose.hpp"

namespace noughts::console {
namespace {

// An opening, our move and a reply are three.
constexpr int too_many_marks = 4;

// Where X and O are drawn. Rows count back from the end of the screen.
std::set<Layout::Spot> marks_in(const Grid& grid) {
  std::set<Layout::Spot> spots;
  for (int row = 0; row < grid.height(); ++row) {
    for (int column = 0; column < grid.width(row); ++column) {
      if (consists_of(grid.at(row, column), "XOxo")) spots.insert({row - grid.height(), column});
    }
  }
  return spots;
}

// The last nine, if they are three rows of three.
std::optional<std::array<Layout::Spot, 9>> last_square_of(const std::set<Layout::Spot>& all) {
  std::array<Layout::Spot, 9> spots{};
  if (all.size() < spots.size()) return std::nullopt;
  std::copy_n(all.rbegin(), spots.size(), spots.rbegin());
  for (Cell cell = 0; cell < 9; ++cell) {
    if (spots[cell] != Layout::Spot{spots[cell - (cell % 3)].row, spots[cell % 3].column})
      return std::nullopt;
  }
  return spots;
}

int most_marks_in(const Lines& lines, const Layout& layout) {
  int most = 0;
  for (const Drawing& board : layout.boards_in(lines))
    most = std::max(most, count(board[0] | board[1]));
  return most;
}

}  // namespace

bool may_be_filled(const Lines& lines) {
  return std::ssize(marks_in(Grid(lines, {}))) >= too_many_marks;
}

std::optional<Layout> layout_if_filled(const std::array<Probe, 9>& probes) {
  constexpr int fewest_filled = 6;
  std::vector<Grid> grids;
  std::set<Layout::Spot> marked;
  for (const Probe& probe : probes) {
    if (may_be_filled(probe.after)) marked.merge(marks_in(grids.emplace_back(probe.after, View{})));
  }
  const std::optional spots = last_square_of(marked);
  if (!spots) return std::nullopt;
  Layout layout{.view = {}, .spots = *spots, .marks = {"X", "O"}};
  // No cell may show a symbol that was not seen in it, since there is no frame to know a board by.
  layout.blanks.fill("\n");
  for (Cell cell = 0; cell < 9; ++cell) {
    const auto [row, column] = (*spots)[cell];
    for (const Grid& grid : grids) {
      const std::string_view symbol = grid.at(grid.height() + row, column);
      if (!consists_of(symbol, "XOxo")) layout.blanks[cell] = symbol;
    }
    layout.spots[cell].row -= spots->front().row;
  }
  // A program may draw its free cells as `o`.
  const auto filled = std::ranges::count_if(probes, [&](const Probe& probe) {
    return most_marks_in(probe.before, layout) < too_many_marks &&
           most_marks_in(probe.after, layout) >= too_many_marks;
  });
  return filled >= fewest_filled ? std::optional(layout) : std::nullopt;
}

std::string place_of_crash(const Screen& screen) {
  std::string place = screen.ending;
  for (const std::string& line : screen.lines) {
    // The frames of Python, of Java and Node, and of Ruby.
    if (trimmed(line).starts_with("File \"") || trimmed(line).starts_with("at ")) place += line;
    if (has(line, ":in ")) place += line.substr(0, line.find(":in "));
  }
  return place;
}

bool may_be_a_misreading(const Screen& screen) {
  return chokes_on_input(screen) ||
         has_any(text_of(screen.lines), {"IndexError", "OutOfBounds", "out_of_range"});
}

}  // namespace noughts::console
