#pragma once

#include <optional>

#include "noughts/search/outcome.hpp"
#include "noughts/search/playout.hpp"

namespace noughts {

/// What Mcts needs of a game beyond its rules. Mcts never searches past a position in which the
/// side to move can win at once, and these functions rely on that.
template <Rules R>
class Tactics;

template <>
class Tactics<Geometry> {
 public:
  /// A set of moves, which is empty by default.
  using Moves = Cells;

  explicit Tactics(const Geometry& geometry) : geometry_(geometry), playouts_(geometry) {}

  [[nodiscard]] Moves all_moves(Position position) const { return geometry_.free(position); }

  /// A move that needs no search: one that wins at once, or else one that blocks such a win.
  [[nodiscard]] std::optional<Cell> urgent_move(Position position) const {
    for (const Cells own : {position.mover, position.waiter}) {
      if (const Cells urgent = geometry_.winning_cells(own, all_moves(position)); urgent != 0)
        return lowest(urgent);
    }
    return std::nullopt;
  }

  /// The value for the side that has just moved, if it is obvious without search. If not, sets
  /// `worth_trying` to the moves to search.
  std::optional<Value> foresee(Position position, Moves& worth_trying) const {
    const Cells free = geometry_.free(position);
    if (free == 0) return Value::draw;
    if (geometry_.winning_cells(position.mover, free) != 0) return Value::loss;
    const Cells threats = geometry_.winning_cells(position.waiter, free);
    if (several(threats)) return Value::win;
    worth_trying = threats != 0 ? threats : free;
    return std::nullopt;
  }

  /// Removes a random move from `moves`, and returns it.
  static Cell take_any(Moves& moves, Rng& rng) {
    Cells rest = moves;
    for (std::uint64_t skip = rng.below(count(rest)); skip > 0; --skip) rest &= rest - 1;
    moves &= ~only(lowest(rest));
    return lowest(rest);
  }

  Status play_out(Position position, Rng& rng) const {
    return playouts_.play(playouts_.start_from(position), rng);
  }

 private:
  Geometry geometry_;
  Playouts playouts_;
};

}  // namespace noughts
