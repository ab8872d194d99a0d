#include "noughts/search/appraiser.hpp"

namespace noughts {

Appraiser::Appraiser(const Geometry& geometry) {
  if (geometry.size() <= Minimax::max_board_size) minimax_.emplace(geometry);
}

Result<Appraisal> Appraiser::appraise(Position position) const {
  if (!minimax_) return failure("the search reaches boards of at most 16 cells");
  return minimax_->appraise(position);
}

}  // namespace noughts
