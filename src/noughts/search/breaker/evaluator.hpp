#pragma once

#include <array>
#include <cstdint>

#include "noughts/search/breaker/transposition_table.hpp"

namespace noughts::breaker {

/// A move of Breaker's, or a pass, and the node that it leads to.
struct BreakerReply {
  Cell cell = certificate::pass;
  /// The node after reduction, and the pairs that the reduction used. If a pairing strategy proved
  /// the node, `pairs` has that strategy's pairs too.
  BreakerNode node;
  Pairs pairs;
  TableAddress address;
  Entry entry;

  [[nodiscard]] Cells zone() const {
    return (cell == certificate::pass ? 0 : only(cell)) | pairs.cells() | entry.zone;
  }
  /// Requires a reply that is proved.
  [[nodiscard]] certificate::Step step() const {
    return {.reply = cell, .pairs = {pairs.all().begin(), pairs.all().end()}, .child = entry.link};
  }
};

/// Breaker's most promising replies to one move. The list ends early at a reply that is proved.
struct Replies {
  std::size_t size = 0;
  std::array<BreakerReply, 16> list;

  /// The reply with the least cost, or null if all are hopeless.
  [[nodiscard]] BreakerReply* best();
  /// The least cost among the others.
  [[nodiscard]] Cost runner_up(const BreakerReply& best) const;
};

/// Gives nodes a cost without searching them: by reduction, from the table, by a pairing strategy,
/// or else by the network's estimate.
struct Evaluator {
  const BoardLines& board;
  const CostNetwork& network;
  /// May be null.
  TranspositionTable* transpositions = nullptr;
  /// How many nodes it has evaluated.
  std::uint64_t nodes = 0;

  /// Reduces the node of `reply`, and fills in the rest.
  void evaluate(BreakerReply& reply);
  /// Lists and evaluates Breaker's replies after Maker has taken `made`, which may be empty.
  void find_replies(const BreakerNode& before, Cells made, Replies& replies);
};

}  // namespace noughts::breaker
