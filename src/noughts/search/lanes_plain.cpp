#include "noughts/search/lanes.hpp"

namespace noughts::lanes {
namespace {

RandomValues generate(Generators& generators) {
  RandomValues randoms{};
  constexpr std::size_t turn = Generators::streams * Generators::values_per_word;
  for (std::size_t stream = 0; stream < Generators::streams; ++stream) {
    Rng::State state{};
    for (std::size_t word = 0; word < state.size(); ++word)
      state[word] = generators.state[word][stream];
    Rng rng(state);
    for (std::size_t at = stream * Generators::values_per_word; at < randoms.values.size();
         at += turn) {
      const std::uint64_t bits = rng.next();
      for (std::size_t part = 0; part < Generators::values_per_word; ++part) {
        randoms.values[at + part] = static_cast<std::uint16_t>(bits >> (16 * part));
      }
    }
    generators.store(stream, rng);
  }
  for (std::uint16_t& value : randoms.values) generators.make_fair(value);
  return randoms;
}

}  // namespace

Generators::Generators(Rng& source) : spare(source.next()) {
  const std::uint64_t seed = source.next();
  for (std::size_t stream = 0; stream < streams; ++stream) store(stream, Rng(seed, stream));
}

void Generators::store(std::size_t stream, const Rng& rng) {
  for (std::size_t word = 0; word < state.size(); ++word) state[word][stream] = rng.state()[word];
}

GameRecord GameBatch::record(std::size_t game) const {
  const std::size_t length = won_after[game] == 0 ? plies : won_after[game];
  GameRecord record;
  for (std::size_t ply = 0; ply < length; ++ply) record.add(moves[ply][game]);
  const Mark last_mover = length % 2 == 1 ? Mark::x : Mark::o;
  record.set_status(won_after[game] == 0 ? Status::draw : won_by(last_mover));
  return record;
}

Score play_plain(Generators& generators, std::size_t count, GameBatch& games) {
  const Geometry geometry;
  const RandomValues randoms = generate(generators);
  Score score;
  for (std::size_t game = 0; game < count; ++game) {
    std::array sources{randoms.values[RandomValues::index(0, game)],
                       randoms.values[RandomValues::index(1, game)]};
    Position position;
    std::size_t ply = 0;
    for (; geometry.status(position) == Status::ongoing; ++ply) {
      const std::size_t scaled = sources[source_of_ply[ply]] * (plies - ply);
      sources[source_of_ply[ply]] = static_cast<std::uint16_t>(scaled);
      Cells free = geometry.free(position);
      for (std::size_t skipped = 0; skipped < scaled >> 16U; ++skipped) free &= free - 1;
      games.moves[ply][game] = static_cast<std::uint8_t>(lowest(free));
      position = position.after(lowest(free));
    }
    const Status status = geometry.status(position);
    games.won_after[game] = static_cast<std::uint8_t>(status == Status::draw ? 0 : ply);
    score.add(status, Mark::x);
  }
  return score;
}

}  // namespace noughts::lanes
