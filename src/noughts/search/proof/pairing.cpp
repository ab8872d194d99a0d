#include "noughts/search/proof/pairing.hpp"

#include <ranges>

#include "noughts/search/proof/hot.hpp"

namespace noughts::proof {
namespace {

// Gives two cells of its own to each demand, by augmenting paths.
class Matching {
 public:
  bool add(Cells choices) {
    if (demands_ == choices_.size()) return false;
    const std::size_t demand = demands_++;
    choices_[demand] = choices;
    for (int cell = 0; cell < 2; ++cell) {
      Cells seen = 0;
      if (!supply(demand, seen)) return false;
    }
    return true;
  }

 private:
  bool supply(std::size_t demand, Cells& seen) {
    if (const Cells spare = choices_[demand] & ~given_; spare != 0) {
      given_ |= only(lowest(spare));
      owner_[lowest(spare)] = demand;
      return true;
    }
    const Cells fresh = choices_[demand] & ~seen;
    seen |= fresh;
    for (const Cell cell : EachCell(fresh)) {
      if (owner_[cell] != demand && supply(owner_[cell], seen)) {
        owner_[cell] = demand;
        return true;
      }
    }
    return false;
  }

  std::array<Cells, max_cells / 2> choices_;
  std::array<std::uint8_t, max_cells> owner_;
  std::size_t demands_ = 0;
  Cells given_ = 0;
};

// Neighbouring lines share one pair for as long as they have two cells in common.
bool pairs_in_order(auto&& lines, Cells free) {
  std::array<Cells, Lines::capacity + 1> groups;
  std::size_t last = 0;
  Cells shared = 0;
  for (const Cells line : lines) {
    const bool joins = several(shared & line);
    last += joins ? 0 : 1;
    shared = line & (joins ? shared : free);
    groups[last] = shared;
  }
  Cells wanted = 0;
  for (std::size_t group = 1; group <= last; ++group) wanted |= groups[group];
  if (static_cast<std::size_t>(count(wanted)) < 2 * last) return false;
  Matching matching;
  for (std::size_t group = 1; group <= last; ++group) {
    if (!matching.add(groups[group])) return false;
  }
  return true;
}

}  // namespace

NOUGHTS_COUNTS_BITS bool has_pairing(const Lines& lines, Cells free) {
  return pairs_in_order(lines, free) || pairs_in_order(std::views::reverse(lines), free);
}

}  // namespace noughts::proof
