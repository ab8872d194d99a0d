#include "cli/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/board_view.hpp"
#include "cli/terminal.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

Json& add_outcome(Json& json, Outcome outcome, const Appraisal& appraisal) {
  return json.set("value", name_of(outcome.value))
      .set("plies", appraisal.has_distances ? Json(outcome.plies) : Json());
}

void add_prospects(Json& json, const Explanation& explanation) {
  json.set("to_move", std::string{letter(explanation.setup->to_move())});
  if (const Result<Appraisal>& appraisal = explanation.appraisal) {
    Json moves = Json::array();
    for (const auto& [cell, outcome] : appraisal->moves) {
      Json move = Json::object({{"cell", cell}});
      moves.push(add_outcome(move, outcome, *appraisal));
    }
    add_outcome(json, appraisal->best(), *appraisal).set("moves", moves);
  } else {
    json.set("value", "unknown").set("reason", appraisal.error().message);
  }
  const WeightedMove& chosen = explanation.choice.front();
  json.set("choice", Json::object({{"cells", Json::array(EachCell(cells_of(explanation.choice)))},
                                   {"rule", chosen.rule.empty() ? Json() : Json(chosen.rule)}}));
}

Json mistakes_of(const Explanation& explanation, const std::vector<ReviewedMove>& moves) {
  Json mistakes = Json::array();
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const auto& [before, cell, appraisal] = moves[index];
    if (!appraisal || moves[index].slip() <= Slip::slower_win) continue;
    mistakes.push(Json::object(
        {{"ply", index + 1},
         {"cell", cell},
         {"mark", std::string{letter(before.to_move())}},
         {"better", Json::array(EachCell(appraisal->cells_worth(appraisal->best().value)))},
         {"reason", describe_slip(explanation.geometry, before.position, *appraisal, cell)}}));
  }
  return mistakes;
}

std::string verdict_of(const Explanation& explanation) {
  if (!explanation.setup) return fmt::format("Impossible: {}.", explanation.setup.error().message);
  const Setup& setup = *explanation.setup;
  const std::string mover = styled(setup.to_move());
  if (explanation.choice.empty()) {
    const std::string lines = list_lines(explanation.geometry, setup.position.waiter);
    if (lines.empty()) return "Legal, and drawn: the board is full.";
    return fmt::format("Legal. {} has won with {}.", styled(other(setup.to_move())), lines);
  }
  if (!explanation.appraisal) {
    return fmt::format("Legal, with {} to move. Who wins is unknown: {}.", mover,
                       explanation.appraisal.error().message);
  }
  const Outcome best = explanation.appraisal->best();
  const std::string cells = list_cells(explanation.appraisal->best_cells(), "or");
  const std::string distance = best.plies > 0 ? " in " + counted(best.plies, "move") : "";
  if (best.value == Value::win)
    return fmt::format("Legal. {} to move wins{} by playing {}.", mover, distance, cells);
  if (best.value == Value::loss) {
    return fmt::format("Legal. {} to move has already lost: every move loses{}.", mover,
                       distance.empty() ? "" : "," + distance + " at most");
  }
  const bool all_draw =
      explanation.appraisal->best_cells() == explanation.geometry.free(setup.position);
  return fmt::format("Legal. {} to move draws by playing {}.", mover,
                     all_draw ? "anywhere" : cells);
}

void print_moves(const Geometry& geometry, const std::vector<ReviewedMove>& moves) {
  fmt::print("\n");
  for (std::size_t index = 0; index < moves.size(); ++index) {
    const auto& [before, cell, appraisal] = moves[index];
    const Slip slip = moves[index].slip();
    std::string words = describe_move(geometry, before.position, cell);
    if (!appraisal) {
      words += " (too deep to judge)";
    } else if (slip != Slip::none) {
      const std::string label =
          slip == Slip::slower_win ? "" : styled(Style::red, "Mistake") + ", ";
      words = label + describe_slip(geometry, before.position, *appraisal, cell);
    } else if (appraisal->best().value == Value::loss) {
      words += " (already lost)";
    }
    fmt::print("{:>3}. {} {:<2} {}\n", index + 1, styled(before.to_move()), cell, words);
  }
  if (std::ranges::all_of(moves, [](const ReviewedMove& move) {
        return move.appraisal && move.slip() <= Slip::slower_win;
      })) {
    fmt::print("No move changed the result.\n");
  }
}

void print_choice(const Explanation& explanation, const std::string& player) {
  const Position position = explanation.setup->position;
  const Choice& choice = explanation.choice;
  if (choice.size() > 1) fmt::print("{} plays one of these:\n", printable(player));
  for (const auto& [cell, weight, rule] : choice) {
    const double chance = static_cast<double>(weight) / static_cast<double>(total_weight(choice));
    const std::string lead =
        choice.size() > 1 ? fmt::format("  {:>6} ", percent(chance)) : printable(player) + " plays";
    const std::string slip = explanation.appraisal ? describe_slip(explanation.geometry, position,
                                                                   *explanation.appraisal, cell)
                                                   : "";
    fmt::print("{} {}{}: {}.\n", lead, cell, rule.empty() ? "" : fmt::format(" (rule {})", rule),
               describe_move(explanation.geometry, position, cell, rule));
    if (choice.size() == 1 && !slip.empty()) fmt::print("That {}.\n", slip);
  }
}

}  // namespace

Json to_json(const Explanation& explanation) {
  const auto& [geometry, marks, guesses, setup, moves, choice, appraisal] = explanation;
  Json json = Json::object({{"position", to_text(geometry, marks)}});
  if (setup) {
    json.set("status", name_of(setup->shown(geometry.status(setup->position))));
    json.set("first", std::string{letter(setup->first)});
    Json lines = Json::array();
    for (const Cells line : geometry.lines_within(setup->position.waiter))
      lines.push(Json::array(EachCell(line)));
    if (geometry.has_line(setup->position.waiter)) json.set("lines", lines);
  } else {
    json.set("status", "impossible").set("reason", setup.error().message);
  }
  if (!choice.empty()) add_prospects(json, explanation);
  if (moves) json.set("mistakes", mistakes_of(explanation, *moves));
  return json.set("guesses", Json::array(guesses));
}

void print(const Explanation& explanation, const std::string& player) {
  const auto& [geometry, marks, guesses, setup, moves, choice, appraisal] = explanation;
  fmt::print("Position {}\n", to_text(geometry, marks));
  for (const std::string& guess : guesses) fmt::print("Note: {}\n", guess);
  if (moves && !moves->empty()) print_moves(geometry, *moves);
  std::vector<Drawing> drawings{draw_board(geometry, marks)};
  if (appraisal) drawings.push_back(draw_outcomes(geometry, marks, *appraisal));
  print_drawings(drawings);
  fmt::print("{}\n", verdict_of(explanation));
  print_choice(explanation, player);
  const auto is_timed = [](const MoveOutcome& move) {
    return move.outcome.value != Value::draw && move.outcome.plies > 1;
  };
  if (appraisal && std::ranges::any_of(appraisal->moves, is_timed)) {
    fmt::print("{}\n",
               styled(Style::faint, "Distances count the moves of both sides, under best play."));
  }
}

void print_briefly(const Explanation& explanation) {
  const std::string notes = fmt::format(" ({})", fmt::join(explanation.guesses, "; "));
  fmt::print("{}  {}{}\n", to_text(explanation.geometry, explanation.marks),
             verdict_of(explanation), explanation.guesses.empty() ? "" : notes);
}

}  // namespace noughts::cli
