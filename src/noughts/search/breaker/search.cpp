#include "noughts/search/breaker/search.hpp"

#include <cmath>

namespace noughts::breaker {
namespace {

// Only nodes that cost this much have their moves shared out among threads, and count in the
// estimate of progress.
constexpr Cost costly = 7 * nat;

}  // namespace

BreakerReply* Search::choose(Replies& replies, Cost limit) {
  // Staying well past the runner-up saves switching to and fro between two replies.
  constexpr Cost switch_margin = 2 * nat;
  constexpr Cost most_rise = 3 * nat;
  for (;;) {
    BreakerReply* best = replies.best();
    if (best == nullptr || best->entry.is_proved() || best->entry.cost > limit || is_unwinding())
      return best;
    const Cost rival = std::min(replies.runner_up(*best), best->entry.cost + most_rise);
    best->entry = search(*best, std::min(limit, rival + switch_margin));
  }
}

Entry Search::search(const BreakerReply& reply, Cost limit) {
  // Another order of moves, or another thread, may have searched the node since it was evaluated.
  const std::optional known = evaluator_.transpositions->find(reply.address);
  if (known && (known->is_proved() || known->cost > limit)) return *known;
  const std::uint64_t start = evaluator_.nodes;
  MakerMoves moves(evaluator_.board, reply.node);
  std::vector<certificate::Step> steps;
  const bool is_costly = reply.entry.cost >= costly;
  if (is_costly) {
    path_.push_back({reply, moves});
    ++evaluator_.transpositions->searchers_at(reply.address);
  }
  const std::optional failure = answer_moves(reply, moves, limit, steps);
  const bool is_cut_short = moves.open() != 0 && is_unwinding();
  if (is_costly) {
    --evaluator_.transpositions->searchers_at(reply.address);
    path_.pop_back();
    if (path_.size() == frames_wanted_) {
      frames_wanted_ = SIZE_MAX;
      return evaluator_.transpositions->find(reply.address).value_or(reply.entry);
    }
  }
  if (is_cut_short) return reply.entry;
  Entry entry = failure ? *failure : Entry{.cost = proved, .zone = moves.zone()};
  if (!failure && writer_ != nullptr) {
    entry.link.node = writer_->add(
        {.free = entry.zone, .rival = reply.node.span(evaluator_.board) & ~entry.zone}, steps);
  }
  evaluator_.transpositions->store(reply.address, entry, evaluator_.nodes - start);
  return entry;
}

// Answers Maker's moves one by one. Returns nothing if all are answered, or else the node's new
// entry, which names the move that cost too much.
std::optional<Entry> Search::answer_moves(const BreakerReply& reply, MakerMoves& moves, Cost limit,
                                          std::vector<certificate::Step>& steps) {
  // A node takes about twice as many nodes as its costliest answer does, and ln 2 is about 0.7.
  constexpr Cost rise = 7 * nat / 10;
  const bool is_costly = reply.entry.cost >= costly;
  Replies replies;
  Cells first = reply.entry.hardest ? only(*reply.entry.hardest) : 0;
  // The moves that another thread is searching. This one joins in only once nothing else is left.
  Cells postponed = 0;
  while (moves.open() != 0) {
    const Cells fresh = moves.open() & ~postponed;
    Cell move = lowest((first & fresh) != 0 ? first : moves.open());
    if ((first & fresh) == 0 && fresh != 0) move = moves.next(fresh);
    first = 0;
    evaluator_.find_replies(reply.node, only(move), replies);
    const BreakerReply* best = replies.best();
    if (is_shared_search_ && fresh != 0 && best != nullptr && best->entry.cost >= costly &&
        evaluator_.transpositions->searchers_at(best->address) > 0) {
      postponed |= only(move);
      continue;
    }
    if (is_costly) path_.back().current_move = only(move);
    best = choose(replies, limit - rise);
    if (best == nullptr) return Entry{.cost = hopeless, .hardest = move};
    if (!best->entry.is_proved())
      return Entry{.cost = std::min(best->entry.cost + rise + 1, hopeless), .hardest = move};
    moves.answer(*best);
    if (writer_ != nullptr) steps.push_back(best->step());
    if (moves.open() != 0 && is_unwinding()) return reply.entry;
  }
  return std::nullopt;
}

bool Search::is_unwinding() {
  is_stopped_ = is_stopped_ || must_stop_(*this);
  if (is_shared_search_ && evaluator_.nodes >= next_path_check_) {
    next_path_check_ = evaluator_.nodes + 256;
    const auto needless = std::ranges::find_if(path_, [&](const Frame& frame) {
      return evaluator_.transpositions->find(frame.reply.address).value_or(Entry{}).is_proved();
    });
    if (needless != path_.end()) frames_wanted_ = needless - path_.begin();
  }
  return is_stopped_ || frames_wanted_ != SIZE_MAX;
}

double Search::nodes_to_come() const {
  double total = 0;
  Evaluator evaluator = evaluator_;
  Replies replies;
  for (const Frame& frame : path_) {
    frame.nodes.resize(max_cells, -1);
    for (const Cell move : EachCell(frame.moves.open() & ~frame.current_move)) {
      if (frame.nodes[move] < 0) {
        evaluator.find_replies(frame.reply.node, only(move), replies);
        const BreakerReply* best = replies.best();
        frame.nodes[move] = std::exp(
            static_cast<double>(best != nullptr ? best->entry.cost : frame.reply.entry.cost) / nat);
      }
      total += frame.nodes[move];
    }
  }
  return total;
}

}  // namespace noughts::breaker
