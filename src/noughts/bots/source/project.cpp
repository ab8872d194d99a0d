#include "noughts/bots/source/project.hpp"

#include <algorithm>
#include <array>
#include <deque>
#include <tuple>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/source/code_search.hpp"
#include "noughts/os/paths.hpp"
#include "noughts/os/places.hpp"

namespace noughts::console {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_file = 8U << 20U;
constexpr std::uintmax_t most_bytes_copied = 40U << 20U;
constexpr std::size_t most_files = 1000;
constexpr std::size_t longest_source = 1U << 20U;

Tongue tongue_of(const fs::path& file) {
  using enum Tongue;
  constexpr auto by_extension =
      std::to_array<std::pair<std::string_view, Tongue>>({{" .c ", c},
                                                          {" .cpp .cc .cxx .c++ ", cpp},
                                                          {" .h .hpp .hh .hxx ", header},
                                                          {" .java ", java},
                                                          {" .py .pyw ", python},
                                                          {" .js .mjs .cjs ", javascript},
                                                          {" .ts .mts .cts ", typescript},
                                                          {" .rb ", ruby}});
  for (const auto& [extensions, tongue] : by_extension) {
    if (file.has_extension() && has(extensions, " " + lower_case(file.extension().native()) + " "))
      return tongue;
  }
  const std::string start = file.has_extension() ? "" : start_of_file(file, 100);
  const std::string_view first_line = start.starts_with("#!") ? split(start, '\n').front() : "";
  for (const auto& [interpreter, tongue] :
       {std::pair{"python", python}, {"ruby", ruby}, {"node", javascript}}) {
    if (has(first_line, interpreter)) return tongue;
  }
  return none;
}

// Only those that begin a line, since any other might be in a string.
std::string without_comments(std::string_view text, Tongue tongue) {
  const bool by_hashes = tongue == Tongue::python || tongue == Tongue::ruby;
  std::string code;
  bool is_in_block = false;
  for (std::string_view line : split(text, '\n')) {
    is_in_block = is_in_block || (!by_hashes && trimmed(line).starts_with("/*"));
    if (is_in_block) {
      is_in_block = !has(line, "*/");
      line = is_in_block ? "" : line.substr(line.find("*/") + 2);
    }
    if (!trimmed(line).starts_with(by_hashes ? "#" : "//")) code.append(line) += '\n';
  }
  return code;
}

bool is_part_of_a_program(const fs::path& file) {
  return tongue_of(file) != Tongue::none || file.extension() == ".class";
}

std::vector<fs::directory_entry> listing_of(const fs::path& folder, bool is_needed) {
  std::error_code error;
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder, error), {});
  if (error && is_needed) refuse(cannot("read", folder, error.value()).message);
  std::ranges::sort(entries);
  return entries;
}

bool is_by_product(const fs::path& file) {
  const std::string place = "/" + lower_case(file.native());
  return has_any(place, {"/test", "_test.", ".test.", "test.java", "/spec/", ".spec.", "/setup.py",
                         ".config.", ".d.ts", "/cmakefiles/", "/__init__.py", "bench"});
}

}  // namespace

fs::path root_around(const fs::path& file) {
  fs::path root = file.parent_path();
  if (file.extension() == ".java") {
    const std::string code = start_of_file(file, 4096);
    for (fs::path above = root; above.has_relative_path(); above = above.parent_path()) {
      const std::string package = replace_all(root.lexically_relative(above).native(), "/", ".");
      if (has(code, "package " + package + ";")) return above;
    }
  }
  while (is_file(root / "__init__.py") && root.has_relative_path()) root = root.parent_path();
  const bool is_inner = has(" bin src lib ", " " + root.filename().native() + " ");
  return is_inner && !is_shared_place(root.parent_path()) && !is_in_system(root)
             ? root.parent_path()
             : root;
}

bool ProjectFile::has_main() const {
  if (tongue == Tongue::java) return has(code, "void main");
  if (tongue == Tongue::c || tongue == Tongue::cpp) return calls(code, "main");
  return tongue != Tongue::none && tongue != Tongue::header;
}

bool ProjectFile::reads_input() const {
  return calls(code, "input") || calls(code, "raw_input") || !uses_of("gets", code).empty() ||
         has_any(code, {"scanf", "cin", "getch", "stdin", "STDIN", "System.in", "System.console",
                        "readline", "readln", "prompt", "inquirer", "curses", "read("});
}

std::string_view ProjectFile::toolkit() const {
  for (const auto& [sign, name] : {std::pair{"import pygame", "pygame"},
                                   {"from pygame", "pygame"},
                                   {"PyQt", "Qt"},
                                   {"PySide", "Qt"},
                                   {"kivy", "Kivy"},
                                   {"javax.swing", "Swing"},
                                   {"javafx", "JavaFX"},
                                   {"SFML/Graphics", "SFML"},
                                   {"SDL.h", "SDL"},
                                   {"raylib.h", "raylib"},
                                   {"<graphics.h", "BGI"},
                                   {"glut.h", "GLUT"}}) {
    if (has(code, sign)) return name;
  }
  return "";
}

