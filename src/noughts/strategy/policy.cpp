#include "noughts/strategy/policy.hpp"

#include <stdexcept>

namespace noughts {

Choice any_of(Cells cells, std::string_view rule) {
  Choice choice;
  choice.reserve(count(cells));
  for (const Cell cell : EachCell(cells)) choice.push_back({.cell = cell, .rule = rule});
  return choice;
}

Cells cells_of(const Choice& choice) {
  Cells cells = 0;
  for (const WeightedMove& move : choice) cells |= only(move.cell);
  return cells;
}

std::uint64_t total_weight(const Choice& choice) {
  std::uint64_t total = 0;
  for (const WeightedMove& move : choice) total += move.weight;
  return total;
}

const WeightedMove& draw_move(const Choice& choice, Rng& rng) {
  if (choice.size() == 1) return choice.front();
  const std::uint64_t total = total_weight(choice);
  if (total == 0) throw std::invalid_argument("there is no move to draw");
  const std::uint64_t ticket = rng.below(total);
  // Counting, rather than stopping at the move, spares a branch that cannot be predicted.
  std::size_t passed = 0;
  std::uint64_t sum = 0;
  for (const WeightedMove& move : choice) {
    sum += move.weight;
    passed += sum <= ticket ? 1 : 0;
  }
  return choice[passed];
}

}  // namespace noughts
