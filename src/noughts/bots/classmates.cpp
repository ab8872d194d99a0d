#include "noughts/bots/classmates.hpp"

#include <algorithm>

#include "noughts/base/paths.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/console/build/project.hpp"
#include "noughts/bots/functions/submission.hpp"
#include "noughts/bots/process/sandbox.hpp"

namespace noughts {
namespace {

namespace fs = std::filesystem;

// A module that only asks for input may be a part that several programs share.
bool is_a_whole_game(const fs::path& root, const console::ProjectFile& file) {
  if (file.path.extension() == ".html") return true;
  const bool is_script = file.tongue >= console::Tongue::python;
  return file.has_main() && (file.reads_input() || file.opens_a_window()) &&
         (!is_script || has_any(file.code, {"__main__", "__FILE__ ==", "require.main"}) ||
          !move_functions_in(root / file.path).empty());
}

std::vector<fs::path> games_in(const fs::path& folder, const std::vector<fs::path>& named) {
  std::vector<fs::path> found;
  const console::Project project(folder, {});
  for (const console::ProjectFile& file : project.files()) {
    if (std::ranges::count(named, file.path.extension(), &fs::path::extension) > 0 &&
        is_a_whole_game(folder, file))
      found.push_back(folder / *file.path.begin());
  }
  return found;
}

std::vector<fs::path> definers_in(const fs::path& folder, const std::set<std::string>& functions) {
  const auto is_definer = [&](const fs::path& file) {
    return std::ranges::any_of(
        functions, [&](const std::string& function) { return defines_function(file, function); });
  };
  const bool is_shared = is_shared_place(folder);
  std::vector<fs::path> found;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
       entry.increment(error)) {
    const fs::path& place = entry->path();
    if (!is_not_their_work(place.filename()) && (!is_shared || is_file(place)) &&
        std::ranges::any_of(some_sources_in(place), is_definer))
      found.push_back(place);
  }
  return found;
}

}  // namespace

std::vector<fs::path> submissions_among(const std::vector<fs::path>& named,
                                        const std::set<std::string>& functions) {
  if (named.empty()) return {};
  fs::path folder = named.front().parent_path();
  for (const fs::path& file : named) {
    while (!is_within(file, folder)) folder = folder.parent_path();
  }
  if (!functions.empty()) return definers_in(folder, functions);
  // A file without a game loop is played by its move function.
  std::set<std::string> move_functions;
  for (const fs::path& file : named) {
    const std::vector likeliest = move_functions_in(file);
    if (!likeliest.empty()) move_functions.insert(likeliest.front().second);
  }
  std::vector found = games_in(folder, named);
  std::ranges::copy(definers_in(folder, move_functions), std::back_inserter(found));
  return found;
}

}  // namespace noughts
