#include "noughts/match/kernels/kernel.hpp"

#include <algorithm>

#include "noughts/search/lanes.hpp"
#include "noughts/search/playout.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts {
namespace {

class DirectKernel final : public Kernel {
 public:
  DirectKernel(const Policy& x, const Policy& o) : x_(x), o_(o) {}

  [[nodiscard]] std::size_t batch_size() const override {
    return x_.is_slow() || o_.is_slow() ? 1 : 64;
  }

  [[nodiscard]] Score play(Rng rng, std::size_t count,
                           std::span<GameRecord> records) const override {
    Score score;
    for (std::size_t index = 0; index < count; ++index) {
      Game game(x_.geometry());
      while (!game.over()) {
        const Policy& mover = game.position().to_move() == Mark::x ? x_ : o_;
        game.play_legal(draw_move(checked_choice(mover, game.position()), rng).cell);
      }
      score.add(game.status(), Mark::x);
      if (!records.empty()) records[index] = game.record();
    }
    return score;
  }

 private:
  const Policy& x_;
  const Policy& o_;
};

class LaneKernel final : public Kernel {
 public:
  [[nodiscard]] Score play(Rng rng, std::size_t count,
                           std::span<GameRecord> records) const override {
    lanes::Generators generators(rng);
    lanes::GameBatch games;
    Score score;
    for (std::size_t done = 0; done < count; done += lanes::games_at_once) {
      const std::size_t now = std::min(lanes::games_at_once, count - done);
      score += lanes::play(generators, now, games);
      if (records.empty()) continue;
      for (std::size_t game = 0; game < now; ++game) records[done + game] = games.record(game);
    }
    return score;
  }
};

class PlayoutKernel final : public Kernel {
 public:
  explicit PlayoutKernel(const Geometry& geometry) : playouts_(geometry) {}

  [[nodiscard]] Score play(Rng rng, std::size_t count,
                           std::span<GameRecord> records) const override {
    const Playouts::Start start = playouts_.start_from({});
    std::ranges::fill(records, GameRecord{});
    // By status, since a branch on the result could not be predicted.
    std::array<std::uint64_t, 4> ends{};
    const auto ended = [&](Status status) -> std::uint64_t& {
      return ends[static_cast<std::size_t>(status)];
    };
    for (std::size_t game = 0; game < count; ++game) {
      ++ended(playouts_.play(start, rng, records.empty() ? nullptr : &records[game]));
    }
    return {
        .wins = ended(Status::x_won), .draws = ended(Status::draw), .losses = ended(Status::o_won)};
  }

 private:
  Playouts playouts_;
};

}  // namespace

std::unique_ptr<Kernel> make_direct_kernel(const Policy& x, const Policy& o) {
  return std::make_unique<DirectKernel>(x, o);
}

std::unique_ptr<Kernel> make_kernel(const Policy& x, const Policy& o) {
  if (x.is_uniform() && o.is_uniform()) {
    if (x.geometry().is_classic()) return std::make_unique<LaneKernel>();
    return std::make_unique<PlayoutKernel>(x.geometry());
  }
  std::unique_ptr<Kernel> table = x.is_slow() || o.is_slow() ? nullptr : make_table_kernel(x, o);
  return table ? std::move(table) : make_direct_kernel(x, o);
}

}  // namespace noughts
