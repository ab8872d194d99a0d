#include "noughts/bots/screens/window/window_bot.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/paths.hpp"
#include "noughts/base/sorting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/console/build/recipes.hpp"
#include "noughts/bots/screens/setups.hpp"
#include "noughts/bots/screens/window/window.hpp"

namespace noughts {

extern const std::string_view python_chance_watcher;
// The files in noughts_tk/.
extern const std::string_view tk_agent_init;
extern const std::string_view tk_agent_server;
extern const std::string_view tk_agent_chance;
extern const std::string_view tk_agent_clock;
extern const std::string_view tk_agent_dialogs;
extern const std::string_view tk_agent_display;
extern const std::string_view tk_agent_hand;
extern const std::string_view tk_agent_relay;
extern const std::string_view tk_agent_run;
extern const std::string_view tk_agent_sight;
extern const std::string_view tk_agent_snapshots;
extern const std::string_view tk_agent_stand_ins;
extern const std::string_view tk_agent_survey;
extern const std::string_view tk_agent_widgets;

namespace screens {
namespace {

using console::ProjectFile;

constexpr std::size_t most_window_entries = 3;

bool uses_tk(const ProjectFile* file) {
  return file->tongue == console::Tongue::python &&
         has_any(file->code, {"tkinter", "Tkinter", "turtle"});
}

// Those that no other file imports, the likeliest first.
console::ProjectFiles window_entries(const console::Project& project) {
  console::ProjectFiles entries;
  for (const ProjectFile& file : project.files()) {
    const bool is_a_by_product =
        has_any(lower_case(file.path.filename().native()), {"test", "setup", "__init__"});
    if (file.tongue == console::Tongue::python && !is_a_by_product &&
        std::ranges::any_of(project.used_by(file), uses_tk))
      entries.push_back(&file);
  }
  sort_by(entries, [&](const ProjectFile* file) {
    const std::string import = "import " + file->path.stem().native();
    const bool is_imported = std::ranges::any_of(entries, [&](const ProjectFile* other) {
      return other != file && has_any(other->code, {import, "from " + file->path.stem().native()});
    });
    const std::string stem = lower_case(file->path.stem().native());
    return std::tuple(!has_any(stem, {"main", "app", "run"}), is_imported,
                      !has_any(file->code, {"mainloop", "__main__"}),
                      !has_any(lower_case(file->code), {"minimax", "comput"}));
  });
  entries.resize(std::min(entries.size(), most_window_entries));
  return entries;
}

void add_agent(const console::Workshop& workshop) {
  for (const auto& [name, source] : {std::pair{"__init__", tk_agent_init},
                                     {"server", tk_agent_server},
                                     {"chance", tk_agent_chance},
                                     {"watcher", python_chance_watcher},
                                     {"clock", tk_agent_clock},
                                     {"dialogs", tk_agent_dialogs},
                                     {"display", tk_agent_display},
                                     {"hand", tk_agent_hand},
                                     {"run", tk_agent_run},
                                     {"sight", tk_agent_sight},
                                     {"stand_ins", tk_agent_stand_ins},
                                     {"relay", tk_agent_relay},
                                     {"snapshots", tk_agent_snapshots},
                                     {"survey", tk_agent_survey},
                                     {"widgets", tk_agent_widgets}}) {
    workshop.write(fmt::format(".agent/noughts_tk/{}.py", name), source);
  }
  workshop.write(".agent/__main__.py", "from noughts_tk.server import main\nmain()\n");
}

WholeBot learn_window(const console::Project& project, const ProjectFile& entry,
                      const BotOptions& options, const Allowance& allowance) {
  require_a_place_to_play(options);
  const std::string xvfb = real_path(console::required_tool("Xvfb", "xvfb"));
  const auto workshop = std::make_shared<console::Workshop>(
      project, !options.no_sandbox, hidden_from(project.root(), options), allowance);
  const console::Recipe recipe =
      console::build_script({project, entry, *workshop}).value_or(console::Recipe{});
  add_agent(*workshop);
  const console::ProjectFiles used = project.used_by(entry);
  std::string code;
  for (const ProjectFile* file : used) code += file->code;
  Result<WholeProgram> program =
      failure("it needs Python 3.10 or later with tkinter; install the package python3-tk");
  for (const console::Words& command : {recipe.command, recipe.second_command}) {
    if (command.empty() ||
        !workshop
             ->run({command[0], "-c", "import sys, tkinter; assert sys.hexversion > 0x30a0000"},
                   recipe.runtime)
             .worked)
      continue;
    const AgentMaker make = [=](const Allowance& time) {
      const std::string scratch = workshop->new_scratch();
      // As a folder and not a module, so that nothing is imported from the current folder.
      console::Words words{command[0], workshop->copy() / ".agent",
                           xvfb,       workshop->copy(),
                           scratch,    recipe.folder.empty() ? "." : recipe.folder};
      words.insert(words.end(), command.begin() + 1, command.end());
      Launch launch = workshop->launch_for(recipe, scratch, words);
      launch.private_channel = true;
      return std::make_unique<Window>(workshop, launch, code, time);
    };
    program = attempt([&] { return learn_setups(make, code, options, allowance); });
    if (program || !has(program.error().message, "ModuleNotFoundError")) break;
  }
  return {require(std::move(program)), {}};
}

}  // namespace
}  // namespace screens

WholeBot window_bot(std::string_view name, const BotOptions& options, const Allowance& allowance) {
  const std::filesystem::path path = real_path(name);
  if (is_file(path) && !has(" .py .pyw ", " " + path.extension().native() + " ")) return {};
  const console::Project project(is_file(path) ? console::root_around(path) : path,
                                 hidden_from(path, options), is_file(path) ? path : "");
  const console::ProjectFiles entries = is_file(path)
                                            ? console::ProjectFiles{&project.files().front()}
                                            : screens::window_entries(project);
  std::vector<Attempt> attempts;
  for (const console::ProjectFile* entry : entries) {
    if (std::ranges::none_of(project.used_by(*entry), screens::uses_tk)) continue;
    attempts.push_back({entries.size() > 1 ? entry->path : "", [&, entry] {
                          WholeBot bot = screens::learn_window(project, *entry, options, allowance);
                          if (!is_file(path)) bot.facts.file = name / entry->path;
                          return bot;
                        }});
  }
  return first_with_a_game(attempts);
}

}  // namespace noughts
