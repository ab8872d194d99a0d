#include "noughts/analysis/check.hpp"

#include <array>

#include "noughts/analysis/judge.hpp"

namespace noughts {

std::string_view name_of(Verdict verdict) {
  constexpr auto names =
      std::to_array<std::string_view>({"faulty", "beatable", "no-loss-found", "unbeatable"});
  return names[static_cast<std::size_t>(verdict)];
}

Result<SideCheck> check(const Policy& policy, Mark side, std::size_t position_limit) {
  return graph_of(policy, side, position_limit).map([](const GameGraph& graph) {
    return judge(graph);
  });
}

SideCheck check(const Survey& survey) { return judge(survey); }

}  // namespace noughts
