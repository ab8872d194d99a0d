#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace noughts {

/// A name as typed, in lower case and without spaces round it.
std::string normal_name(std::string_view typed);

/// "did you mean 'clever'?" when one of `known` is near enough to be meant, else a list of them
/// all.
std::string suggest(std::string_view typed, const std::vector<std::string_view>& known);

/// The `name` of each entry.
std::vector<std::string_view> names_of(const auto& entries) {
  std::vector<std::string_view> names;
  names.reserve(entries.size());
  for (const auto& entry : entries) names.emplace_back(entry.name);
  return names;
}

}  // namespace noughts