bool ProjectFile::opens_a_window() const {
  return !toolkit().empty() ||
         has_any(code, {"tkinter", "Tkinter", "import turtle", "flask", "streamlit", "document.",
                        "from 'react", "from \"react"});
}

// Nearest first, so that what is left out of a large folder is what lies deep in it.
Project::Project(fs::path root, const std::vector<fs::path>& hidden, const fs::path& wanted)
    : root_(std::move(root)) {
  if (!wanted.empty()) take(wanted);
  const bool is_shared = is_shared_place(root_);
  std::uintmax_t bytes = 0;
  for (std::deque folders{root_}; !folders.empty() && files_.size() < most_files;
       folders.pop_front()) {
    std::error_code error;
    for (const fs::directory_entry& entry : listing_of(folders.front(), folders.front() == root_)) {
      const std::string name = entry.path().filename();
      if (name == "node_modules") libraries_.push_back(entry.path().lexically_relative(root_));
      // A link could lead to someone else's work.
      if (is_not_their_work(name) || entry.is_symlink(error) || entry.path() == wanted ||
          std::ranges::count(hidden, entry.path()) > 0) {
        continue;
      }
      if (entry.is_directory(error) && !is_shared) folders.push_back(entry.path());
      const std::uintmax_t size = entry.file_size(error);
      const bool fits =
          size <= std::min(largest_file, most_bytes_copied - bytes) && files_.size() < most_files;
      if (!fits || (is_shared && !is_part_of_a_program(entry.path()))) continue;
      bytes += size;
      take(entry.path());
    }
  }
}

void Project::take(const fs::path& file) {
  ProjectFile& taken = files_.emplace_back(file.lexically_relative(root_), tongue_of(file));
  if (taken.tongue != Tongue::none)
    taken.code = without_comments(start_of_file(file, longest_source), taken.tongue);
}

const ProjectFile* Project::find(const fs::path& path) const {
  const auto found = std::ranges::find(files_, path, &ProjectFile::path);
  return found == files_.end() ? nullptr : &*found;
}

ProjectFiles Project::kin_of(const ProjectFile& entry) const {
  ProjectFiles kin;
  for (const ProjectFile& file : files_) {
    if (&file == &entry ||
        (family_of(file.tongue) == family_of(entry.tongue) && !is_by_product(file.path)))
      kin.push_back(&file);
  }
  return kin;
}

ProjectFiles Project::used_by(const ProjectFile& entry) const {
  const bool is_compiled = family_of(entry.tongue) == Tongue::c || entry.tongue == Tongue::java;
  ProjectFiles unused = kin_of(entry);
  std::erase_if(unused, [&](const ProjectFile* file) {
    return file == &entry || (is_compiled && file->has_main());
  });
  ProjectFiles used{&entry};
  for (std::size_t next = 0; next < used.size(); ++next) {
    const std::string code = lower_case(used[next]->code);
    std::erase_if(unused, [&](const ProjectFile* file) {
      const bool is_index = file->path.stem() == "index";
      const std::string name =
          lower_case((is_index ? file->path.parent_path() : file->path).stem().native());
      if (name.empty() || uses_of(name, code).empty()) return false;
      used.push_back(file);
      return true;
    });
  }
  return used;
}

ProjectFiles Project::entries() const {
  const ProjectFile* manifest = find("package.json");
  const std::string listed =
      manifest == nullptr ? "" : start_of_file(root_ / manifest->path, longest_source);
  std::vector<std::pair<int, const ProjectFile*>> scored;
  for (const ProjectFile& file : files_) {
    if (!file.has_main() || is_by_product(file.path) || file.opens_a_window()) continue;
    const ProjectFiles used = used_by(file);
    const auto reads = [](const ProjectFile* source) { return source->reads_input(); };
    const bool is_script = file.tongue >= Tongue::python;
    if (is_script && std::ranges::none_of(kin_of(file), reads)) continue;
    const std::string stem = lower_case(file.path.stem().native());
    const std::string place = "/" + file.path.native();
    const int score =
        (has(" main __main__ index app run play start cli menu ", " " + stem + " ") ||
                 has(place, "/bin/")
             ? 6
             : 0) +
        (has_any(file.code, {"__main__", "__FILE__ ==", "require.main"}) ? 4 : 0) +
        (has_any(stem, {"tic", "game"}) ? 2 : 0) + (has(listed, file.path.native()) ? 8 : 0) +
        (std::ranges::any_of(used, reads) ? 10 : 0) +
        (has_any(place, {"/dist/", "/build/", "/old"}) ? -9 : 0) +
        std::min<int>(std::ssize(used), 4) - (3 * static_cast<int>(std::ranges::count(place, '/')));
    scored.emplace_back(-score, &file);
  }
  std::ranges::sort(scored);
  ProjectFiles found;
  for (const auto& [score, file] : scored) found.push_back(file);
  return found;
}

}  // namespace noughts::console
