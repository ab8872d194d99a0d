#include "noughts/search/best_moves.hpp"

#include <atomic>
#include <mutex>

#include "noughts/search/proof/prover.hpp"

namespace noughts {

// One thread's search, which remembers its latest answers: a match meets its openings again.
class BestMoves::ThreadSearch {
 public:
  explicit ThreadSearch(const Geometry& geometry)
      : geometry_(geometry),
        symmetries_(Symmetry::all_of(geometry)),
        prover_(geometry, {}, {table_memory}),
        recent_(recent_size) {}

  // Requires that the side to move cannot win at once.
  Cells best_moves(Position position) {
    const Position standard = canonical(symmetries_, position);
    Recent& recent = recent_[std::hash<Position>{}(standard) % recent_size];
    if (recent.best == 0 || recent.position != standard) recent = {standard, search(standard)};
    const auto back = std::ranges::find_if(
        symmetries_, [&](const Symmetry& symmetry) { return symmetry.map(standard) == position; });
    return back->map_cells(recent.best);
  }

 private:
  static constexpr std::size_t table_memory = std::size_t{7} << 20U;
  static constexpr std::size_t recent_size = 1U << 15U;

  struct Recent {
    Position position;
    Cells best = 0;
  };

  Cells search(Position position) {
    const Cells free = geometry_.free(position);
    if (wins({position, true})) {
      return decisive_moves(position, free, Value::win, distance({position, true}) - 1);
    }
    // If the opponent could not win even after a pass, every move draws, since an extra mark never
    // harms its owner.
    if (!wins({{.mover = position.waiter, .waiter = position.mover}, true})) return free;
    const Cells safe = free & ~decisive_moves(position, free, Value::loss, proof::no_horizon);
    if (safe != 0) return safe;
    return free & ~decisive_moves(position, free, Value::loss, distance({position, false}) - 1);
  }

  // The prover has no limit on its nodes, so it always finds the distance.
  int distance(const proof::Goal& goal) { return prover_.distance(goal).value_or(0); }

  // Those of `moves` that lead to `result` within `horizon` more moves of the winner's.
  Cells decisive_moves(Position position, Cells moves, Value result, int horizon) {
    Cells found = 0;
    for (const Cell cell : EachCell(moves)) {
      if (wins({position.after(cell), result == Value::loss, horizon})) found |= only(cell);
    }
    return found;
  }

  bool wins(const proof::Goal& goal) { return prover_.decide(goal) == proof::Winner::attacker; }

  Geometry geometry_;
  std::vector<Symmetry> symmetries_;
  proof::Prover prover_;
  std::vector<Recent> recent_;
};

// A few searchers, made when first needed, so that memory does not grow with the threads.
class BestMoves::SearchPool {
 public:
  Cells best_moves(const Geometry& geometry, Position position) {
    for (Slot& slot : slots_) {
      const std::unique_lock lock(slot.mutex, std::try_to_lock);
      if (lock) return slot.best_moves(geometry, position);
    }
    Slot& slot = slots_[waits_++ % slots_.size()];
    const std::scoped_lock lock(slot.mutex);
    return slot.best_moves(geometry, position);
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::optional<ThreadSearch> searcher;

    Cells best_moves(const Geometry& geometry, Position position) {
      if (!searcher) searcher.emplace(geometry);
      return searcher->best_moves(position);
    }
  };

  std::array<Slot, 4> slots_;
  std::atomic<std::size_t> waits_ = 0;
};

BestMoves::BestMoves(const Geometry& geometry) : geometry_(geometry) {
  if (geometry.size() <= Minimax::quickest_up_to) {
    minimax_.emplace(geometry);
  } else {
    pool_ = std::make_unique<SearchPool>();
  }
}

BestMoves::~BestMoves() = default;

Cells BestMoves::of(Position position) const {
  if (minimax_) return minimax_->appraise(position).best_cells();
  const Cells wins = geometry_.winning_cells(position.mover, geometry_.free(position));
  return wins != 0 ? wins : pool_->best_moves(geometry_, position);
}

}  // namespace noughts
