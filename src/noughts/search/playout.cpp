#include "noughts/search/playout.hpp"

#include <bit>
#include <utility>

namespace noughts {

Playouts::Playouts(const Geometry& geometry)
    : geometry_(geometry), increments_(geometry.size()), runs_(geometry.size() + 1) {
  const auto length = static_cast<std::uint64_t>(geometry.line_length());
  const std::uint64_t top_bit = std::bit_ceil(length);
  const std::size_t width = std::countr_zero(top_bit) + 1;
  std::size_t word = 0;
  std::size_t shift = 0;
  for (const Cells line : geometry.lines()) {
    if (shift + width > 64) {
      ++word;
      shift = 0;
    }
    empty_.at(word) |= (top_bit - length) << shift;
    top_bits_[word] |= top_bit << shift;
    for (const Cell cell : EachCell(line)) increments_[cell][word] |= std::uint64_t{1} << shift;
    shift += width;
  }
  words_ = word + 1;
  for (std::size_t free = 1; free < runs_.size(); ++free) {
    ChoiceRun& run = runs_[free];
    for (run.until = free; run.until > 0 && run.outcomes < std::uint64_t{1} << 50U; --run.until)
      run.outcomes *= run.until;
    run.unfair_words = (0 - run.outcomes) % run.outcomes;
  }
}

Playouts::Start Playouts::start_from(Position position) const {
  Start start{.to_move = position.to_move(), .mover = empty_, .waiter = empty_};
  for (const Cell cell : EachCell(position.taken())) {
    Counters& counters = contains(position.mover, cell) ? start.mover : start.waiter;
    for (std::size_t word = 0; word < words_; ++word) counters[word] += increments_[cell][word];
  }
  for (const Cell cell : EachCell(geometry_.free(position)))
    start.free[start.free_count++] = static_cast<std::uint8_t>(cell);
  return start;
}

template <std::size_t Words>
Status Playouts::play_with(const Start& start, Rng& rng, GameRecord* record) const {
  Counters mover = start.mover;
  Counters waiter = start.waiter;
  std::array free = start.free;
  const Counters* increments = increments_.data();
  for (std::size_t left = start.free_count; left > 0;) {
    const ChoiceRun run = runs_[left];
    std::uint64_t random = rng.next();
    while (random * run.outcomes < run.unfair_words) random = rng.next();
    while (left > run.until) {
      const __uint128_t scaled = __uint128_t{random} * left;
      random = static_cast<std::uint64_t>(scaled);
      const std::uint8_t cell = std::exchange(free[scaled >> 64U], free[--left]);
      if (record != nullptr) record->add(cell);
      std::uint64_t full_lines = 0;
#pragma GCC unroll 8
      for (std::size_t word = 0; word < Words; ++word) {
        const std::uint64_t counted = mover[word] + increments[cell][word];
        mover[word] = std::exchange(waiter[word], counted);
        full_lines |= counted & top_bits_[word];
      }
      if (full_lines != 0)
        return won_by((start.free_count - left) % 2 == 1 ? start.to_move : other(start.to_move));
    }
  }
  return Status::draw;
}

Status Playouts::play(const Start& start, Rng& rng, GameRecord* record) const {
  constexpr std::array by_size{&Playouts::play_with<1>, &Playouts::play_with<2>,
                               &Playouts::play_with<4>, &Playouts::play_with<most_words>};
  const Status status = (this->*by_size[std::bit_width(words_ - 1)])(start, rng, record);
  if (record != nullptr) record->set_status(status);
  return status;
}

}  // namespace noughts
