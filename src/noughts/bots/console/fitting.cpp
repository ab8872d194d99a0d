#include "noughts/bots/console/fitting.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "noughts/base/text.hpp"

namespace noughts::console {
namespace {

using Spot = Layout::Spot;
// By probe. Rows count back from the end of the screen, so they are negative.
using Sightings = std::map<int, Spot>;

constexpr std::size_t fewest_sightings = 6;

bool is_usual_mark(std::string_view symbol) { return symbol.size() == 1 && has("XOxo", symbol); }

Cell turned(Cell cell, unsigned symmetry) {
  const int row = (symmetry & 1U) != 0 ? 2 - (cell / 3) : cell / 3;
  const int column = (symmetry & 2U) != 0 ? 2 - (cell % 3) : cell % 3;
  return (symmetry & 4U) != 0 ? (3 * column) + row : (3 * row) + column;
}

// In a board of one line, the place of a missing cell follows from those of another three.
void fill_the_gap(const Sightings& sightings, std::set<int>& columns) {
  const std::vector seen(columns.begin(), columns.end());
  int gap = 0;
  while (sightings.contains(gap)) ++gap;
  const auto place = [&](int cell) { return seen[cell - (cell > gap ? 1 : 0)]; };
  const int whole = gap < 3 ? 3 : 0;
  const int beside = gap % 3 == 0 ? gap + 1 : gap - 1;
  if (seen.size() == 8)
    columns.insert(place(beside) + place(whole + (gap % 3)) - place(whole + (beside % 3)));
}

// Three rows of three, or one of nine.
std::optional<std::array<Spot, 9>> spots_of(const Sightings& sightings) {
  std::map<int, std::set<int>> rows;
  for (const auto& [probe, spot] : sightings) rows[spot.row].insert(spot.column);
  const std::size_t width = rows.size() == 1 ? 9 : 3;
  if (width == 9 && sightings.size() == 8) fill_the_gap(sightings, rows.begin()->second);
  const auto full =
      std::ranges::find(rows, width, [](const auto& row) { return row.second.size(); });
  if (rows.size() * width != 9 || full == rows.end()) return std::nullopt;
  std::array<Spot, 9> spots{};
  auto* next = spots.begin();
  for (const auto& [row, seen] : rows) {
    if (seen.size() != width && !std::ranges::includes(full->second, seen)) return std::nullopt;
    for (const int column : seen.size() == width ? seen : full->second) *next++ = {row, column};
  }
  return spots;
}

std::optional<std::array<Cell, 9>> cells_of(const Sightings& sightings,
                                            const std::array<Spot, 9>& spots) {
  std::array<Cell, 9> cells{};
  for (const auto& [probe, spot] : sightings)
    cells[probe] = static_cast<Cell>(std::ranges::find(spots, spot) - spots.begin());
  if (sightings.size() == 9) return cells;
  const auto seen_cells = [&] {
    Cells seen = 0;
    for (const auto& [probe, spot] : sightings) seen |= only(cells[probe]);
    return seen;
  }();
  for (unsigned symmetry = 0; symmetry < 8; ++symmetry) {
    const auto agrees = [&](const auto& seen) {
      return cells[seen.first] == turned(seen.first, symmetry);
    };
    if (!std::ranges::all_of(sightings, agrees)) continue;
    for (Cell probe = 0; probe < 9; ++probe) cells[probe] = turned(probe, symmetry);
    return cells;
  }
  // Keys in no such order tell the last by elimination, but then only for the centre: elsewhere
  // they may be a range that is off by one.
  if (sightings.size() < 8 || contains(seen_cells, 4)) return std::nullopt;
  for (Cell probe = 0; probe < 9; ++probe) {
    if (!sightings.contains(probe)) cells[probe] = 4;
  }
  return cells;
}

class Fitter {
 public:
  Fitter(const std::array<Probe, 9>& probes, const std::array<std::string, 2>& marks, View view,
         bool by_height)
      : probes_(probes), marks_(marks), view_(view) {
    std::map<int, int> heights;
    for (int probe = 0; probe < 9; ++probe)
      ++heights[grids_.try_emplace(probe, probes[probe].after, view).first->second.height()];
    // A refusal is seldom as long as a move and a reply, and would be out of line with the rest.
    const int usual =
        std::ranges::max_element(heights, {}, [](auto each) { return each.second; })->first;
    if (by_height)
      std::erase_if(grids_, [&](const auto& grid) { return grid.second.height() != usual; });
  }

