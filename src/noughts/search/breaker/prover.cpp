#include "noughts/search/breaker/prover.hpp"

#include "noughts/os/threads.hpp"
#include "noughts/search/breaker/search.hpp"

namespace noughts::breaker {

BreakerProver::BreakerProver(const Geometry& geometry, const BreakerSettings& settings)
    : board_(geometry),
      settings_(settings),
      transpositions_(board_, settings.memory, settings.threads > 1) {
  if (settings_.network == nullptr) settings_.network = &CostNetwork::trained();
}

Defence BreakerProver::defend(const Problem& problem, Cost limit, const MustStop& must_stop) {
  constexpr Cost worth_threads = 9 * nat;
  if (settings_.threads == 1 || limit < worth_threads)
    return search(problem, limit, false, must_stop);
  Defence defence = search(problem, worth_threads - 1, false, must_stop);
  if (defence.is_proved() || defence.cost > limit) return defence;

  // Every thread searches from the root. Only the calling thread's result counts, and what the
  // others prove reaches it through the table.
  std::atomic<bool> is_over = false;
  run_on_threads(settings_.threads, [&](unsigned number) {
    try {
      if (number != 0 || is_over) {
        if (!is_over) search(problem, limit, true, [&](const auto&) { return is_over.load(); });
        return;
      }
      defence = search(problem, limit, true, [&](const auto& nodes_to_come) {
        return is_over || (must_stop && must_stop(nodes_to_come));
      });
    } catch (...) {
      is_over = true;
      throw;
    }
    is_over = true;
  });
  return defence;
}

Defence BreakerProver::search(const Problem& problem, Cost limit, bool is_shared_search,
                              const MustStop& must_stop) {
  Evaluator evaluator{
      .board = board_, .network = *settings_.network, .transpositions = &transpositions_};
  const BreakerNode root(board_, problem.maker, problem.free);
  Replies replies;
  if (problem.maker_moves || root.needs().empty()) {
    replies.size = 1;
    replies.list[0].node.follow(root, 0, 0);
    evaluator.evaluate(replies.list[0]);
  } else {
    evaluator.find_replies(root, 0, replies);
  }
  std::uint64_t counted = 0;
  const auto count_nodes = [&](const Search& search) {
    // Threads add their nodes in batches, so that they do not contend for the counter.
    if (!is_shared_search || search.nodes() > counted + 64)
      nodes_ += search.nodes() - std::exchange(counted, search.nodes());
  };
  Search search(evaluator, settings_.writer, is_shared_search, [&](const Search& so_far) {
    count_nodes(so_far);
    return must_stop && must_stop([&] { return so_far.nodes_to_come(); });
  });
  const BreakerReply* best = search.choose(replies, limit);
  nodes_ += search.nodes() - counted;
  if (best == nullptr) return {};
  if (!best->entry.is_proved()) return {best->entry.cost};
  return {.cost = proved, .step = best->step(), .zone = best->zone()};
}

}  // namespace noughts::breaker
