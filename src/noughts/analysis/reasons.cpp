#include "noughts/analysis/reasons.hpp"

#include <fmt/format.h>

#include <array>

#include "noughts/strategy/rules.hpp"

namespace noughts {
namespace {

// What the move does on the board, whoever chose it. Empty for a quiet move.
std::string tactics_of(const Geometry& geometry, Position position, Cell cell) {
  const Cells own = position.mover | only(cell);
  if (geometry.has_line(own)) return "wins with " + list_lines(geometry, own);
  std::string words;
  if (const Cells theirs = position.waiter | only(cell); geometry.has_line(theirs)) {
    words = "blocks " + list_lines(geometry, theirs);
  }
  const Cells free = geometry.free(position);
  const Cells threats = geometry.winning_cells(own, free);
  if ((threats & ~geometry.winning_cells(position.mover, free)) == 0) return words;
  return fmt::format("{}{}{}threatens {}", words, words.empty() ? "" : " and ",
                     several(threats) ? "forks: " : "", list_cells(threats, "and"));
}

std::string describe_fork_defence(const Geometry& geometry, Position position, Cell cell) {
  const Cells free = geometry.free(position);
  const Cells forks = fork_cells(geometry, position.waiter, free);
  const std::string which =
      fmt::format("the fork{} at {}", several(forks) ? "s" : "", list_cells(forks, "and"));
  const Cells threats = geometry.winning_cells(position.mover | only(cell), free);
  if ((threats & ~forks) == 0) return "stops " + which;
  return fmt::format("threatens {}, which leaves no time for {}", list_cells(threats, "and"),
                     which);
}

std::string_view place_of(const Geometry& geometry, Cell cell) {
  if (contains(geometry.centre(), cell)) return "the centre";
  if (contains(geometry.corners(), cell)) return "a corner";
  return contains(geometry.edges(), cell) ? "an edge" : "an inner cell";
}

// The opponent's answer that a person would see first, if there is a simple one.
std::string punishment_of(const Geometry& geometry, Position position, Cell cell) {
  const Position next = position.after(cell);
  const Cells free = geometry.free(next);
  if (const Cells wins = geometry.winning_cells(next.mover, free); wins != 0) {
    return ": it leaves " + list_lines(geometry, next.mover | only(lowest(wins))) + " open";
  }
  Cells forks = fork_cells(geometry, next.mover, free);
  const Cells threats = geometry.winning_cells(next.waiter, free);
  if (threats != 0) forks &= threats;
  if (forks == 0) return "";
  return fmt::format(": it {} a fork at {}", threats != 0 ? "forces a block that is" : "allows",
                     list_cells(forks, "or"));
}

}  // namespace

std::string_view name_of(Value value) {
  constexpr std::array<std::string_view, 3> names{"loss", "draw", "win"};
  return names[static_cast<int>(value) + 1];
}

std::string list_cells(Cells cells, std::string_view last_joint) {
  std::string text;
  for (const Cell cell : EachCell(cells)) {
    cells &= ~only(cell);
    if (!text.empty()) text += cells == 0 ? fmt::format(" {} ", last_joint) : ", ";
    text += std::to_string(cell);
  }
  return text;
}

std::string list_lines(const Geometry& geometry, Cells own) {
  std::string text;
  for (const Cells line : geometry.lines_within(own)) {
    if (!text.empty()) text += " and ";
    for (const Cell cell : EachCell(line))
      text += (cell == lowest(line) ? "" : "-") + std::to_string(cell);
  }
  return text;
}

std::string describe_move(const Geometry& geometry, Position position, Cell cell,
                          std::string_view rule) {
  std::string tactics = tactics_of(geometry, position, cell);
  if (rule == "block-fork" && !geometry.has_line(position.mover | only(cell))) {
    return describe_fork_defence(geometry, position, cell);
  }
  std::string purpose = fmt::format("takes {}", place_of(geometry, cell));
  if (rule == "opposite-corner") {
    purpose = fmt::format("takes the corner that faces {}", geometry.size() - 1 - cell);
  } else if (rule == "random") {
    purpose = "picks it at random";
  } else if (rule != "centre" && rule != "corner" && rule != "edge" && !tactics.empty()) {
    return tactics;
  }
  return tactics.empty() ? purpose : fmt::format("{}, which {}", purpose, tactics);
}

Slip slip_of(const Appraisal& appraisal, Cell cell) {
  const Outcome best = appraisal.best();
  const Outcome played = appraisal.of(cell);
  if (played.value < best.value)
    return played.value == Value::loss ? Slip::loses : Slip::throws_away_win;
  return best.value == Value::win && played != best ? Slip::slower_win : Slip::none;
}

std::string describe_slip(const Geometry& geometry, Position position, const Appraisal& appraisal,
                          Cell cell) {
  const Outcome best = appraisal.best();
  const std::string better = list_cells(appraisal.cells_worth(best.value), "or");
  switch (slip_of(appraisal, cell)) {
    case Slip::slower_win:
      return fmt::format("wins more slowly than {}, which is harmless",
                         list_cells(appraisal.best_cells(), "or"));
    case Slip::throws_away_win:
      return fmt::format("throws away a win. {} would have won", better);
    case Slip::loses:
      return fmt::format("loses{}. {} would have {}", punishment_of(geometry, position, cell),
                         better, best.value == Value::win ? "won" : "held the draw");
    case Slip::none:
      break;
  }
  return "";
}

}  // namespace noughts
