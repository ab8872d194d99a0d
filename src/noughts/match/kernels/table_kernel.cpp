#include <algorithm>
#include <array>
#include <utility>

#include "noughts/match/kernels/kernel.hpp"
#include "noughts/match/kernels/transition_table.hpp"

namespace noughts {
namespace {

// This many games advance together, a ply at a time. No game waits for another, so their loads
// overlap.
constexpr std::size_t abreast = 256;
using Transition = TransitionTable::Transition;
using GamesInStep = std::array<Transition, abreast>;

class TableKernel final : public Kernel {
 public:
  explicit TableKernel(TransitionTable table) : table_(std::move(table)) {}

  [[nodiscard]] Score play(Rng rng, std::size_t count,
                           std::span<GameRecord> records) const override {
    Rng spare(rng.next());
    std::ranges::fill(records, GameRecord{});
    Score score;
    GamesInStep games;
    for (std::size_t done = 0; done < count; done += abreast) {
      const std::size_t now = std::min(abreast, count - done);
      games.fill(table_.steps.front());
      for (const std::uint8_t has_choice : table_.has_choice) {
        if (has_choice != 0) {
          move_by_chance(games, rng, spare);
        } else {
          move_for_certain(games);
        }
        if (!records.empty()) note_moves(games, records.subspan(done, now));
      }
      score += score_of(std::span(games).first(now));
    }
    return score;
  }

 private:
  void move_for_certain(GamesInStep& games) const {
    const Transition* steps = table_.steps.data();
#pragma GCC unroll 8
    for (Transition& game : games) game = steps[game.first()];
  }

  void move_by_chance(GamesInStep& games, Rng& rng, Rng& spare) const {
    const Transition* steps = table_.steps.data();
    const std::uint8_t* slots = table_.slots.data();
    for (std::size_t first = 0; first < abreast; first += 8) {
      std::uint64_t random_bytes = rng.next();
#pragma GCC unroll 8
      for (std::size_t game = first; game < first + 8; ++game, random_bytes >>= 8U) {
        const Transition step = games[game];
        std::size_t option = slots[step.slots() + (random_bytes & 0xffU)];
        if (option == TransitionTable::undecided) [[unlikely]]
          option = decide(step, spare);
        games[game] = steps[step.first() + option];
      }
    }
  }

  [[gnu::noinline]] std::size_t decide(Transition step, Rng& spare) const {
    return draw_move(table_.owed[step.slots() / TransitionTable::slots_per_choice], spare).cell;
  }

  static void note_moves(const GamesInStep& games, std::span<GameRecord> records) {
    for (std::size_t game = 0; game < records.size(); ++game) {
      if (records[game].status() != Status::ongoing) continue;
      records[game].add(games[game].cell());
      records[game].set_status(games[game].status());
    }
  }

  static Score score_of(std::span<const Transition> games) {
    // A 16-bit counter for each status, all in one register: no branch and no store.
    const auto shift = [](Status status) { return 16 * static_cast<unsigned>(status); };
    std::uint64_t counters = 0;
#pragma GCC unroll 8
    for (const Transition game : games) counters += std::uint64_t{1} << shift(game.status());
    const auto counted = [&](Status status) { return (counters >> shift(status)) & 0xffffU; };
    return {.wins = counted(Status::x_won),
            .draws = counted(Status::draw),
            .losses = counted(Status::o_won)};
  }

  TransitionTable table_;
};

}  // namespace

std::unique_ptr<Kernel> make_table_kernel(const Policy& x, const Policy& o) {
  // The limit admits every position of 4,3,3. On larger boards each position has more moves, so the
  // limit shrinks to keep the table within a few megabytes.
  const int cells = x.geometry().size();
  const std::size_t position_limit = cells <= 12 ? 150'000 : 500'000 / cells;
  std::optional table = TransitionTable::compile(x, o, position_limit);
  return table ? std::make_unique<TableKernel>(std::move(*table)) : nullptr;
}

}  // namespace noughts
