#include "cli/render/explanation.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "cli/render/advice.hpp"
#include "cli/render/board.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/analysis/wording.hpp"
#include "noughts/base/numbers.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/print.hpp"

namespace noughts::cli {
namespace {

using api::ExplainReport;
using api::ReviewedMove;

std::string verdict_of(const ExplainReport& report, const Wording& wording) {
  if (!report.setup) return fmt::format("Impossible: {}.", report.setup.error().message);
  const Setup& setup = *report.setup;
  const std::string mover = styled(setup.to_move());
  if (report.choice.empty()) {
    const std::string lines = wording.list_lines(setup.position.waiter);
    if (lines.empty()) return "Legal, and drawn: the board is full.";
    return fmt::format("Legal. {} has won with {}.", styled(other(setup.to_move())), lines);
  }
  if (!report.appraisal) {
    return fmt::format("Legal, with {} to move. Who wins is unknown: {}.", mover,
                       report.appraisal.error().message);
  }
  const Outcome best = report.appraisal->best();
  const std::string cells = wording.list_cells(report.appraisal->best_cells(), "or");
  const std::string distance = best.plies > 0 ? " in " + counted(best.plies, "move") : "";
  if (best.value == Value::win)
    return fmt::format("Legal. {} to move wins{} by playing {}.", mover, distance, cells);
  if (best.value == Value::loss) {
    return fmt::format("Legal. {} to move has already lost: every move loses{}.", mover,
                       distance.empty() ? "" : "," + distance + " at most");
  }
  const bool all_draw = report.appraisal->best_cells() == report.board.free(setup.position);
  return fmt::format("Legal. {} to move draws by playing {}.", mover,
                     all_draw ? "anywhere" : cells);
}

bool is_mistake(const ReviewedMove& move) { return move.slip() > Slip::slower_win; }

void print_moves(const ExplainReport& report, const std::vector<ReviewedMove>& moves) {
  const Geometry& geometry = report.board;
  fmt::print("\n");
  for (const ReviewedMove& move : moves) {
    const auto& [before, cell, appraisal] = move;
    const Slip slip = move.slip();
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
    fmt::print("{:>3}. {} {:<2} {}\n", report.ply_of(move), styled(before.to_move()), cell, words);
  }
  if (std::ranges::all_of(
          moves, [](const ReviewedMove& move) { return move.appraisal && !is_mistake(move); })) {
    const bool has_gaps = report.is_log && std::ssize(moves) < report.setup->position.plies();
    fmt::print("{} changed the result.\n", has_gaps ? "None of these moves" : "No move");
  }
}

// The mistakes and the verdict again, with the cells as the pasted text has them.
void print_in_their_numbering(const ExplainReport& report) {
  const Wording wording(report.board, Numbering(report.numbering));
  fmt::print("\nIn your numbering, where our 0 is {}:\n", printable(wording.name(0)));
  for (const ReviewedMove& move : report.moves.value_or(std::vector<ReviewedMove>())) {
    if (!move.appraisal || !is_mistake(move)) continue;
    fmt::print("Move {}, {} at {}, {}.\n", report.ply_of(move), styled(move.before.to_move()),
               wording.name(move.cell),
               wording.describe_slip(move.before.position, *move.appraisal, move.cell));
  }
  fmt::print("{}\n", verdict_of(report, wording));
  if (!report.choice.empty()) {
    fmt::print("{} plays {}.\n", printable(report.player),
               wording.list_cells(cells_of(report.choice), "or"));
  }
}

void print_choice(const ExplainReport& report) {
  const Choice& choice = report.choice;
  if (choice.empty()) return;
  const Position position = report.setup->position;
  const std::string& player = report.player;
  if (choice.size() > 1) fmt::print("{} plays one of these:\n", printable(player));
  for (const auto& [cell, weight, rule] : choice) {
    const double chance = static_cast<double>(weight) / static_cast<double>(total_weight(choice));
    const std::string lead =
        choice.size() > 1 ? fmt::format("  {:>6} ", percent(chance)) : printable(player) + " plays";
    const std::string slip =
        report.appraisal ? describe_slip(report.board, position, *report.appraisal, cell) : "";
    fmt::print("{} {}{}: {}.\n", lead, cell, rule.empty() ? "" : fmt::format(" (rule {})", rule),
               describe_move(report.board, position, cell, rule));
    if (choice.size() == 1 && !slip.empty()) fmt::print("That {}.\n", slip);
  }
}

}  // namespace

void add_advice(ExplainReport& report) {
  add_advice(report.guesses);
  if (!report.appraisal) add_advice(report.appraisal.error());
}

void add_advice(api::UltimateReport& report) { add_advice(report.guesses); }

void print(const ExplainReport& report) {
  const auto& [geometry, marks, guesses, setup, moves, player, choice, appraisal, numbering,
               is_log] = report;
  print_reading(geometry, marks, guesses);
  if (moves && !moves->empty()) print_moves(report, *moves);
  std::vector<Drawing> drawings{draw_board(geometry, marks)};
  if (appraisal) drawings.push_back(draw_outcomes(geometry, marks, *appraisal));
  print_drawings(drawings);
  fmt::print("{}\n", verdict_of(report, Wording(geometry)));
  print_choice(report);
  const auto is_timed = [](const MoveOutcome& move) {
    return move.outcome.value != Value::draw && move.outcome.plies > 1;
  };
  if (appraisal && std::ranges::any_of(appraisal->moves, is_timed)) {
    fmt::print("{}\n",
               styled(Style::faint, "Distances count the moves of both sides, under best play."));
  }
  if (setup && !numbering.empty()) print_in_their_numbering(report);
}

void print_briefly(const ExplainReport& report) {
  std::string notes;
  for (const api::Guess& guess : report.guesses)
    notes += (notes.empty() ? " (" : "; ") + guess.text;
  fmt::print("{}  {}{}\n", to_text(report.board, report.marks),
             verdict_of(report, Wording(report.board)),
             notes.empty() ? "" : printable(notes) + ")");
}

}  // namespace noughts::cli
