#include "noughts/base/spelling.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <numeric>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

// Insertions, deletions, replacements and swaps of neighbours.
std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), 0);
  std::vector<std::size_t> above = row;
  for (std::size_t i = 1; i <= from.size(); ++i) {
    const std::vector<std::size_t> two_above = above;
    above = row;
    row[0] = i;
    for (std::size_t j = 1; j <= to.size(); ++j) {
      const std::size_t replace = above[j - 1] + (from[i - 1] == to[j - 1] ? 0 : 1);
      row[j] = std::min({above[j] + 1, row[j - 1] + 1, replace});
      if (i > 1 && j > 1 && from[i - 1] == to[j - 2] && from[i - 2] == to[j - 1]) {
        row[j] = std::min(row[j], two_above[j - 2] + 1);
      }
    }
  }
  return row.back();
}

}  // namespace

std::string normal_name(std::string_view typed) { return lower_case(trimmed(typed, " ")); }

std::string suggest(std::string_view typed, const std::vector<std::string_view>& known) {
  const auto distance = [&](std::string_view name) { return edit_distance(typed, name); };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (nearest != known.end() && 2 * distance(*nearest) <= std::max(typed.size(), nearest->size())) {
    return fmt::format("did you mean '{}'?", *nearest);
  }
  return fmt::format("choose from {}", fmt::join(known, ", "));
}

}  // namespace noughts
