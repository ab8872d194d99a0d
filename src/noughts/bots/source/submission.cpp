#include "noughts/bots/source/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <tuple>

#include "noughts/base/text.hpp"
#include "noughts/bots/source/tokens.hpp"
#include "noughts/os/paths.hpp"

namespace noughts {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t longest_source = 1U << 20U;

// At any depth.
Result<std::vector<fs::path>> sources_in(const fs::path& folder,
                                         std::size_t most_entries = SIZE_MAX) {
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end && most_entries-- > 0; entry.increment(error)) {
    // A link could lead to someone else's work.
    if (is_not_their_work(entry->path().filename()) || entry->is_symlink(error)) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(error) && language_of(entry->path().native()) != nullptr) {
      files.push_back(entry->path());
    }
  }
  if (error) return failure(fmt::format("cannot read '{}': {}", folder.native(), error.message()));
  return files;
}

// 0 for a name that is not of a computer's choice of move.
int likeness_to_a_move_function(std::string_view name) {
  const std::string plain = replace_all(lower_case(name), "_", "");
  const auto names = [&](std::string_view parts) {
    return std::ranges::any_of(split_words(parts),
                               [&](std::string_view part) { return has(plain, part); });
  };
  if (names("random easy human user valid legal possible available moves undo print test score "
            "value"))
    return 0;
  const bool is_of_moving = names("move choose choice pick select decide reply spot");
  if (is_of_moving && names("best optimal")) return 5;
  if ((is_of_moving || names("play turn")) &&
      (names("comp bot cpu") || plain.starts_with("ai") || names("getai")))
    return 4;
  if (is_of_moving && !names("make apply place player")) return 3;
  if (has(" agent bot ai strategy ", " " + plain + " ")) return 2;
  return names("minimax minmax negamax alphabeta") ? 1 : 0;
}

}  // namespace

std::vector<fs::path> some_sources_in(const fs::path& place) {
  constexpr std::size_t most_entries = 1000;
  if (!is_file(place)) return sources_in(place, most_entries).value_or(std::vector<fs::path>{});
  return language_of(place.native()) == nullptr ? std::vector<fs::path>{} : std::vector{place};
}

bool defines_function(const fs::path& file, std::string_view full_name) {
  const std::string_view function = full_name.substr(full_name.rfind('.') + 1);
  std::string_view owner = trimmed(full_name.substr(0, full_name.size() - function.size()), ".()");
  owner.remove_prefix(owner.find_last_of(".:") + 1);
  const Language* language = language_of(file.native());
  const std::string text = start_of_file(file, longest_source);
  if (language == nullptr || !has(text, function)) return false;
  const std::vector tokens = tokenize(text, *language);
  const auto is_owner = [&](const SourceToken& token) { return token.is(owner); };
  if (!owner.empty() && std::ranges::none_of(tokens, is_owner)) return false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].last_name() == function && is_definition(tokens, at)) return true;
  }
  return false;
}

Result<std::vector<fs::path>> files_defining(const fs::path& folder, std::string_view function) {
  const std::string_view name = function.substr(function.rfind('.') + 1);
  Result<std::vector<fs::path>> sources = sources_in(folder);
  if (!sources) return sources;
  std::vector files = std::move(*sources);
  std::erase_if(files, [&](const fs::path& file) { return !defines_function(file, function); });
  if (files.empty()) {
    return failure(
        fmt::format("no Python, JavaScript, TypeScript or Ruby file in it defines {}", function));
  }
  const auto unlikeliness = [&](const fs::path& file) {
    const std::string place = "/" + lower_case(file.lexically_relative(folder).native());
    const bool is_by_product = has(place, "/dist/") || has(place, "/build/") ||
                               has(place, ".min.") || has(lower_case(file.stem().native()), "test");
    return std::pair(is_by_product, std::distance(file.begin(), file.end()));
  };
  std::ranges::sort(files, {},
                    [&](const fs::path& file) { return std::pair(unlikeliness(file), file); });
  if (files.size() > 1 && unlikeliness(files[0]) == unlikeliness(files[1])) {
    return failure(fmt::format("both '{}' and '{}' define {}; name the file that is meant",
                               files[0].native(), files[1].native(), name));
  }
  return files;
}

std::vector<std::pair<fs::path, std::string>> move_functions_in(const fs::path& place) {
  constexpr std::size_t most_functions = 4;
  std::set<std::tuple<int, fs::path, std::string>> ranked;
  for (const fs::path& file :
       is_file(place) ? std::vector{place} : sources_in(place).value_or(std::vector<fs::path>{})) {
    const Language* language = language_of(file.native());
    if (language == nullptr || (file != place && has(lower_case(file.stem().native()), "test")))
      continue;
    const std::vector tokens = tokenize(start_of_file(file, longest_source), *language);
    for (std::size_t at = 0; at < tokens.size(); ++at) {
      const int likeness = tokens[at].kind == SourceToken::Kind::name
                               ? likeness_to_a_move_function(tokens[at].last_name())
                               : 0;
      if (likeness > 0 && is_definition(tokens, at))
        ranked.emplace(-likeness, file, tokens[at].last_name());
    }
  }
  std::vector<std::pair<fs::path, std::string>> functions;
  for (const auto& [unlikeness, file, name] : ranked) {
    if (functions.size() < most_functions) functions.emplace_back(file, name);
  }
  return functions;
}

}  // namespace noughts
