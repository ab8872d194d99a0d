#include "noughts/bots/source/classmates.hpp"

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/bots/source/language.hpp"
#include "noughts/bots/source/project.hpp"
#include "noughts/bots/source/submission.hpp"
#include "noughts/os/paths.hpp"
#include "noughts/os/places.hpp"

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

// Whether text in no language of ours, such as a backup or a notebook, holds the function.
bool holds_definition(std::string_view text, std::string_view full_name) {
  const std::string name(full_name.substr(full_name.rfind('.') + 1));
  return has_any(
      text, {"def " + name + "(", "def " + name + " ", "def self." + name, "function " + name + "(",
             "function " + name + " ", "const " + name + " =", "let " + name + " ="});
}

// What editors, compilers and downloads leave of a submission: `bob.py.bak`, `bob.pyc`, a zip.
bool is_a_copy(const fs::path& file, const std::vector<fs::path>& submissions,
               const std::set<std::string>& functions) {
  if (!is_file(file) || language_of(file.native()) != nullptr) return false;
  const std::string name = file.filename();
  const bool is_by_product =
      file.has_extension() && has(" .bak .old .orig .pyc .o .tar .tgz .7z .rar ",
                                  " " + lower_case(file.extension().native()) + " ");
  const std::string text = start_of_file(file, 1U << 20U);
  const auto is_copied = [&](const fs::path& submission) {
    const std::string own = submission.filename();
    if (file == submission || !submission.has_extension()) return false;
    // A zip has the names of its files in the clear.
    return name.starts_with(own + ".") || trimmed(name, "#~") == own ||
           name == submission.stem().native() + ".tar.gz" ||
           (is_by_product && file.stem() == submission.stem()) ||
           (text.starts_with("PK") && has(text, own));
  };
  return std::ranges::any_of(submissions, is_copied) ||
         std::ranges::any_of(functions, [&](const std::string& function) {
           return holds_definition(text, function);
         });
}

// Those in the folders of the submissions themselves are their owners' business.
std::vector<fs::path> copies_in(const fs::path& folder, const std::vector<fs::path>& submissions,
                                const std::set<std::string>& functions) {
  constexpr int most_entries_below = 1000;
  std::vector<fs::path> found;
  if (is_shared_place(folder)) return found;
  int seen_below = 0;
  std::error_code error;
  for (fs::recursive_directory_iterator
           entry(folder, fs::directory_options::skip_permission_denied, error),
       end;
       !error && entry != end; entry.increment(error)) {
    const fs::path& place = entry->path();
    if (entry.depth() > 0 && ++seen_below > most_entries_below) entry.disable_recursion_pending();
    if (is_not_their_work(place.filename()) || std::ranges::count(submissions, place) > 0) {
      entry.disable_recursion_pending();
    } else if ((entry.depth() == 0 || seen_below <= most_entries_below) &&
               is_a_copy(place, submissions, functions)) {
      found.push_back(place);
    }
  }
  return found;
}

fs::path common_folder(const std::vector<fs::path>& files) {
  fs::path folder = files.front().parent_path();
  for (const fs::path& file : files) {
    while (!is_within(file, folder)) folder = folder.parent_path();
  }
  return folder;
}

// The folders in which the files of different students may lie side by side.
std::set<fs::path> class_folders(const std::vector<fs::path>& named, bool is_a_class) {
  std::set folders{common_folder(named)};
  for (const fs::path& file : named) {
    const bool has_neighbour = std::ranges::any_of(named, [&](const fs::path& other) {
      return other != file && other.parent_path() == file.parent_path();
    });
    // In `ann/bot.py bob/bot.py`, each folder is one student's.
    const bool has_namesake = std::ranges::count(named, file.filename(), &fs::path::filename) > 1;
    if (has_neighbour || (is_a_class && !has_namesake)) folders.insert(file.parent_path());
  }
  if (!is_a_class) return folders;
  // A file in a Python package is given all of the package, from its top.
  const auto is_package = [](const fs::path& folder) { return is_file(folder / "__init__.py"); };
  for (fs::path folder : std::set(folders)) {
    while (folder.has_relative_path() && is_package(folder) && is_package(folder.parent_path()))
      folders.insert(folder = folder.parent_path());
  }
  return folders;
}

}  // namespace

std::vector<fs::path> submissions_among(const std::vector<fs::path>& named,
                                        std::set<std::string> functions, bool is_a_class) {
  if (named.empty()) return {};
  const bool are_programs = functions.empty();
  // A file without a game loop is played by its move function.
  for (const fs::path& file : are_programs ? named : std::vector<fs::path>{}) {
    const std::vector likeliest = move_functions_in(file);
    if (!likeliest.empty()) functions.insert(likeliest.front().second);
  }
  std::vector<fs::path> found;
  const auto add = [&](const std::vector<fs::path>& more) {
    found.insert(found.end(), more.begin(), more.end());
  };
  const std::set folders = class_folders(named, is_a_class);
  for (const fs::path& folder : folders) {
    if (are_programs) add(games_in(folder, named));
    add(definers_in(folder, functions));
  }
  std::vector submissions = found;
  submissions.insert(submissions.end(), named.begin(), named.end());
  for (const fs::path& folder : folders) add(copies_in(folder, submissions, functions));
  return found;
}

std::map<std::string, std::string> links_to_classmates(const std::vector<std::string>& names) {
  if (names.size() < 2) return {};
  std::vector<fs::path> typed;
  typed.reserve(names.size());
  for (const std::string& name : names)
    typed.push_back((real_path(".") / name / "").lexically_normal().parent_path());
  // The way to the class as a whole may have links of the teacher's.
  const fs::path folder = common_folder(typed);
  std::vector<fs::path> real;
  std::vector<bool> is_link;
  for (const fs::path& place : typed) {
    real.push_back(real_path(place));
    is_link.push_back(real.back() != real_path(folder) / place.lexically_relative(folder));
  }
  std::map<std::string, std::string> links;
  for (std::size_t link = 0; link < names.size(); ++link) {
    for (std::size_t owner = 0; is_link[link] && owner < names.size(); ++owner) {
      if (!is_link[owner] && is_within(real[link], real[owner])) links[names[link]] = names[owner];
    }
  }
  return links;
}

}  // namespace noughts
