// A policy of one's own, with its exact odds and its verdict.
#include <iostream>
#include <noughts/analysis/check.hpp>
#include <noughts/strategy/catalogue.hpp>

namespace {

// Wins, else blocks, else takes any corner, else any cell.
class CornerLover final : public noughts::Policy {
 public:
  [[nodiscard]] noughts::Choice choose(noughts::Position position) const override {
    const noughts::Cells free = geometry().free(position);
    for (const noughts::Cells cells :
         {geometry().winning_cells(position.mover, free),
          geometry().winning_cells(position.waiter, free), geometry().corners() & free}) {
      if (cells != 0) return noughts::any_of(cells);
    }
    return noughts::any_of(free);
  }
};

}  // namespace

int main() {
  const CornerLover mine;
  const noughts::SharedPolicy random = *noughts::make_policy("random");
  std::cout << "Wins as X against random: " << noughts::exact_odds(mine, *random)->x_wins << '\n';
  for (const noughts::Mark side : {noughts::Mark::x, noughts::Mark::o}) {
    const noughts::SideCheck found = *noughts::check(mine, side);
    std::cout << "As " << letter(side) << ": " << name_of(found.verdict) << ", " << found.losses
              << " lost games of " << found.games << '\n';
  }
}
