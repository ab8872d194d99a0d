#include "noughts/search/ultimate/network.hpp"

#include <cmath>

#include "noughts/game/rng.hpp"

namespace noughts::ultimate {

Network::Network(const NetworkWeights& weights) : weights_(weights) {
  for (std::size_t kind = 0; kind < choices_.size(); ++kind) {
    for (unsigned spots = 1; spots <= all_nine; ++spots) {
      for (std::size_t view = 0; view < 2; ++view) {
        std::ranges::transform(choices_[kind][spots & (spots - 1)][view],
                               weights.choices[kind][lowest(spots)][view],
                               choices_[kind][spots][view].begin(), std::plus());
      }
    }
  }
  Rng rng(0);
  for (auto& area : keys_) std::ranges::generate(area, [&] { return rng.next(); });
}

Network::Sums Network::sums_of(const Position& position) const {
  Sums sums{};
  for (int area = 0; area < areas; ++area) change(area, 0, features_of(position, area), sums);
  return sums;
}

double share_of(int estimate) {
  return 1 / (1 + std::exp(-static_cast<double>(estimate) / Network::logit_unit));
}

}  // namespace noughts::ultimate
