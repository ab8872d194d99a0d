#include "examples.hpp"

#include <cmath>

#include "noughts/search/breaker/maker_moves.hpp"

namespace noughts::training {
namespace {

using namespace breaker;

// What a node that Maker wins is taught to cost, in nats.
constexpr double lost = 28;

double unit_interval(Rng& rng) { return static_cast<double>(rng.below(1U << 30U)) / (1U << 30U); }

const BoardLines& any_board(Rng& rng) {
  static const std::vector<BoardLines> boards = [] {
    std::vector<BoardLines> all;
    for (const auto [width, height] : {std::array{8, 8},
                                       {8, 8},
                                       {8, 8},
                                       {8, 8},
                                       {8, 8},
                                       {9, 7},
                                       {9, 7},
                                       {8, 7},
                                       {10, 6},
                                       {12, 5}})
      all.emplace_back(Geometry::make(width, height, 5).value());
    return all;
  }();
  return boards[rng.below(boards.size())];
}

// The empty board, or one after careless play, since users ask about those too.
BreakerNode any_start(const BoardLines& board, Rng& rng) {
  std::array<Cells, 2> marks{};
  const std::uint64_t plies = rng.below(8) == 0 ? 1 + rng.below(14) : 0;
  for (std::uint64_t ply = 0; ply < plies; ++ply)
    marks[ply % 2] |= only(static_cast<Cell>(rng.below(board.size))) & ~marks[1 - (ply % 2)];
  return {board, marks[1], (~Cells{0} >> (max_cells - board.size)) & ~marks[0] & ~marks[1]};
}

class ExampleWalk {
 public:
  ExampleWalk(const CostNetwork& network, Rng rng)
      : rng_(rng), evaluator_{.board = any_board(rng_), .network = network} {}

  std::vector<CostExample> run() {
    std::vector<CostExample> examples;
    BreakerNode node = any_start(evaluator_.board, rng_);
    for (int depth = 0;; ++depth) {
      Pairs pairs;
      if (node.reduce(pairs) != Leader::unknown) break;
      const Pairing pairing = node.pair_up(evaluator_.board);
      if (pairing.shortfall() == 0) break;
      // There are few different nodes near the root, and they are slow to label, so most walks pass
      // through without making examples of them.
      constexpr std::array chances{0.03, 0.2, 0.5};
      const bool is_example = depth >= std::ssize(chances) ||
                              count(node.free()) < evaluator_.board.size - 6 ||
                              unit_interval(rng_) < chances[depth];
      total_weight_ = 0;
      if (is_example) {
        const double cost = std::min(lost, std::log(nodes_to_answer_all(node)));
        examples.push_back(
            {features_of(evaluator_.board, node, pairing), static_cast<float>(cost)});
        if (cost >= lost) break;
      } else {
        pass_through(node);
      }
      if (total_weight_ == 0) break;
      node.follow(next_, 0, 0);
    }
    return examples;
  }

 private:
  double nodes_to_answer_all(const BreakerNode& node) {
    double nodes = 0;
    MakerMoves moves(evaluator_.board, node);
    for (Cells tried = 0; (moves.open() & ~tried) != 0;) {
      const Cell move = moves.next(moves.open() & ~tried);
      tried |= only(move);
      evaluator_.find_replies(node, only(move), replies_);
      const BreakerReply* best = replies_.best();
      if (best == nullptr) return std::exp(lost);
      nodes += static_cast<double>(replies_.size);
      if (best->entry.is_proved()) {
        moves.answer(*best);
        continue;
      }
      const double below = std::exp(std::min(lost, static_cast<double>(best->entry.cost) / nat));
      // A threat and its forced reply mostly lead to nodes that other moves reach too.
      nodes += replies_.size == 1 ? below / 2 : below;
      consider(*best, std::pow(below, 0.6));
    }
    return nodes;
  }

  void pass_through(const BreakerNode& node) {
    HeaviestFirst order(evaluator_.board, node);
    Cell move = order.next(node.free());
    for (auto skips =
             static_cast<int>(count(node.free()) * unit_interval(rng_) * unit_interval(rng_));
         skips > 0; --skips)
      move = order.next(node.free());
    evaluator_.find_replies(node, only(move), replies_);
    if (const BreakerReply* best = replies_.best(); best != nullptr && !best->entry.is_proved())
      consider(*best, 1);
  }

  // Offers a reply as the walk's next node, which is picked with a chance in proportion to
  // `weight`. Sometimes a worse reply is followed in its place, since the network must learn the
  // costs of those too.
  void consider(const BreakerReply& best, double weight) {
    total_weight_ += weight;
    if (unit_interval(rng_) * total_weight_ >= weight) return;
    const BreakerReply& other = replies_.list[rng_.below(replies_.size)];
    const bool strays = other.entry.cost < hopeless &&
                        rng_.below(other.entry.cost < best.entry.cost + (2 * nat) ? 2 : 5) == 0;
    next_.follow(strays ? other.node : best.node, 0, 0);
  }

  Rng rng_;
  Evaluator evaluator_;
  Replies replies_;
  BreakerNode next_;
  double total_weight_ = 0;
};

}  // namespace

std::vector<CostExample> walk(const CostNetwork& network, Rng rng) {
  return ExampleWalk(network, rng).run();
}

}  // namespace noughts::training
