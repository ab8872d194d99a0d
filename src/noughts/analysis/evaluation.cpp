#include "noughts/analysis/evaluation.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "noughts/base/failure.hpp"

namespace noughts {
namespace {

void add_share(Chances& sum, double share, const Chances& chances) {
  sum.wins += share * chances.wins;
  sum.draws += share * chances.draws;
  sum.losses += share * chances.losses;
}

// Two sums that are exactly equal may differ in floating point, if they were added in another
// order.
bool are_about_equal(double one, double another) {
  return std::abs(one - another) <= 1e-12 * std::max(one, another);
}

bool is_worse(const Chances& one, const Chances& another) {
  return are_about_equal(one.losses, another.losses) ? one.wins < another.wins
                                                     : one.losses > another.losses;
}

// A position's row comes before those of its successors. So expectations are worked out from the
// last row back to the first, and the chance of reaching each position from the first row on.
class SideEvaluator {
 public:
  using Row = PositionTable::Row;

  SideEvaluator(const WeightTable& policy, Mark side, const std::stop_token& stop)
      : policy_(policy),
        positions_(policy.positions()),
        side_(side),
        stop_(stop),
        expectations_(positions_.size()) {}

  SideEvaluation run(std::size_t most_positions) {
    for (Row row = positions_.size(); row-- > 0;) {
      throw_if_stopped(stop_);
      if (positions_.legal(row) == 0) {
        expectations_[row] = at_the_end(row);
      } else {
        expectations_[row] = is_own_turn(row) ? after_own_move(row) : after_their_move(row);
      }
    }
    const auto& [against_random, worst_case, best_response] = expectations_.front();
    return {against_random, worst_case, best_response, costliest(most_positions)};
  }

 private:
  struct Expectation {
    Chances against_random = {};
    Chances worst_case = {};
    double best_response = 0;
  };

  [[nodiscard]] bool is_own_turn(Row row) const {
    return positions_.position(row).to_move() == side_;
  }

  [[nodiscard]] Expectation at_the_end(Row row) const {
    Chances sure{.draws = 1};
    if (positions_.value(row) == Value::loss)
      sure = is_own_turn(row) ? Chances{.losses = 1} : Chances{.wins = 1};
    return {sure, sure, sure.losses - sure.wins};
  }

  [[nodiscard]] Expectation after_own_move(Row row) const {
    const std::span weights = policy_.weights(row);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    Expectation mean;
    for (const Cell cell : EachCell(positions_.legal(row))) {
      const Expectation& next = expectations_[positions_.after(row, cell)];
      const double share = weights[cell] / total;
      add_share(mean.against_random, share, next.against_random);
      add_share(mean.worst_case, share, next.worst_case);
      mean.best_response += share * next.best_response;
    }
    return mean;
  }

  [[nodiscard]] Expectation after_their_move(Row row) const {
    const Cells legal = positions_.legal(row);
    const double share = 1.0 / count(legal);
    Expectation found = expectations_[positions_.after(row, lowest(legal))];
    found.against_random = {};
    for (const Cell cell : EachCell(legal)) {
      const Expectation& next = expectations_[positions_.after(row, cell)];
      add_share(found.against_random, share, next.against_random);
      if (is_worse(next.worst_case, found.worst_case)) found.worst_case = next.worst_case;
      found.best_response = std::max(found.best_response, next.best_response);
    }
    return found;
  }

  [[nodiscard]] std::vector<CostlyPosition> costliest(std::size_t most) const {
    std::vector<CostlyPosition> found;
    std::vector<double> reach(positions_.size());
    reach.front() = 1;
    for (Row row = 0; row < positions_.size(); ++row) {
      if (reach[row] == 0 || positions_.legal(row) == 0 ||
          expectations_[row].worst_case.losses == 0)
        continue;
      if (!is_own_turn(row)) {
        pass_on_by_their_move(row, reach);
      } else if (const CostlyPosition costly = pass_on_by_own_move(row, reach); costly.cost() > 0) {
        found.push_back(costly);
      }
    }
    const auto last = found.begin() + static_cast<std::ptrdiff_t>(std::min(most, found.size()));
    std::ranges::partial_sort(found, last, {}, [](const CostlyPosition& each) {
      return std::pair(-each.cost(), each.row);
    });
    found.erase(last, found.end());
    return found;
  }

  void pass_on_by_their_move(Row row, std::vector<double>& reach) const {
    Cells worst = 0;
    for (const Cell cell : EachCell(positions_.legal(row))) {
      if (are_about_equal(expectations_[positions_.after(row, cell)].worst_case.losses,
                          expectations_[row].worst_case.losses))
        worst |= only(cell);
    }
    for (const Cell cell : EachCell(worst))
      reach[positions_.after(row, cell)] += reach[row] / count(worst);
  }

  CostlyPosition pass_on_by_own_move(Row row, std::vector<double>& reach) const {
    const std::span weights = policy_.weights(row);
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    CostlyPosition costly{.row = row, .reach = reach[row]};
    for (const Cell cell : EachCell(positions_.legal(row))) {
      reach[positions_.after(row, cell)] += reach[row] * weights[cell] / total;
      const Value value = positions_.value_of_move(row, cell);
      if (value == positions_.value(row)) {
        costly.best |= only(cell);
      } else if (value == Value::loss) {
        if (costly.blunder == 0 || weights[cell] > weights[costly.cell]) costly.cell = cell;
        costly.blunder += weights[cell] / total;
      }
    }
    return costly;
  }

  const WeightTable& policy_;
  const PositionTable& positions_;
  Mark side_;
  const std::stop_token& stop_;
  std::vector<Expectation> expectations_;
};

}  // namespace

Evaluation evaluate(const WeightTable& policy, std::size_t most_positions,
                    const std::stop_token& stop) {
  SideEvaluation as_x = SideEvaluator(policy, Mark::x, stop).run(most_positions);
  return {std::move(as_x), SideEvaluator(policy, Mark::o, stop).run(most_positions)};
}

}  // namespace noughts
