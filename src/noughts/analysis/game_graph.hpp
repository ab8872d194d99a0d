#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <unordered_map>
#include <vector>

#include "noughts/game/fault.hpp"
#include "noughts/game/game.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {

/// The games that one side of a player is known to play. It grows as the player's moves are found
/// out: each is added with all the opponent's replies, which leave new nodes open to be asked
/// about.
class GameGraph {
 public:
  using Id = std::uint32_t;
  static constexpr Id root = 0;

  struct Edge {
    Cell cell;
    Id to;
    /// A policy's weight, or how often a bot gave this answer.
    std::uint64_t weight;
  };

  struct Node {
    Position position;
    Status status = Status::ongoing;
    /// The node from which this one was first reached.
    Id parent = root;
    std::vector<Edge> edges = {};
  };

  /// Which moves the other side tries in a position. An empty function stands for all of them.
  using Opponent = std::function<Cells(Position)>;

  /// With `by_history`, a position reached in two ways is two nodes.
  GameGraph(const Geometry& geometry, Mark side, bool by_history, Opponent opponent = {});

  /// Adds the player's move at `from`, and every reply of the other side. Returns the node after
  /// the move. A move that is already known only gains weight.
  Id add_move(Id from, Cell cell, std::uint64_t weight = 1);
  void add_fault(Id at, const Fault& fault) { faults_.try_emplace(at, fault); }

  [[nodiscard]] const Geometry& geometry() const { return geometry_; }
  [[nodiscard]] Mark side() const { return side_; }
  [[nodiscard]] Id size() const { return static_cast<Id>(nodes_.size()); }
  [[nodiscard]] const Node& operator[](Id id) const { return nodes_[id]; }
  [[nodiscard]] const std::unordered_map<Id, Fault>& faults() const { return faults_; }

  [[nodiscard]] bool is_players_turn(Id id) const {
    return nodes_[id].status == Status::ongoing && nodes_[id].position.to_move() == side_;
  }
  /// Whether the player is to move there, and has not been asked.
  [[nodiscard]] bool is_open(Id id) const {
    return is_players_turn(id) && nodes_[id].edges.empty() && !faults_.contains(id);
  }
  /// Whether the player has more than one move anywhere.
  [[nodiscard]] bool varies() const { return varies_; }

  /// The nodes by which `id` was first reached, from the root to itself.
  [[nodiscard]] std::vector<Id> way_to(Id id) const;
  [[nodiscard]] Game game_along(const std::vector<Id>& way) const;

 private:
  Id node_for(Position position, Id parent);

  Geometry geometry_;
  Mark side_;
  bool by_history_;
  Opponent opponent_;
  std::vector<Node> nodes_;
  std::unordered_map<Position, Id> ids_;
  std::unordered_map<Id, Fault> faults_;
  bool varies_ = false;
};

Error too_many_positions(std::size_t limit);

/// Every game that `policy` can be led into. Fails beyond `position_limit`.
Result<GameGraph> graph_of(const Policy& policy, Mark side, std::size_t position_limit);

}  // namespace noughts
