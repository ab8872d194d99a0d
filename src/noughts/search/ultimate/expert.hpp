#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "noughts/search/ultimate/network.hpp"

/// Search for ultimate tic-tac-toe, which is too large to solve. The Expert is alpha-beta search
/// over a small network whose sums are updated move by move, as in NNUE chess engines. Endgame
/// proves late positions exactly, and playout.hpp and tactics.hpp serve Mcts. For example:
///
///     Expert expert(Ultimate(), Network::built_in());
///     expert.choose(Position(), 200'000).cell;  // a first move, after about 200,000 nodes
namespace noughts::ultimate {

/// Alpha-beta search with iterative deepening. The network estimates every move before any is
/// searched, and the worse one looks, the less deeply it is searched.
class Expert {
 public:
  struct SearchResult {
    Cell cell = 0;
    /// The score for the mover, in the network's units. One beyond `sure` either way is a proved
    /// win or loss.
    int score = 0;
    int depth = 0;
    /// How many positions were estimated.
    std::uint64_t nodes = 0;
  };

  static constexpr int sure = 20'000;

  /// `network` must outlive it. The table has 2 to the `table_bits` entries of 8 bytes.
  Expert(const Ultimate& rules, const Network& network, int table_bits = 19);

  /// Depends on its arguments and on the searches since `forget`, unless stopped. It may overrun
  /// `nodes` a little. Requires an unfinished position.
  SearchResult choose(const Position& position, std::uint64_t nodes,
                      const std::function<bool()>& is_stopped = {},
                      std::optional<int> most_depth = {});

  void forget();

 private:
  enum class Bound : std::uint8_t { none, lower, upper, exact };

  struct Entry {
    std::uint32_t check;
    std::int16_t score;
    std::uint8_t move;
    std::uint8_t depth : 6;
    Bound bound : 2;
  };

  /// A move, and how it looks to its maker before any search.
  struct ScoredMove {
    std::int16_t score;
    std::uint8_t place;
  };

  struct Node;

  int search(const Position& position, int depth, int alpha, int beta);
  int search_last_ply(const Position& position, int beta);
  void search_moves(Node& node, int tried);
  bool try_move(Node& node, const Position& next, ScoredMove move, int rank);
  int estimate_move(const Position& position, Place place);
  [[nodiscard]] int recalled(const Position& next, int score) const;
  bool must_stop();

  Ultimate rules_;
  const Network& network_;
  std::vector<Entry> table_;
  /// The network's sums for the position at each ply of the current path.
  std::vector<Network::Sums> sums_;
  int root_ply_ = 0;
  SearchResult best_;
  std::uint64_t most_nodes_ = 0;
  std::uint64_t next_poll_ = 0;
  const std::function<bool()>* is_stopped_ = nullptr;
  bool has_stopped_ = false;
};

}  // namespace noughts::ultimate
