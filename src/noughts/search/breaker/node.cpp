#include "noughts/search/breaker/node.hpp"

#include <utility>

namespace noughts::breaker {

BreakerNode::BreakerNode(const BoardLines& board, Cells maker, Cells free) : free_(free) {
  for (std::size_t line = 0; line < board.lines.size(); ++line) {
    if ((board.lines[line] & ~maker & ~free) != 0) continue;
    lines_[size_] = line;
    needs_[size_++] = board.lines[line] & free;
  }
}

void BreakerNode::follow(const BreakerNode& before, Cells made, Cells broken) {
  const std::size_t size = before.size_;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < size; ++index) {
    const Cells needs = before.needs_[index];
    needs_[kept] = needs & ~made;
    lines_[kept] = before.lines_[index];
    kept += (needs & broken) == 0 ? 1 : 0;
  }
  size_ = kept;
  last_paired_ = before.last_paired_;
}

// Drops each line that needs all that a neighbour needs. Returns whether any is left.
bool BreakerNode::drop_dominated() {
  const std::size_t size = size_;
  std::size_t kept = 0;
  for (std::size_t index = 0; index < size; ++index) {
    const Cells needs = needs_[index];
    if (kept > 0 && (needs_[kept - 1] & ~needs) == 0) continue;
    while (kept > 0 && (needs & ~needs_[kept - 1]) == 0) --kept;
    needs_[kept] = needs;
    lines_[kept++] = lines_[index];
  }
  size_ = kept;
  return kept > 0;
}

// Pairs off twins, which are two cells that lie in exactly the same lines, and returns their cells.
// It looks only among `local`, the cells whose lines are consecutive in the list.
Cells BreakerNode::pair_off_twins(Cells local, Pairs& pairs) const {
  Cells paired = 0;
  Cells before = 0;
  for (std::size_t first = 0; first < size_; ++first) {
    Cells together = needs_[first] & ~std::exchange(before, needs_[first]) & local;
    for (std::size_t next = first + 1; several(together); ++next) {
      const Cells ending = together & ~(next < size_ ? needs_[next] : 0);
      together ^= ending;
      if (!several(ending)) continue;
      pairs.add(lowest_two(ending));
      paired |= lowest_two(ending);
      break;
    }
  }
  return paired;
}

Leader BreakerNode::reduce(Pairs& pairs) {
  while (drop_dominated()) {
    Cells before = 0;
    Cells scattered = 0;
    Cells once = 0;
    Cells twice = 0;
    Cells threats = 0;
    Cells forks = 0;
    bool is_one_away = false;
    for (std::size_t index = 0; index < size_; ++index) {
      const Cells needs = needs_[index];
      scattered |= once & needs & ~std::exchange(before, needs);
      twice |= once & needs;
      once |= needs;
      const Cells two = count(needs) == 2 ? needs : 0;
      forks |= threats & two;
      threats |= two;
      is_one_away |= count(needs) < 2;
    }
    if (is_one_away || forks != 0) return Leader::maker;
    free_ = once;
    if (const Cells twins = pair_off_twins(once & ~scattered, pairs); twins != 0) {
      follow(*this, 0, twins);
      continue;
    }
    // Suppose that a line needs two cells, and one is in no other line. Maker can take the other
    // for free, since Breaker's forced reply blocks nothing else. So concede that cell now.
    const Cells idle = threats & ~twice;
    if (idle == 0) return Leader::unknown;
    Cells conceded = 0;
    for (const Cells needs : this->needs()) {
      if ((needs & idle) == 0) continue;
      pairs.add(needs);
      conceded |= needs & ~idle;
    }
    follow(*this, conceded, idle);
  }
  return Leader::breaker;
}

Cells BreakerNode::span(const BoardLines& board) const {
  Cells cells = 0;
  for (std::size_t index = 0; index < size_; ++index) cells |= board.lines[lines_[index]];
  return cells;
}

Pairing BreakerNode::pair_up(const BoardLines& board) {
  constexpr int most_repairable_shortfall = 8;
  std::array<Cells, max_lines> hints;
  for (std::size_t index = 0; index < size_; ++index)
    hints[index] = last_paired_[board.direction[lines_[index]]];
  Pairing pairing(needs(), {hints.data(), size_});
  pairing.match();
  if (pairing.shortfall() <= most_repairable_shortfall) pairing.regroup();
  last_paired_ = {};
  for (const Pairing::Group& group : pairing.groups())
    last_paired_[board.direction[lines_[group.first]]] |= group.held;
  return pairing;
}

HeaviestFirst::HeaviestFirst(const BoardLines& board, const BreakerNode& node) {
  CellBytes weights{};
  for (std::size_t index = 0; index < node.needs().size(); ++index) {
    const std::uint8_t weight = weight_of(count(node.needs()[index]));
    const CellBytes& stencil = board.stencil[node.line(index)];
#pragma GCC unroll 2
    for (Cell cell = 0; cell < max_cells; ++cell) weights[cell] += stencil[cell] & weight;
  }
  for (Cell cell = 0; cell < max_cells; ++cell)
    ranks_[cell] = static_cast<std::int16_t>((weights[cell] * max_cells) + cell);
}

Cell HeaviestFirst::next(Cells among) {
  for (;;) {
    std::int16_t best = -1;
    for (const std::int16_t rank : ranks_) best = std::max(best, rank);
    for (std::int16_t& rank : ranks_) rank = rank == best ? std::int16_t{-1} : rank;
    if (contains(among, best % max_cells)) return best % max_cells;
  }
}

}  // namespace noughts::breaker
