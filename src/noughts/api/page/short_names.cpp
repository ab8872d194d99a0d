#include "noughts/api/page/short_names.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>
#include <span>

#include "noughts/base/text.hpp"
#include "noughts/bots/command_words.hpp"
#include "noughts/bots/function/function_bot.hpp"
#include "noughts/os/paths.hpp"

namespace noughts::api {
namespace {

// The last part of `path`, after the folder that is `height` levels above it. For `a/b/c/bot.py`,
// heights 0, 1 and 2 give `bot.py`, `c/bot.py` and `b/…/bot.py`.
std::string end_of_path(std::string_view path, std::size_t height) {
  std::vector parts = split(path, '/');
  std::erase_if(parts, [](std::string_view part) { return part.empty() || part == "."; });
  if (parts.empty()) return std::string(path);
  height = std::min(height, parts.size() - 1);
  if (height == 0) return std::string(parts.back());
  return fmt::format("{}/{}{}", parts[parts.size() - 1 - height], height > 1 ? "…/" : "",
                     parts.back());
}

std::string with_short_paths(const Entrant& entrant, std::size_t height) {
  const std::string& name = entrant.name;
  if (!entrant.is_outside) return name;
  const std::string file(file_of_function(name));
  if (std::error_code ignored; std::filesystem::exists(file, ignored)) {
    const bool is_nameless = consists_of(file, "./");
    return end_of_path(is_nameless ? real_path(file).string() : file, height) +
           name.substr(file.size());
  }
  Result<std::vector<std::string>> words = command_words(name.substr(name.find(':') + 1));
  if (!words) return name;
  for (std::string& word : *words) word = end_of_path(word, height);
  return fmt::format("{}", fmt::join(*words, " "));
}

// Cuts the middle out of a long name. Both ends stay, since similar names mostly differ at one of
// them.
std::string with_short_middle(const std::string& name) {
  constexpr std::size_t kept = 24;
  const std::vector characters = split_characters(name);
  if (characters.size() <= 2 * kept) return name;
  const std::span all(characters);
  return fmt::format("{}…{}", fmt::join(all.first(kept), ""), fmt::join(all.last(kept - 1), ""));
}

std::string name_at_height(const Entrant& entrant, std::size_t height) {
  return with_short_middle(printable(with_short_paths(entrant, height)));
}

// Tries each height in turn, and takes the first name that the fewest other players share.
std::string most_distinct_name(const Entrant& entrant, const std::vector<Entrant>& all) {
  std::string best;
  std::ptrdiff_t fewest = std::ssize(all) + 1;
  const std::size_t folders = std::ranges::count(entrant.name, '/');
  for (std::size_t height = 0; height <= folders && fewest > 1; ++height) {
    const std::string name = name_at_height(entrant, height);
    const auto sharing = std::ranges::count_if(
        all, [&](const Entrant& other) { return name_at_height(other, height) == name; });
    if (sharing >= fewest) continue;
    fewest = sharing;
    best = name;
  }
  return best;
}

}  // namespace

std::vector<std::string> short_names(const std::vector<Entrant>& entrants) {
  std::set<std::string> full_names;
  for (const Entrant& entrant : entrants) full_names.insert(printable(entrant.name));
  std::vector<std::string> names;
  for (const Entrant& entrant : entrants) {
    const auto is_taken = [&](const std::string& name) {
      return std::ranges::count(names, name) > 0 ||
             (full_names.contains(name) && name != printable(entrant.name));
    };
    const std::string wanted = most_distinct_name(entrant, entrants);
    std::string name = wanted;
    for (int number = 2; is_taken(name); ++number) name = fmt::format("{} ({})", wanted, number);
    names.push_back(name);
  }
  return names;
}

}  // namespace noughts::api