  [[nodiscard]] std::optional<Fit> fit() const {
    std::vector<std::tuple<std::size_t, bool, std::string_view>> symbols;
    const std::map by_symbol = lone_sightings();
    for (const auto& [symbol, sightings] : by_symbol) {
      if (sightings.size() >= fewest_sightings && (marks_[0].empty() || marks_[0] == symbol))
        symbols.emplace_back(sightings.size(), is_usual_mark(symbol), symbol);
    }
    std::ranges::sort(symbols, std::greater());
    for (const auto& [number, is_usual, symbol] : symbols) {
      if (std::optional found = fit_to(symbol, by_symbol.at(symbol))) return found;
    }
    return std::nullopt;
  }

 private:
  [[nodiscard]] std::string_view at(int probe, Spot spot) const {
    const Grid& grid = grids_.at(probe);
    return grid.at(grid.height() + spot.row, spot.column);
  }

  // For each symbol and probe, the last place in which no other probe has that symbol.
  [[nodiscard]] std::map<std::string_view, Sightings> lone_sightings() const {
    std::map<std::pair<Spot, std::string_view>, Cells> seen;
    for (const auto& [probe, grid] : grids_) {
      for (int row = std::max(grid.height() - 60, 0); row < grid.height(); ++row) {
        for (int column = 0; column < grid.width(row); ++column) {
          if (grid.at(row, column) != " ")
            seen[{{row - grid.height(), column}, grid.at(row, column)}] |= only(probe);
        }
      }
    }
    std::map<std::string_view, Sightings> by_symbol;
    for (const auto& [where, probes] : seen) {
      if (several(probes)) continue;
      Spot& last = by_symbol[where.second].try_emplace(lowest(probes), where.first).first->second;
      if (where.first.row > last.row) last = where.first;
    }
    return by_symbol;
  }

  [[nodiscard]] std::optional<Fit> fit_to(std::string_view ours, const Sightings& sightings) const {
    const std::optional spots = spots_of(sightings);
    const std::optional cells = spots ? cells_of(sightings, *spots) : std::nullopt;
    if (!spots || !cells || (view_.by_words && !has_steady_rows(*spots, sightings)))
      return std::nullopt;
    Layout layout{.view = view_, .spots = *spots, .marks = {std::string(ours), marks_[1]}};
    if (layout.marks[1].empty()) layout.marks[1] = its_mark(layout, sightings);
    add_blanks(layout, sightings);
    add_frame(layout, sightings);
    const int top = spots->front().row;
    for (Spot& spot : layout.spots) spot.row -= top;
    for (auto& [spot, symbol] : layout.frame) spot.row -= top;
    for (int probe = 0; probe < 9; ++probe) {
      if (!accounts_for(layout, probes_[probe], (*cells)[probe], sightings.contains(probe)))
        return std::nullopt;
    }
    const auto goes_on_below = [&](const auto& seen) {
      return has_a_fourth_row(layout, seen.first, top);
    };
    if (std::ranges::all_of(sightings, goes_on_below)) return std::nullopt;
    return Fit{layout, *cells};
  }

  // A blank that no separator marks off would let the words after it slide into its place.
  [[nodiscard]] bool has_steady_rows(const std::array<Spot, 9>& spots,
                                     const Sightings& sightings) const {
    const auto width = [&](int probe, Spot spot) {
      return grids_.at(probe).width(grids_.at(probe).height() + spot.row);
    };
    return std::ranges::all_of(spots, [&](Spot spot) {
      return std::ranges::all_of(sightings, [&](const auto& seen) {
        return width(seen.first, spot) == width(sightings.begin()->first, spot);
      });
    });
  }

  [[nodiscard]] bool has_a_fourth_row(const Layout& layout, int probe, int top) const {
    const int last = layout.spots.back().row;
    const int below = top + last + (last - layout.spots[3].row);
    const auto is_a_cell = [&](Spot spot) {
      const std::string_view symbol = at(probe, {below, spot.column});
      return symbol == layout.blanks.back() || std::ranges::count(layout.marks, symbol) > 0;
    };
    return last > 0 && below < 0 &&
           std::ranges::all_of(std::span(layout.spots).last(3), is_a_cell) &&
           std::ranges::all_of(
               layout.frame,
               [&](const auto& part) {
                 const std::string_view symbol = at(probe, {below, part.first.column});
                 return part.first.row != last || symbol == part.second || is_digit(symbol[0]) ||
                        is_ascii_letter(symbol[0]);
               });
  }

