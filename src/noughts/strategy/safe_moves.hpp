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
    /// Shared with the same move in symmetric positions, and with `twins` - 1 others in this one.
    Id pool;
    int twins;
  };

  struct Node {
    Position position;
    Status status;
    Cells allowed = 0;
    /// The moves of all nodes are numbered too, one node's together.
    Id first_move = 0;
    Id move_count = 0;
    /// Another number, which is lowest for the unfinished positions that a learner's move can make.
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
  /// How many of the ranks a learner meets in games from the start.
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
