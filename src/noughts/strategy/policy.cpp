#include "noughts/strategy/policy.hpp"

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
  std::uint64_t ticket = rng.below(total_weight(choice));
  auto move = choice.begin();
  for (; ticket >= move->weight; ++move) ticket -= move->weight;
  return *move;
}

}  // namespace noughts
