#include "noughts/bots/source/folder_scan.hpp"

#include <algorithm>
#include <deque>

#include "noughts/base/failure.hpp"
#include "noughts/bots/source/by_products.hpp"
#include "noughts/bots/source/language.hpp"
#include "noughts/os/paths.hpp"

namespace noughts {

namespace fs = std::filesystem;

std::optional<UnreadableFolder> scan_folder(
    const fs::path& root, const std::function<ScanStep(const fs::directory_entry&)>& visit) {
  std::optional<UnreadableFolder> unreadable;
  for (std::deque folders{root}; !folders.empty(); folders.pop_front()) {
    std::vector<fs::directory_entry> entries;
    std::error_code error;
    for (fs::directory_iterator entry(folders.front(), error), end; !error && entry != end;
         entry.increment(error))
      entries.push_back(*entry);
    if (error && !unreadable) unreadable = {folders.front(), error};
    std::ranges::sort(entries);
    for (const fs::directory_entry& entry : entries) {
      const ScanStep step = visit(entry);
      if (step == ScanStep::stop) return unreadable;
      if (step == ScanStep::enter && is_own_work(entry) && entry.is_directory(error))
        folders.push_back(entry.path());
    }
  }
  return unreadable;
}

bool is_own_work(const fs::directory_entry& entry) {
  std::error_code ignored;
  return !is_made_by_a_tool(entry.path().filename().native()) && !entry.is_symlink(ignored);
}

Result<std::vector<fs::path>> function_sources_in(const fs::path& folder,
                                                  std::size_t most_entries) {
  std::vector<fs::path> files;
  const std::optional unreadable = scan_folder(folder, [&](const fs::directory_entry& entry) {
    if (most_entries-- == 0) return ScanStep::stop;
    if (function_language_of(entry.path().native()) != nullptr && is_own_work(entry) &&
        is_file(entry.path()))
      files.push_back(entry.path());
    return ScanStep::enter;
  });
  if (unreadable) return failure(cannot("read", folder, unreadable->error.value()).message);
  return files;
}

std::vector<fs::path> some_sources_in(const fs::path& place) {
  constexpr std::size_t most_entries = 1000;
  const std::vector<fs::path> none;
  if (!is_file(place)) return function_sources_in(place, most_entries).value_or(none);
  return function_language_of(place.native()) == nullptr ? none : std::vector{place};
}

}  // namespace noughts
