#include "noughts/bots/functions/submission.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>

#include "noughts/base/text.hpp"
#include "noughts/bots/functions/tokens.hpp"

namespace noughts {
namespace {

namespace fs = std::filesystem;

bool is_not_their_work(const std::string& name) {
  return name.starts_with('.') || name == "node_modules" || name == "venv" ||
         name == "site-packages" || name == "__MACOSX" || name == "__pycache__";
}

// `owner` may be empty.
bool file_defines(const fs::path& file, std::string_view owner, std::string_view function) {
  constexpr std::size_t longest_source = 1U << 20U;
  const Language* language = language_of(file.native());
  if (language == nullptr) return false;
  std::string text(longest_source, '\0');
  text.resize(std::ifstream(file, std::ios::binary).read(text.data(), longest_source).gcount());
  if (!has(text, function)) return false;
  const std::vector tokens = tokenize(text, *language);
  const auto is_owner = [&](const Token& token) { return token.is(owner); };
  if (!owner.empty() && std::ranges::none_of(tokens, is_owner)) return false;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (tokens[at].last_name() == function && is_definition(tokens, at)) return true;
  }
  return false;
}

}  // namespace

Result<std::vector<fs::path>> files_defining(const fs::path& folder, std::string_view function) {
  const std::string_view name = function.substr(function.rfind('.') + 1);
  std::string_view owner = trimmed(function.substr(0, function.size() - name.size()), ".()");
  owner.remove_prefix(owner.find_last_of(".:") + 1);
  std::vector<fs::path> files;
  std::error_code error;
  for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    // A link could lead to someone else's work.
    if (is_not_their_work(entry->path().filename()) || entry->is_symlink(error)) {
      entry.disable_recursion_pending();
    } else if (entry->is_regular_file(error) && file_defines(entry->path(), owner, name)) {
      files.push_back(entry->path());
    }
  }
  if (error) return failure(fmt::format("cannot read '{}': {}", folder.native(), error.message()));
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

}  // namespace noughts