  static bool accounts_for(const Layout& layout, const Probe& probe, Cell cell, bool was_sighted) {
    const auto any_board = [&](const Lines& lines, const auto& test) {
      return std::ranges::any_of(layout.boards_in(lines), test);
    };
    const auto is_ours = [&](const Drawing& board) { return board[0] == only(cell); };
    const auto is_taken = [&](const Drawing& board) { return contains(board[0] | board[1], cell); };
    if (was_sighted) return any_board(probe.after, is_ours);
    // A program that only tells its moves may have opened there unseen.
    return any_board(probe.after, is_taken) || any_board(probe.before, is_taken) ||
           layout.marks[1].empty() || probe.end.has_failed();
  }

  // A label keeps to one cell, and a blank fills most of them.
  [[nodiscard]] std::string its_mark(const Layout& layout, const Sightings& sightings) const {
    std::map<std::string_view, std::pair<Cells, std::size_t>> seen;
    for (const auto& [probe, ignored] : sightings) {
      for (Cell cell = 0; cell < 9; ++cell) {
        auto& [cells, times] = seen[at(probe, layout.spots[cell])];
        cells |= only(cell);
        ++times;
      }
    }
    std::tuple<bool, std::size_t, std::string_view> best{};
    for (const auto& [symbol, where] : seen) {
      const bool is_partner = is_usual_mark(symbol) && is_usual_mark(layout.marks[0]) &&
                              lower_case(symbol) != lower_case(layout.marks[0]);
      if (symbol != layout.marks[0] && !consists_of(symbol, " _.-") &&
          (several(where.first) || is_partner) && where.second <= 3 * sightings.size()) {
        best = std::max(best, std::tuple(is_partner, where.second, symbol));
      }
    }
    return std::string(std::get<2>(best));
  }

  void add_blanks(Layout& layout, const Sightings& sightings) const {
    std::map<std::string, int> all;
    for (Cell cell = 0; cell < 9; ++cell) {
      for (const auto& [probe, ignored] : sightings) {
        const std::string_view symbol = at(probe, layout.spots[cell]);
        if (std::ranges::count(layout.marks, symbol) == 0) layout.blanks[cell] = symbol;
      }
      ++all[layout.blanks[cell]];
    }
    if (all.erase("") > 0 && all.size() == 1) layout.blanks.fill(all.begin()->first);
  }

  void add_frame(Layout& layout, const Sightings& sightings) const {
    // As far as a further cell would be, so that no part of a larger board fits.
    const int margin = std::max(layout.spots[1].column - layout.spots[0].column, 2);
    const auto [left, right] = std::ranges::minmax(layout.spots, {}, &Spot::column);
    const auto is_beside_a_cell = [&](Spot spot) {
      return std::ranges::any_of(layout.spots, [&](Spot cell) {
        return cell.row == spot.row && std::abs(cell.column - spot.column) == 1;
      });
    };
    bool highlights = false;
    for (int row = layout.spots.front().row; row <= layout.spots.back().row; ++row) {
      for (int column = left.column - margin; column <= right.column + margin; ++column) {
        const Spot spot{row, column};
        if (std::ranges::count(layout.spots, spot) > 0) continue;
        const std::string_view first = at(sightings.begin()->first, spot);
        const bool is_steady = std::ranges::all_of(
            sightings, [&](const auto& seen) { return at(seen.first, spot) == first; });
        if (is_steady) layout.frame.emplace_back(spot, first);
        highlights = highlights || (!is_steady && is_beside_a_cell(spot));
      }
    }
    if (highlights)
      std::erase_if(layout.frame, [&](const auto& part) { return is_beside_a_cell(part.first); });
  }

  const std::array<Probe, 9>& probes_;
  const std::array<std::string, 2>& marks_;
  View view_;
  std::map<int, Grid> grids_;
};

}  // namespace

std::optional<Fit> fit_layout(const std::array<Probe, 9>& probes,
                              const std::array<std::string, 2>& marks) {
  // Words come first: a fit by characters may hold only until some cell grows wider.
  for (const bool keeps_prose : {false, true}) {
    for (const bool by_words : {true, false}) {
      for (const bool by_height : {true, false}) {
        if (std::optional found = Fitter(probes, marks, {by_words, keeps_prose}, by_height).fit())
          return found;
      }
    }
  }
  return std::nullopt;
}

}  // namespace noughts::console
