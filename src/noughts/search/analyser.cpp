#include "noughts/search/analyser.hpp"

#include <map>

#include "noughts/base/failure.hpp"

namespace noughts {
namespace {

using proof::Winner;

constexpr std::size_t table_memory = std::size_t{32} << 20U;

// The work on one position.
class Analysis {
 public:
  Analysis(const Geometry& geometry, Position position, proof::Prover& prover)
      : geometry_(geometry),
        position_(position),
        symmetries_(Symmetry::all_of(geometry)),
        prover_(prover) {}

  std::optional<Appraisal> appraise() {
    // What fits in the budget would otherwise depend on earlier calls.
    prover_.forget();
    prover_.limit_nodes(prover_.nodes() + Analyser::max_nodes_for_values);
    const Winner own_win = prover_.decide({position_, true});
    if (own_win == Winner::unknown) return std::nullopt;
    for (const Cell cell : EachCell(geometry_.free(position_))) {
      if (outcomes_.contains(after(cell))) continue;
      const std::optional value = value_of(after(cell), own_win == Winner::attacker);
      if (!value) return std::nullopt;
      outcomes_[after(cell)].value = *value;
    }

    prover_.limit_nodes(prover_.nodes() + Analyser::max_nodes_for_distances);
    Appraisal appraisal{.moves = {}, .has_distances = add_distances()};
    for (const Cell cell : EachCell(geometry_.free(position_))) {
      const auto [value, plies] = outcomes_[after(cell)];
      appraisal.moves.push_back({cell, {value, appraisal.has_distances ? plies : 0}});
    }
    return appraisal;
  }

 private:
  [[nodiscard]] Position after(Cell cell) const {
    return canonical(symmetries_, position_.after(cell));
  }

  // The value for the side that has just moved to `reached`. `may_win` is false if that side is
  // already known to have no winning move.
  std::optional<Value> value_of(Position reached, bool may_win) {
    if (geometry_.has_line(reached.waiter)) return Value::win;
    const Winner win = may_win ? prover_.decide({reached, false}) : Winner::defender;
    if (win == Winner::unknown) return std::nullopt;
    if (win == Winner::attacker) return Value::win;
    const Winner loss = prover_.decide({reached, true});
    if (loss == Winner::unknown) return std::nullopt;
    return loss == Winner::attacker ? Value::loss : Value::draw;
  }

  std::optional<int> plies_of(Position reached, Value value) {
    if (value == Value::draw) return count(geometry_.free(position_));
    if (geometry_.has_line(reached.waiter)) return 1;
    const std::optional moves = prover_.distance({reached, value == Value::loss});
    if (!moves) return std::nullopt;
    return (2 * *moves) + (value == Value::win ? 1 : 0);
  }

  bool add_distances() {
    for (auto& [reached, outcome] : outcomes_) {
      const std::optional plies = plies_of(reached, outcome.value);
      if (!plies) return false;
      outcome.plies = *plies;
    }
    return true;
  }

  const Geometry& geometry_;
  Position position_;
  std::vector<Symmetry> symmetries_;
  proof::Prover& prover_;
  // The outcomes by the canonical position after the move, so mirror-image moves share one.
  std::map<Position, Outcome> outcomes_;
};

}  // namespace

Analyser::Analyser(const Geometry& geometry, const std::stop_token& stop)
    : geometry_(geometry), stop_(stop) {
  if (geometry.size() <= Minimax::quickest_up_to) {
    minimax_.emplace(geometry);
  } else {
    prover_ = std::make_unique<proof::Prover>(
        geometry, Pruning{}, breaker::BreakerSettings{table_memory},
        [stop](std::uint64_t, const auto&) { return stop.stop_requested(); });
  }
}

Result<Appraisal> Analyser::appraise(Position position) {
  if (minimax_) return minimax_->appraise(position);
  std::optional appraisal = Analysis(geometry_, position, *prover_).appraise();
  throw_if_stopped(stop_);
  if (appraisal) return std::move(*appraisal);
  static_assert(max_nodes_for_values == 1'000'000, "the message states it");
  return failure("judging every move needs more than the limit of 1,000,000 search nodes",
                 Error::Remedy::solve);
}

}  // namespace noughts
