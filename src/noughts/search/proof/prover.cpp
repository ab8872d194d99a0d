#include "noughts/search/proof/prover.hpp"

#include <utility>

#include "noughts/search/proof/branches.hpp"
#include "noughts/search/proof/moves.hpp"

namespace noughts::proof {
namespace {

constexpr Numbers until_settled{.proof = Numbers::infinite, .disproof = Numbers::infinite};
constexpr Numbers at_a_glance{.proof = 0, .disproof = 0};
constexpr std::uint64_t nodes_between_polls = 4096;

std::uint32_t best_cell_weight(const Contest& contest, const Survey& survey) {
  std::uint32_t best = 0;
  for (const Cell cell : EachCell(contest.free)) best = std::max(best, survey.attack[cell]);
  return best;
}

// Without making the move. The attacker's mark doubles the weight of the lines through its cell,
// and the defender's removes it.
Numbers guess_after(Cell cell, bool attacker_moves, const Survey& survey, double best_cell) {
  const double gain = survey.attack[cell] + (survey.defence[cell] / 4.0);
  return Numbers::guess(survey.potential + (attacker_moves ? gain : -gain), best_cell,
                        !attacker_moves);
}

}  // namespace

Prover::Prover(const Geometry& geometry, const Pruning& pruning, std::size_t memory,
               Interruption interrupted)
    : lines_(lines_in_order(geometry)),
      symmetries_(Symmetry::all_of(geometry)),
      pruning_(pruning),
      table_(memory),
      interrupted_(std::move(interrupted)) {}

Verdict Prover::decide(const Question& question) {
  Contest contest(lines_, question.position, question.mover_attacks, question.horizon);
  return visit(contest, until_settled).verdict();
}

Answer Prover::decide_with_move(const Question& question) {
  ++nodes_;
  // Not reduced, since that would play or discard the very moves that are asked for.
  const Contest contest(lines_, question.position, question.mover_attacks, question.horizon);
  if (contest.attack.empty()) return {.verdict = Verdict::defender_holds};
  const Survey survey = survey_of(contest);
  Entry entry{.key = contest.key(),
              .open_moves = moves_worth_trying(contest, survey, pruning_, symmetries_)};
  const std::optional<Cell> move = expand(contest, survey, until_settled, entry);
  return {.verdict = entry.numbers.verdict(), .move = move};
}

// Searches until the contest is settled, one of its numbers reaches its limit, or it must stop.
Numbers Prover::visit(Contest& contest, Numbers limits) {
  const std::uint64_t start = nodes_++;
  Survey survey;
  if (const Verdict verdict = reduce(contest, pruning_, survey); verdict != Verdict::open) {
    return Numbers::of(verdict);
  }
  Entry entry{.key = contest.key()};
  const bool known = table_.load(entry);
  if (!known) {
    if (const Verdict verdict = find_certificate(contest, pruning_); verdict != Verdict::open) {
      return Numbers::of(verdict);
    }
    entry.numbers =
        Numbers::guess(survey.potential, best_cell_weight(contest, survey), contest.attacker_moves);
  }
  if (!entry.numbers.below(limits)) return entry.numbers;
  if (!known) entry.open_moves = moves_worth_trying(contest, survey, pruning_, symmetries_);
  expand(contest, survey, limits, entry);
  table_.store(entry, nodes_ - start);
  return entry.numbers;
}

// Brings `entry` up to date, and returns the most promising move unless all are refuted.
std::optional<Cell> Prover::expand(const Contest& contest, const Survey& survey, Numbers limits,
                                   Entry& entry) {
  const auto visit_after = [&](Cell cell, Numbers child_limits) {
    Contest child = contest;
    child.play(cell);
    return visit(child, child_limits);
  };
  Branches branches(contest.attacker_moves);
  const double best_cell = best_cell_weight(contest, survey);
  for (const Cell cell : EachCell(entry.open_moves)) {
    // Most moves are never needed, so none is made until it is the most promising.
    branches.add(cell, contains(entry.tried_moves, cell)
                           ? visit_after(cell, at_a_glance)
                           : guess_after(cell, contest.attacker_moves, survey, best_cell));
  }
  for (;;) {
    entry.numbers = branches.combine();
    entry.open_moves = branches.open_moves();
    if (entry.open_moves == 0) return std::nullopt;
    if (!entry.numbers.below(limits) || must_stop()) return branches.best();
    entry.tried_moves |= only(branches.best());
    branches.update_best(visit_after(branches.best(), branches.limits_for_best(limits)));
  }
}

bool Prover::must_stop() {
  if (interrupted_ && !was_interrupted_ && nodes_ >= next_poll_) {
    next_poll_ = nodes_ + nodes_between_polls;
    was_interrupted_ = interrupted_(nodes_);
  }
  return was_interrupted_ || nodes_ >= node_limit_;
}

}  // namespace noughts::proof
