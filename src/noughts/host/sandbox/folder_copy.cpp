#include "noughts/host/sandbox/folder_copy.hpp"

#include <algorithm>
#include <deque>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/source/by_products.hpp"
#include "noughts/os/paths.hpp"
#include "noughts/os/places.hpp"

namespace noughts {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t most_bytes_in_copy = 32U << 20U;
// A folder is copied only while the copy then has no more entries than this.
constexpr std::size_t entries_for_folders = 300;
// Single files have a much higher limit, since each one that is not copied needs a mount of its
// own.
constexpr std::size_t most_entries_in_copy = 5000;
constexpr std::size_t most_read_only = 200;

bool is_program_file(const fs::path& path) {
  return path.has_extension() && has(" .py .js .mjs .cjs .ts .mts .cts .rb .sh .class .jar ",
                                     " " + path.extension().native() + " ");
}

class CopyChooser {
 public:
  CopyChooser(const fs::path& main_file, const std::set<fs::path>& hidden)
      : main_file_(main_file), hidden_(hidden) {}

  // Walks the folders breadth first, and then copies the smallest files first.
  FolderCopy choose(const std::vector<fs::path>& places) {
    for (const fs::path& place : places) take(fs::directory_entry(place, error_));
    for (; !folders_.empty(); folders_.pop_front()) {
      const fs::path& folder = folders_.front();
      is_within(main_file_, folder) || fits(folder) ? open(folder) : show(folder);
    }
    std::ranges::sort(files_);
    std::uintmax_t bytes = 0;
    for (const auto& [size, file] : files_) {
      bytes += size;
      const bool has_room =
          bytes <= most_bytes_in_copy && copy_.copied.size() < most_entries_in_copy;
      has_room ? copy_.copied.push_back(file) : show(file);
    }
    return copy_;
  }

 private:
  void take(const fs::directory_entry& entry) {
    const fs::path& path = entry.path();
    if (path == main_file_ || hidden_.contains(path)) return;
    if (entry.is_symlink(error_)) {
      copy_.copied.push_back(path);
      // Only a link to node_modules is followed. Any other could lead to someone else's work.
      if (path.filename() == "node_modules" && real_path(path).filename() == "node_modules")
        show(real_path(path));
    } else if (entry.is_regular_file(error_)) {
      files_.emplace_back(entry.file_size(error_), path);
    } else if (path.filename() == "node_modules" && !is_within(main_file_, path)) {
      show(path);
    } else if (entry.is_directory(error_)) {
      folders_.push_back(path);
    }
  }

  void open(const fs::path& folder) {
    const bool is_shared = is_shared_place(folder);
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path& path = entry->path();
      if (is_within(main_file_, path) ||
          (!is_hidden_or_cache(path.filename().native()) && (!is_shared || is_program_file(path))))
        take(*entry);
    }
    if (error && is_within(main_file_, folder))
      refuse(cannot("read", folder, error.value()).message);
    const auto first_after = hidden_.lower_bound(folder);
    if (!is_shared && (first_after == hidden_.end() || !is_within(*first_after, folder)))
      copy_.copied.push_back(folder);
  }

  void show(const fs::path& path) {
    if (copy_.read_only.size() < most_read_only) copy_.read_only.push_back(path);
  }

  // Whether all of `folder` can be copied within `entries_for_folders`.
  [[nodiscard]] bool fits(const fs::path& folder) const {
    std::size_t entries = copy_.copied.size() + files_.size();
    std::error_code error;
    for (fs::recursive_directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      if (is_hidden_or_cache(entry->path().filename().native()) ||
          entry->path().filename() == "node_modules")
        entry.disable_recursion_pending();
      if (++entries > entries_for_folders) return false;
    }
    return true;
  }

  const fs::path& main_file_;
  const std::set<fs::path>& hidden_;
  FolderCopy copy_;
  // The folders that are still to be opened, nearest first.
  std::deque<fs::path> folders_;
  std::vector<std::pair<std::uintmax_t, fs::path>> files_;
  // Never read: an entry that cannot be examined is simply left out.
  std::error_code error_;
};

}  // namespace

FolderCopy choose_copy(const std::vector<fs::path>& places, const fs::path& main_file,
                       const std::set<fs::path>& hidden) {
  return CopyChooser(main_file, hidden).choose(places);
}

}  // namespace noughts
