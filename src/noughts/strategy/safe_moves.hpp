#pragma once

#include <cstdint>
#include <span>
#include <stop_token>
#include <unordered_map>
#include <vector>

#include "noughts/strategy/policy.hpp"

namespace noughts {

/// Every position of a small board, numbered, with the moves that a learner may make there: the
/// quickest wins, else the safe ones. As a policy it plays any of those, so a proof of it covers
/// whatever a learner may come to believe. Learners share one.
class SafeMoves final : public Policy {
 public:
  static constexpr int max_board_size = 12;
  using Id = std::uint32_t;

  struct MoveInfo {
    Cell cell;
    Id to;
    /// An id that this move shares with its mirror images, whose observations a learner pools.
    /// `twins` is how many moves of this position have that id.
    Id pool;
    int twins;
  };

  struct Node {
    Position position;
    Status status;
    Cells allowed = 0;
    /// This node's moves are `move_count` elements of `moves()`, from `first_move`.
    Id first_move = 0;
    Id move_count = 0;
    /// A second numbering of the nodes. The unfinished positions that a learner's own moves can
    /// make come first, so that its table of values can be short.
    Id rank = 0;
    std::vector<Id> parents = {};
    /// This position's rotations and reflections, itself among them.
    std::vector<Id> images = {};
  };

  /// Requires a board of at most `max_board_size` cells. Throws a Failure once stopped.
  explicit SafeMoves(const Geometry& geometry, const std::stop_token& stop = {});

  [[nodiscard]] Choice choose(Position position) const override {
    return any_of(nodes_[id_of(position)].allowed);
  }

  [[nodiscard]] Id id_of(Position position) const { return ids_.at(position); }
  [[nodiscard]] std::span<const Node> nodes() const { return nodes_; }
  [[nodiscard]] std::span<const MoveInfo> moves() const { return moves_; }
  /// How many nodes come first in that numbering. A learner needs no others in games from the empty
  /// board.
  [[nodiscard]] Id usual_ranks() const { return usual_ranks_; }

 private:
  Id add(Position position);
  void rank_nodes();
  void pool_symmetric_moves(const std::stop_token& stop);

  Id usual_ranks_ = 0;
  std::vector<Node> nodes_;
  std::vector<MoveInfo> moves_;
  std::unordered_map<Position, Id> ids_;
};

}  // namespace noughts
