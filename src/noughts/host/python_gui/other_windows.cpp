#include "noughts/host/python_gui/other_windows.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "noughts/bots/source/entry_points.hpp"
#include "noughts/bots/source/project.hpp"
#include "noughts/os/paths.hpp"

namespace noughts {

WholeBot refuse_other_windows(std::string_view name, const BotOptions& options) {
  const std::filesystem::path path = real_path(name);
  const bool is_one_file = is_file(path);
  const Project project(is_one_file ? root_around(path) : path, hidden_from(path, options),
                        is_one_file ? path : "");
  ProjectFiles files;
  for (const ProjectFile& file : project.files()) files.push_back(&file);
  if (is_one_file) files = project.used_by(*files.front());
  const auto windowed =
      std::ranges::find_if(files, [](const auto* file) { return !file->toolkit().empty(); });
  if (windowed == files.end()) return {};
  std::vector<std::string> functions;
  for (const ProjectFile* file : files) {
    const std::filesystem::path from =
        is_one_file ? std::filesystem::path(name).parent_path() : name;
    const std::filesystem::path place =
        (from / (project.root() / file->path).lexically_relative(real_path(from)))
            .lexically_normal();
    for (const auto& [source, function] : move_functions_in(place))
      functions.push_back(fmt::format("{}:{}", source.native(), function));
  }
  functions.resize(std::min<std::size_t>(functions.size(), 4));
  refuse(fmt::format(
      "its window is made with {}, and only tkinter's can be played; {}", (*windowed)->toolkit(),
      functions.empty()
          ? "have its computer player speak the line protocol, and check that with exec:COMMAND"
          : fmt::format("check one of its functions instead: {}", fmt::join(functions, ", "))));
}

}  // namespace noughts
