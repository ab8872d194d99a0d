#include "noughts/bots/function/tally.hpp"

#include <algorithm>

namespace noughts {

bool Tally::fits(const Geometry& geometry) const {
  // A bot may have a bug only as X or only as O, so a long run of legal answers as one side is
  // enough. Each side is to move in 14 of the 28 test positions.
  constexpr int convincing_run = 12;
  const bool one_side_is_clean = (illegal[0] == 0 && legal[0] >= convincing_run) ||
                                 (illegal[1] == 0 && legal[1] >= convincing_run);
  // A function that returns a score of 0 or 1 would often seem to name a free cell, so its answers
  // must cover several cells.
  const bool ranges_widely = count(answered) >= std::min(4, (geometry.size() + 2) / 3);
  if (illegal_in_all() == 0) return legal_in_all() > 0;
  return ranges_widely && (one_side_is_clean || legal_in_all() >= 3 * illegal_in_all());
}

bool Tally::is_hopeless() const {
  constexpr int bad_start = 4;
  // With more illegal answers than this, fewer than three quarters of the 28 tests can be legal.
  constexpr int too_many = 7;
  if (legal_in_all() == 0) return illegal_in_all() >= bad_start;
  return illegal[0] > 0 && illegal[1] > 0 && illegal_in_all() > too_many;
}

DecoderTallies::DecoderTallies(const Geometry& geometry, const std::vector<Decoder>& decoders)
    : geometry_(geometry) {
  for (const Decoder& decoder : decoders) tallies_.push_back({decoder});
}

std::optional<Cell> DecoderTallies::add(Position position, const std::optional<Reply>& reply) {
  const Cells free = geometry_.free(position);
  const Cells urgent = geometry_.winning_cells(position.mover, free) |
                       geometry_.winning_cells(position.waiter, free);
  const auto move_by = [&](const Decoder& decoder) {
    const std::optional cell = reply ? reply->decode(decoder, geometry_) : std::nullopt;
    return cell && contains(free, *cell) ? cell : std::nullopt;
  };
  const auto side = static_cast<std::size_t>(position.to_move());
  for (Tally& tally : tallies_) {
    const std::optional cell = move_by(tally.decoder);
    ++(cell ? tally.legal : tally.illegal)[side];
    if (!cell) continue;
    tally.answered |= only(*cell);
    tally.threats += count(urgent) == 1 ? 1 : 0;
    tally.noticed += urgent == only(*cell) ? 1 : 0;
  }
  return move_by(best().decoder);
}

const Tally& DecoderTallies::best() const {
  return *std::ranges::min_element(tallies_, {}, &Tally::illegal_in_all);
}

}  // namespace noughts
