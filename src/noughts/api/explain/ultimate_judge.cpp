#include "noughts/api/explain/ultimate_judge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "noughts/analysis/reasons.hpp"
#include "noughts/base/failure.hpp"

namespace noughts::api {
namespace {

// These budgets are shared among all the moves of a position.
constexpr std::uint64_t nodes_to_estimate = 4'000'000;
constexpr std::uint64_t nodes_to_prove = 1'500'000;

// Proofs seldom succeed before this ply, so they get few nodes there.
constexpr int earliest_proof = 24;

}  // namespace

UltimateJudge::UltimateJudge(const Ultimate& rules, const std::stop_token& stop)
    : rules_(rules),
      stop_(stop),
      expert_(rules, ultimate::Network::built_in()),
      endgame_(rules, stop) {}

std::optional<Value> UltimateJudge::proved(const ultimate::Position& next, std::uint64_t nodes) {
  const std::optional value =
      endgame_.prove(next, next.plies() < earliest_proof ? nodes / 100 : nodes);
  throw_if_stopped(stop_);
  return value ? std::optional(opposite(*value)) : std::nullopt;
}

std::vector<UltimateReport::Move> UltimateJudge::appraise(const ultimate::Position& position,
                                                          std::optional<Seconds> think) {
  const LegalMoves legal = Ultimate::moves(position);
  std::vector<UltimateReport::Move> moves;
  for (const Cell cell : legal) {
    const ultimate::Position next = position.after(cell);
    if (const std::optional value = proved(next, nodes_to_prove / legal.size())) {
      moves.push_back({cell, value, (static_cast<int>(*value) + 1) / 2.0});
      continue;
    }
    const Deadline deadline = think ? deadline_after(*think / legal.size()) : Deadline::max();
    const ultimate::Expert::SearchResult reply =
        expert_.choose(next, think ? UINT64_MAX : nodes_to_estimate / legal.size(),
                       [&] { return stop_.stop_requested() || Clock::now() >= deadline; });
    throw_if_stopped(stop_);
    // An estimate is kept off 0% and 100%, which would read as a proof.
    moves.push_back({cell, std::nullopt, std::clamp(ultimate::share_of(-reply.score), 0.01, 0.99)});
  }
  std::ranges::sort(moves, {}, [](const UltimateReport::Move& move) {
    return std::pair(-move.estimate, move.cell);
  });
  return moves;
}

std::pair<std::vector<UltimateReport::Mistake>, int> UltimateJudge::review(
    const ultimate::Game& game) {
  const std::span moves = game.record().moves();
  std::vector<UltimateReport::Mistake> mistakes;
  auto ply = static_cast<int>(moves.size());
  for (std::optional after = proved(game.position(), nodes_to_prove); after && ply > 0; --ply) {
    const ultimate::Position position = game.rewound_to(ply - 1).position();
    const std::optional for_other = proved(position, nodes_to_prove);
    if (!for_other) break;
    if (const Value before = opposite(*for_other); before > *after) {
      UltimateReport::Mistake mistake{ply, position.to_move(), moves[ply - 1], before, *after};
      const LegalMoves legal = Ultimate::moves(position);
      std::ranges::copy_if(legal, std::back_inserter(mistake.better), [&](Cell cell) {
        return proved(position.after(cell), nodes_to_prove / legal.size()) == before;
      });
      mistakes.insert(mistakes.begin(), std::move(mistake));
    }
    after = for_other;
  }
  return {mistakes, ply + 1};
}

std::optional<Value> value_of(const std::vector<UltimateReport::Move>& moves) {
  const bool are_all_proved = std::ranges::all_of(
      moves, [](const UltimateReport::Move& move) { return move.value.has_value(); });
  return are_all_proved || moves.front().value == Value::win ? moves.front().value : std::nullopt;
}

std::string describe(const UltimateReport::Mistake& mistake, int base) {
  std::string words =
      fmt::format("turned a {} into a {}", name_of(mistake.before), name_of(mistake.after));
  std::vector better = mistake.better;
  for (Cell& cell : better) cell += base;
  if (better.empty()) return words;
  return fmt::format("{}; {} {}", words, fmt::join(better, " or "),
                     mistake.before == Value::win ? "wins" : "draws");
}

}  // namespace noughts::api
