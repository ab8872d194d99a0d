#include "noughts/search/breaker/evaluator.hpp"

#include "noughts/search/hot.hpp"

namespace noughts::breaker {
namespace {

NOUGHTS_HOT Entry entry_for(const Evaluator& evaluator, BreakerReply& reply) {
  reply.pairs.clear();
  const Leader leader = reply.node.reduce(reply.pairs);
  if (leader != Leader::unknown) return {leader == Leader::breaker ? proved : hopeless};
  if (evaluator.transpositions != nullptr) {
    reply.address = evaluator.transpositions->address_of(reply.node);
    if (const std::optional known = evaluator.transpositions->find(reply.address)) return *known;
  }
  const Pairing pairing = reply.node.pair_up(evaluator.board);
  if (pairing.shortfall() > 0)
    return {evaluator.network.cost_of(features_of(evaluator.board, reply.node, pairing))};
  for (const Pairing::Group& group : pairing.groups()) reply.pairs.add(group.held);
  return {proved};
}

// The replies after which Maker has no line to complete, and no fork to make.
Cells sensible_replies(std::span<const Cells> lines) {
  Cells all = 0;
  Cells wins = 0;
  Cells threats = 0;
  Cells forks = 0;
  Cells last = 0;
  for (const Cells needs : lines) {
    all |= needs;
    wins |= count(needs) == 1 ? needs : 0;
    const Cells two = count(needs) == 2 && needs != last ? needs : 0;
    forks |= threats & two;
    threats |= two;
    last = needs;
  }
  if (wins != 0) return several(wins) ? 0 : wins;
  for (const Cell fork : EachCell(forks)) {
    Cells prongs = 0;
    for (const Cells needs : lines)
      prongs |= count(needs) == 2 && contains(needs, fork) ? needs : 0;
    all &= count(prongs) > 3 ? only(fork) : prongs;
  }
  return all;
}

NOUGHTS_HOT void list_replies(Evaluator& evaluator, const BreakerNode& before, Cells made,
                              Replies& replies) {
  BreakerNode node;
  node.follow(before, made, 0);
  HeaviestFirst order(evaluator.board, node);
  replies.size = 0;
  Cost least = hopeless;
  for (Cells cells = sensible_replies(node.needs());
       cells != 0 && replies.size < replies.list.size();) {
    // The larger the proof, the more replies are worth evaluating: two for each nat of cost, and at
    // least five.
    if (replies.size >= 5 && static_cast<Cost>(replies.size) * nat >= 2 * least) return;
    BreakerReply& reply = replies.list[replies.size++];
    reply.cell = several(cells) ? order.next(cells) : lowest(cells);
    cells ^= only(reply.cell);
    reply.node.follow(node, 0, only(reply.cell));
    evaluator.evaluate(reply);
    if (reply.entry.is_proved()) return;
    least = std::min(least, reply.entry.cost);
  }
}

}  // namespace

BreakerReply* Replies::best() {
  BreakerReply* best = nullptr;
  for (BreakerReply& reply : std::span(list).first(size)) {
    if (reply.entry.cost < (best != nullptr ? best->entry.cost : hopeless)) best = &reply;
  }
  return best;
}

Cost Replies::runner_up(const BreakerReply& best) const {
  Cost least = hopeless;
  for (const BreakerReply& reply : std::span(list).first(size)) {
    if (&reply != &best) least = std::min(least, reply.entry.cost);
  }
  return least;
}

// If this were inlined, each copy of a NOUGHTS_HOT caller would compile all of it again.
[[gnu::noinline]] void Evaluator::evaluate(BreakerReply& reply) {
  ++nodes;
  reply.entry = entry_for(*this, reply);
}

void Evaluator::find_replies(const BreakerNode& before, Cells made, Replies& replies) {
  list_replies(*this, before, made, replies);
}

}  // namespace noughts::breaker
