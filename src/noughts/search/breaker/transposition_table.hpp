#pragma once

#include <atomic>
#include <deque>
#include <mutex>
#include <optional>

#include "noughts/certificate/writer.hpp"
#include "noughts/search/breaker/cost_network.hpp"
#include "noughts/search/table.hpp"

namespace noughts::breaker {

/// What is known of a node with Maker to move.
struct Entry {
  Cost cost = hopeless;
  /// If it is proved: the only free cells that the proof uses, and its place in the certificate.
  Cells zone = 0;
  certificate::Link link = {};
  /// If it is not proved: the move of Maker's at which the last search gave up, which is tried
  /// first next time.
  std::optional<Cell> hardest = {};

  [[nodiscard]] bool is_proved() const { return cost == proved; }
};

/// A node's key, which stands for its mirror images too while the board is nearly empty.
struct TableAddress {
  TableKey key;
  /// The symmetry that takes the node to its key.
  std::uint8_t symmetry;
};

/// The entries of the nodes that have been searched. Threads may share one if it is made for them.
class TranspositionTable {
 public:
  TranspositionTable(const BoardLines& board, std::size_t bytes, bool is_shared);

  /// Requires a reduced node.
  [[nodiscard]] TableAddress address_of(const BreakerNode& node) const;

  [[nodiscard]] std::optional<Entry> find(const TableAddress& address);
  /// A proof is never replaced by a guess.
  void store(const TableAddress& address, const Entry& entry, std::uint64_t work);
  void clear();

  /// How many threads are searching this node. Nodes share counters by their hash, so the count may
  /// include another node's.
  std::atomic<int>& searchers_at(const TableAddress& address) {
    return searchers_[address.key.hash() % searchers_.size()];
  }

 private:
  struct Packed {
    /// This and `hardest` are turned by the symmetry that takes the node to its key.
    Cells zone;
    std::uint32_t node;
    std::int16_t cost;
    /// The symmetry that takes the certificate's `node` to the key.
    std::uint8_t symmetry;
    std::uint8_t hardest;
  };

  struct Shard {
    explicit Shard(std::size_t bytes) : table(bytes) {}
    std::mutex mutex;
    NodeTable<Packed> table;
  };

  Shard& shard_of(const TableAddress& address) {
    return shards_[address.key.hash() & (shards_.size() - 1)];
  }
  [[nodiscard]] std::unique_lock<std::mutex> lock(Shard& shard) const {
    return shards_.size() > 1 ? std::unique_lock(shard.mutex) : std::unique_lock<std::mutex>();
  }

  const BoardLines& board_;
  std::deque<Shard> shards_;
  std::array<std::atomic<int>, 1021> searchers_{};
};

}  // namespace noughts::breaker
