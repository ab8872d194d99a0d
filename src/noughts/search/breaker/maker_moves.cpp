#include "noughts/search/breaker/maker_moves.hpp"

#include "noughts/search/hot.hpp"

namespace noughts::breaker {
namespace {

NOUGHTS_HOT HeaviestFirst order_in(const BoardLines& board, const BreakerNode& node) {
  return {board, node};
}

}  // namespace

MakerMoves::MakerMoves(const BoardLines& board, const BreakerNode& node)
    : node_(node), order_(order_in(board, node)), unanswered_(node.free()) {
  companions_.fill(node.free());
  for (const Cells needs : node.needs()) {
    for (const Cell cell : EachCell(needs)) companions_[cell] &= needs;
  }
  undominated_ = undominated_cells(node.free(), companions_);
}

void MakerMoves::answer(const BreakerReply& reply) {
  const Reach reach = reach_of(node_.needs(), only(reply.cell), reply.pairs.all(),
                               node_.free() & ~reply.zone(), unanswered_);
  unanswered_ &= ~reach.answered;
  used_ |= reply.zone() | reach.relied_on;
}

// A dominated move is answered through a move that dominates it, so the zone must include one of
// those.
Cells MakerMoves::zone() const {
  Cells zone = used_;
  for (const Cell cell : EachCell(unanswered_)) {
    const Cells better = companions_[cell] & undominated_;
    if ((better & zone) == 0) zone |= only(lowest(better));
  }
  return zone;
}

}  // namespace noughts::breaker
