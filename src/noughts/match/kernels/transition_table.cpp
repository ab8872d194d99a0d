#include "noughts/match/kernels/transition_table.hpp"

#include <algorithm>
#include <map>
#include <unordered_map>

#include "noughts/strategy/guards.hpp"

namespace noughts {
namespace {

class Compiler {
 public:
  Compiler(const Policy& x, const Policy& o, std::size_t position_limit)
      : x_(x), o_(o), position_limit_(position_limit) {}

  std::optional<TransitionTable> compile() {
    add_move(0, Status::ongoing);
    slots_for({WeightedMove{}});  // first, so that finished games find it at 0
    // `arrivals[n]` is where the move `first + n` leads. One ply's moves lie side by side.
    std::vector<Position> arrivals{Position{}};
    for (std::size_t first = 0; !arrivals.empty();) {
      std::vector<Position> next;
      if (!add_ply(first, arrivals, next)) return std::nullopt;
      first += arrivals.size();
      arrivals = std::move(next);
    }
    return std::move(table_);
  }

 private:
  struct Options {
    std::size_t first = 0;
    std::size_t slots = 0;
  };

  bool add_ply(std::size_t first, const std::vector<Position>& arrivals,
               std::vector<Position>& next) {
    std::unordered_map<Position, Options> known;
    for (std::size_t index = 0; index < arrivals.size(); ++index) {
      const TransitionTable::Transition step = table_.steps[first + index];
      if (step.status() != Status::ongoing) continue;
      const auto [entry, fresh] = known.try_emplace(arrivals[index]);
      if (fresh) {
        if (++positions_ > position_limit_ || table_.slots.size() == TransitionTable::max_slots)
          return false;
        entry->second = add_moves_from(arrivals[index], next);
      }
      table_.steps[first + index] = {step.cell(), step.status(), entry->second.first,
                                     entry->second.slots};
    }
    if (!known.empty()) table_.has_choice.push_back(next.size() > known.size() ? 1 : 0);
    return true;
  }

  Options add_moves_from(Position position, std::vector<Position>& arrivals) {
    Choice choice = checked_choice(position.to_move() == Mark::x ? x_ : o_, position);
    std::ranges::sort(choice, {},
                      [](const WeightedMove& move) { return std::pair(move.weight, move.cell); });
    const std::size_t first = table_.steps.size();
    for (const WeightedMove& move : choice) {
      arrivals.push_back(position.after(move.cell));
      add_move(move.cell, x_.geometry().status(arrivals.back()));
    }
    return {.first = first, .slots = slots_for(choice)};
  }

  void add_move(Cell cell, Status status) {
    table_.steps.emplace_back(cell, status, table_.steps.size(), 0);
  }

  std::size_t slots_for(const Choice& choice) {
    std::vector<std::uint64_t> weights;
    for (const WeightedMove& move : choice) weights.push_back(move.weight);
    const std::size_t start = table_.slots.size();
    const auto [entry, fresh] = slots_by_weights_.try_emplace(weights, start);
    if (!fresh) return entry->second;

    const std::uint64_t total = total_weight(choice);
    Choice owed;
    for (std::size_t option = 0; option < weights.size(); ++option) {
      const __uint128_t due = __uint128_t{weights[option]} * TransitionTable::slots_per_choice;
      table_.slots.insert(table_.slots.end(), static_cast<std::size_t>(due / total),
                          static_cast<std::uint8_t>(option));
      owed.push_back(
          {.cell = static_cast<Cell>(option), .weight = static_cast<std::uint64_t>(due % total)});
    }
    table_.slots.resize(start + TransitionTable::slots_per_choice, TransitionTable::undecided);
    table_.owed.push_back(std::move(owed));
    return start;
  }

  const Policy& x_;
  const Policy& o_;
  std::size_t position_limit_;
  std::size_t positions_ = 0;
  std::map<std::vector<std::uint64_t>, std::size_t> slots_by_weights_;
  TransitionTable table_;
};

}  // namespace

std::optional<TransitionTable> TransitionTable::compile(const Policy& x, const Policy& o,
                                                        std::size_t position_limit) {
  return Compiler(x, o, position_limit).compile();
}

}  // namespace noughts
