#pragma once

#include <functional>
#include <vector>

#include "noughts/search/breaker/maker_moves.hpp"

namespace noughts::breaker {

/// One thread's depth-first search. Breaker's cheapest reply is tried until another looks far
/// better.
class Search {
 public:
  /// Asked between moves, with the search as it stands. Once it says so, the search unwinds.
  using MustStop = std::function<bool(const Search&)>;

  /// `evaluator` must have a transposition table. `writer` may be null.
  Search(const Evaluator& evaluator, certificate::Writer* writer, bool is_shared_search,
         MustStop must_stop)
      : evaluator_(evaluator),
        writer_(writer),
        is_shared_search_(is_shared_search),
        must_stop_(std::move(must_stop)) {}

  /// Searches until one of `replies` is proved, or all cost more than `limit`. Returns the best.
  BreakerReply* choose(Replies& replies, Cost limit);

  [[nodiscard]] std::uint64_t nodes() const { return evaluator_.nodes; }
  /// By the network's guesses at the moves that are still to be answered.
  [[nodiscard]] double nodes_to_come() const;

 private:
  // A node on the path that costs enough to be worth watching.
  struct Frame {
    const BreakerReply& reply;
    const MakerMoves& moves;
    Cells current_move = 0;
    /// Of the answer to each move, once asked for.
    mutable std::vector<double> nodes = {};
  };

  Entry search(const BreakerReply& reply, Cost limit);
  std::optional<Entry> answer_moves(const BreakerReply& reply, MakerMoves& moves, Cost limit,
                                    std::vector<certificate::Step>& steps);
  bool is_unwinding();

  Evaluator evaluator_;
  certificate::Writer* writer_;
  bool is_shared_search_;
  MustStop must_stop_;
  std::vector<Frame> path_;
  bool is_stopped_ = false;
  /// How much of the path to keep, where another thread has proved the rest needless.
  std::size_t frames_wanted_ = SIZE_MAX;
  std::uint64_t next_path_check_ = 0;
};

}  // namespace noughts::breaker
