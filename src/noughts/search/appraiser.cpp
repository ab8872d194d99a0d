#include "noughts/search/appraiser.hpp"

#include <map>

#include "noughts/search/proof/prover.hpp"

namespace noughts {
namespace {

using proof::Verdict;

constexpr std::size_t table_memory = std::size_t{32} << 20U;

// The work on one position. Its prover starts empty, because what fits in the budget would
// otherwise depend on earlier calls.
class Inquiry {
 public:
  Inquiry(const Geometry& geometry, Position position)
      : geometry_(geometry),
        position_(position),
        symmetries_(Symmetry::all_of(geometry)),
        prover_(geometry, {}, table_memory) {}

  std::optional<Appraisal> appraise() {
    prover_.limit_nodes(Appraiser::max_nodes_for_values);
    const Verdict own_win = prover_.decide({position_, true});
    if (own_win == Verdict::open) return std::nullopt;
    for (const Cell cell : EachCell(geometry_.free(position_))) {
      if (outcomes_.contains(after(cell))) continue;
      const std::optional value = value_of(after(cell), own_win == Verdict::attacker_wins);
      if (!value) return std::nullopt;
      outcomes_[after(cell)].value = *value;
    }

    prover_.limit_nodes(prover_.nodes() + Appraiser::max_nodes_for_distances);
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

  // For the side that has just moved, as in `plies_of`.
  std::optional<Value> value_of(Position reached, bool may_win) {
    if (geometry_.has_line(reached.waiter)) return Value::win;
    const Verdict win = may_win ? prover_.decide({reached, false}) : Verdict::defender_holds;
    if (win == Verdict::open) return std::nullopt;
    if (win == Verdict::attacker_wins) return Value::win;
    const Verdict loss = prover_.decide({reached, true});
    if (loss == Verdict::open) return std::nullopt;
    return loss == Verdict::attacker_wins ? Value::loss : Value::draw;
  }

  std::optional<int> plies_of(Position reached, Value value) {
    if (value == Value::draw) return count(geometry_.free(position_));
    if (geometry_.has_line(reached.waiter)) return 1;
    for (int moves = 1;; ++moves) {
      const Verdict verdict = prover_.decide({reached, value == Value::loss, moves});
      if (verdict == Verdict::open) return std::nullopt;
      if (verdict == Verdict::attacker_wins) return (2 * moves) + (value == Value::win ? 1 : 0);
    }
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
  proof::Prover prover_;
  // One for each set of moves that mirror each other.
  std::map<Position, Outcome> outcomes_;
};

}  // namespace

Appraiser::Appraiser(const Geometry& geometry) : geometry_(geometry) {
  if (geometry.size() <= Minimax::quickest_up_to) minimax_.emplace(geometry);
}

Result<Appraisal> Appraiser::appraise(Position position) const {
  if (minimax_) return minimax_->appraise(position);
  if (std::optional appraisal = Inquiry(geometry_, position).appraise()) {
    return std::move(*appraisal);
  }
  static_assert(max_nodes_for_values == 1'000'000, "the message states it");
  return failure(
      "judging every move needs more than the limit of 1,000,000 search nodes; "
      "'noughts solve' searches longer, for the value and one best move");
}

}  // namespace noughts
