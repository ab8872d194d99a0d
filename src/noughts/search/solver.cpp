#include "noughts/search/solver.hpp"

#include "noughts/base/failure.hpp"
#include "noughts/os/threads.hpp"
#include "noughts/search/certified.hpp"
#include "noughts/search/proof/certifier.hpp"

namespace noughts {
namespace {

using proof::Winner;

// For when all moves are worth the same: one that does not look like giving up.
Cell natural_move(const Geometry& geometry, Position position) {
  const Cells free = geometry.free(position);
  const Cells blocks = geometry.winning_cells(position.waiter, free);
  if (blocks != 0) return lowest(blocks);
  return lowest((geometry.centre() & free) != 0 ? geometry.centre() & free : free);
}

proof::Prover prover_for(const Geometry& geometry, const SolveOptions& options,
                         certificate::Writer* writer) {
  // An eighth of the memory is set aside for the certifier even if there is none, so that the
  // search is the same either way.
  const breaker::BreakerSettings settings{.memory = options.memory - (options.memory / 8),
                                          .threads = thread_count(options.threads),
                                          .writer = writer};
  return {geometry, options.pruning, settings, [&](std::uint64_t nodes, const auto& nodes_to_come) {
            if (options.on_estimate) {
              const double more = std::min(nodes_to_come(), 1e18);
              options.on_estimate(more > 0 ? nodes + static_cast<std::uint64_t>(more) : 0);
            }
            if (options.on_progress) options.on_progress(nodes);
            return options.stop.stop_requested() ||
                   (options.deadline && Clock::now() >= *options.deadline);
          }};
}

Solution solve_with(proof::Prover& prover, const Geometry& geometry, Position position,
                    const SolveOptions& options) {
  const Cells wins = geometry.winning_cells(position.mover, geometry.free(position));
  if (wins != 0) return {.value = Value::win, .move = lowest(wins), .nodes = 1};

  prover.limit_nodes(options.max_nodes);
  const auto solved = [&](Value value, std::optional<Cell> move = {}) {
    return Solution{value, move.value_or(natural_move(geometry, position)), prover.nodes()};
  };

  const proof::Decision attack = prover.decide_with_move(prover.node_of({position, true}));
  if (attack.winner == Winner::unknown) return {.nodes = prover.nodes()};
  if (attack.winner == Winner::attacker) return solved(Value::win, attack.move);
  // If some first move lost, the first player could win by using the reply to it as a plan.
  if (options.pruning.strategy_stealing && position.taken() == 0) return solved(Value::draw);

  const proof::Decision defence = prover.decide_with_move(prover.node_of({position, false}));
  if (defence.winner == Winner::unknown) return {.nodes = prover.nodes()};
  if (defence.winner == Winner::attacker) return solved(Value::loss);
  return solved(Value::draw, defence.move);
}

}  // namespace

Solution solve(const Geometry& geometry, Position position, const SolveOptions& options) {
  proof::Prover prover = prover_for(geometry, options, nullptr);
  return solve_with(prover, geometry, position, options);
}

CertifiedSolution solve_and_certify(const Geometry& geometry, Position position,
                                    const SolveOptions& options, certificate::Writer& writer) {
  if (const Status status = geometry.status(position); status != Status::ongoing) {
    writer.conclude(status == Status::draw ? 'D' : 'L', {});
    return {{status == Status::draw ? Value::draw : Value::loss}, true};
  }
  proof::Prover prover = prover_for(geometry, options, &writer);
  const Solution solution = solve_with(prover, geometry, position, options);
  if (!solution.value) return {solution};
  proof::Certifier certifier(geometry, prover, writer, options.memory / 8);
  const Result<void> written = attempt([&] {
    if (solution.value != Value::draw) {
      const bool wins = solution.value == Value::win;
      writer.conclude(wins ? 'W' : 'L',
                      std::array{certifier.certify({position, wins}, Winner::attacker)});
      return;
    }
    std::vector steps{certifier.certify({position, true}, Winner::defender)};
    if (position.taken() != 0)
      steps.push_back(certifier.certify({position, false}, Winner::defender));
    writer.conclude('D', steps);
  });
  if (!written && written.error().cause != Error::Cause::interruption) require(written);
  return {solution, written.has_value()};
}

}  // namespace noughts
