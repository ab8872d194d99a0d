#pragma once

#include <array>
#include <cstdint>

#include "noughts/search/breaker/transposition_table.hpp"

namespace noughts::breaker {

/// A move of Breaker's, or none, and where it leads.
struct BreakerReply {
  Cell cell = certificate::pass;
  /// Reduced, by these pairs. If a pairing has proved it, that is among them.
  BreakerNode node;
  Pairs pairs;
  TableAddress address;
  Entry entry;

  [[nodiscard]] Cells zone() const {
    return (cell == certificate::pass ? 0 : only(cell)) | pairs.cells() | entry.zone;
  }
  /// Requires one that is proved.
  [[nodiscard]] certificate::Step step() const {
    return {.reply = cell, .pairs = {pairs.all().begin(), pairs.all().end()}, .child = entry.link};
  }
};

/// Breaker's likeliest moves. The list ends at one that is proved.
struct Replies {
  std::size_t size = 0;
  std::array<BreakerReply, 16> list;

  /// Null if none has any hope.
  [[nodiscard]] BreakerReply* best();
  /// The least cost among the others.
  [[nodiscard]] Cost runner_up(const BreakerReply& best) const;
};

/// Judges nodes without searching them.
struct Evaluator {
  const BoardLines& board;
  const CostNetwork& network;
  /// May be null.
  TranspositionTable* transpositions = nullptr;
  /// How many it has looked at.
  std::uint64_t nodes = 0;

  /// Reduces the node of `reply`, and fills in the rest.
  void evaluate(BreakerReply& reply);
  /// After Maker has taken `made`, which may be no cell.
  void find_replies(const BreakerNode& before, Cells made, Replies& replies);
};

}  // namespace noughts::breaker
