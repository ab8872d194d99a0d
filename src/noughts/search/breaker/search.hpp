#pragma once

#include <functional>
#include <vector>

#include "noughts/search/breaker/maker_moves.hpp"

namespace noughts::breaker {

/// One thread's depth-first search. Breaker's cheapest reply is tried until another looks far
/// better.
class Search {
 public:
  /// Called between moves, with the search as it stands. Once it returns true, the search unwinds.
  using StopCheck = std::function<bool(const Search&)>;

  /// `evaluator` must have a transposition table. `writer` may be null.
  Search(const Evaluator& evaluator, certificate::Writer* writer, bool is_shared_search,
         StopCheck must_stop)
      : evaluator_(evaluator),
        writer_(writer),
        is_shared_search_(is_shared_search),
        must_stop_(std::move(must_stop)) {}

  /// Searches until one of `replies` is proved, or all cost more than `limit`. Returns the best.
  BreakerReply* choose(Replies& replies, Cost limit);

  [[nodiscard]] std::uint64_t nodes() const { return evaluator_.nodes; }
  /// An estimate, from the network's costs for the moves that are still to be answered.
  [[nodiscard]] double nodes_to_come() const;

 private:
  // A node on the current path that is costly enough to count in estimates and to share among
  // threads.
  struct Frame {
    const BreakerReply& reply;
    const MakerMoves& moves;
    Cells current_move = 0;
    /// For each move, the estimated nodes to answer it, or -1 until that is needed.
    mutable std::vector<double> nodes = {};
  };

  Entry search(const BreakerReply& reply, Cost limit);
  std::optional<Entry> answer_moves(const BreakerReply& reply, MakerMoves& moves, Cost limit,
                                    std::vector<certificate::Step>& steps);
  bool is_unwinding();

  Evaluator evaluator_;
  certificate::Writer* writer_;
  bool is_shared_search_;
  StopCheck must_stop_;
  std::vector<Frame> path_;
  bool is_stopped_ = false;
  /// Set when another thread has proved a node on the path: the search unwinds until this many
  /// frames are left.
  std::size_t frames_wanted_ = SIZE_MAX;
  std::uint64_t next_path_check_ = 0;
};

}  // namespace noughts::breaker
