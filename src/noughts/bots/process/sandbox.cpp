#include "noughts/bots/process/sandbox.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "noughts/base/failure.hpp"
#include "noughts/base/paths.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/process/channel.hpp"
#include "noughts/game/rng.hpp"

namespace noughts {
namespace {

namespace fs = std::filesystem;
using Command = std::vector<std::string>;

constexpr std::array system_folders{"/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/etc"};
constexpr std::size_t scratch_bytes = std::size_t{64} << 20U;
constexpr std::size_t memory_bytes = std::size_t{1} << 30U;

class Bubble {
 public:
  explicit Bubble(const SandboxView& view) : view_(view) {
    add({"bwrap", "--die-with-parent", "--unshare-pid", "--unshare-ipc", "--unshare-uts",
         "--unshare-cgroup-try", "--cap-drop", "ALL"});
    if (!view.has_network) add({"--unshare-net"});
    if (is_root_) {
      for (const char* right : {"CAP_SETUID", "CAP_SETGID", "CAP_DAC_READ_SEARCH"})
        add({"--cap-add", right});
    } else {
      add({"--unshare-user", "--disable-userns"});
    }
    show_system();
    if (!view.folder.empty()) show_folder();
    show_runtime();
    if (!view.writable.empty()) {
      make_way_to(view.writable);
      add({"--bind", view.writable, view.writable});
    }
    add({"--dir", real_path("."), "--chdir", real_path("."), "--remount-ro", "/dev", "--remount-ro",
         "/"});
    add({"--setenv", "HOME", "/tmp", "--setenv", "OPENBLAS_NUM_THREADS", "1"});
    drop_rights();
  }

  [[nodiscard]] Command running(const Command& words) const {
    Command all = words_;
    all.insert(all.end(), words.begin(), words.end());
    return all;
  }

 private:
  void add(const Command& more) { words_.insert(words_.end(), more.begin(), more.end()); }

  void add_scratch(const fs::path& place) {
    add({"--size", std::to_string(scratch_bytes), "--perms", "1777", "--tmpfs", place});
  }

  // Bubblewrap would make the folders above it for its own user alone.
  void make_way_to(const fs::path& place) {
    if (!place.has_relative_path() || is_in_system(place)) return;
    make_way_to(place.parent_path());
    add({"--dir", place.parent_path()});
  }

  void mask(const fs::path& place) {
    std::error_code ignored;
    fs::is_directory(place, ignored) ? add({"--tmpfs", place, "--remount-ro", place})
                                     : add({"--ro-bind", "/dev/null", place});
  }

  void show_if_there(const fs::path& path) {
    std::error_code ignored;
    if (fs::exists(path, ignored) && !is_in_system(path)) show_as(path, path);
  }

  void show_system() {
    for (const char* folder : system_folders) add({"--ro-bind-try", folder, folder});
    // Without it, whatever draws text would first read every font.
    show_if_there("/var/cache/fontconfig");
    if (view_.has_network) show_if_there(real_path("/etc/resolv.conf"));
    add({"--proc", "/proc", "--dev", "/dev"});
    add_scratch("/dev/shm");
    add_scratch("/tmp");
    for (const fs::path& hidden : view_.hidden) {
      if (is_in_system(hidden)) mask(hidden);
    }
  }

  void show_folder() {
    show_entries(view_.folder, "/.source");
    make_way_to(view_.folder);
    add_scratch(view_.folder);
  }

  // One by one, so that some can be left out, and so that a link stays a link.
  void show_entries(const fs::path& folder, const fs::path& place) {
    const bool files_only = is_shared_place(folder);
    add({"--dir", place});
    std::error_code error;
    for (fs::directory_iterator entry(folder, error), end; !error && entry != end;
         entry.increment(error)) {
      const fs::path& path = entry->path();
      const std::string name = path.filename();
      if (name.starts_with('.') || name == "venv" || std::ranges::count(view_.hidden, path) > 0)
        continue;
      if (files_only && !is_program_file(path)) continue;
      const auto lies_within = [&entry](const fs::path& hidden) {
        return is_within(hidden, entry->path());
      };
      if (entry->is_symlink(error)) {
        add({"--symlink", fs::read_symlink(path, error), place / name});
      } else if (name == "node_modules") {
        const fs::path library = "/.libraries" / path.lexically_relative(view_.folder);
        show_as(path, library);
        add({"--symlink", library, place / name});
      } else if (std::ranges::any_of(view_.hidden, lies_within)) {
        show_entries(path, place / name);
      } else if (!entry->is_other(error)) {
        add({"--ro-bind", path, place / name});
      }
    }
    if (error) refuse(fmt::format("cannot read '{}': {}", folder.native(), error.message()));
  }

  void show_as(const fs::path& path, const fs::path& place) {
    make_way_to(place);
    add({"--ro-bind", path, place});
  }

  [[nodiscard]] bool is_program_file(const fs::path& path) const {
    return path == view_.runtime.program ||
           (path.has_extension() && has(" .py .js .mjs .cjs .ts .mts .cts .rb .sh .class .jar ",
                                        " " + path.extension().native() + " "));
  }

  void show_runtime() {
    std::vector<fs::path> shown;
    const auto show = [&](const fs::path& path) {
      const auto holds = [&](const fs::path& folder) { return is_within(path, folder); };
      if (is_in_system(path) || std::ranges::any_of(shown, holds)) return;
      show_as(path, path);
      shown.push_back(path);
    };
    for (const fs::path& folder : view_.runtime.folders) {
      if (!is_shared_place(folder)) show(folder);
    }
    const fs::path program = view_.runtime.program;
    if (program.is_absolute() && (view_.folder.empty() || !is_within(program, view_.folder)))
      show(program);
    const std::string own = program.is_absolute() ? program.parent_path().native() + ":" : "";
    add({"--setenv", "PATH", "/usr/local/bin:/usr/bin:/bin:" + own + "/usr/sbin"});
  }

  void drop_rights() {
    add({"/bin/sh", "-c",
         R"(if [ -d /.source ]; then cp -RP /.source/. "$0" || exit; chmod -Rf a+rwX "$0"; fi; exec "$@")",
         view_.folder});
    // Root is exempt from the limit on processes. A user of its own keeps the count its own too.
    const std::string user = std::to_string((1U << 30U) + (system_seed() >> 35U));
    if (is_root_) {
      add({"setpriv", "--reuid", user, "--regid", user, "--clear-groups", "--inh-caps=-all",
           "--ambient-caps=-all"});
    }
    // Without a terminal, it cannot type into ours.
    add({"setsid", "prlimit", "--core=0", fmt::format("--nproc={}", view_.most_tasks),
         fmt::format("--data={}", memory_bytes), fmt::format("--fsize={}", scratch_bytes), "--"});
  }

  const SandboxView& view_;
  bool is_root_ = geteuid() == 0;
  Command words_;
};

void try_out(const Bubble& bubble) {
  const OrFault<std::string> tried =
      Channel({.words = bubble.running({"echo", "ready"}), .bare_environment = true}, {})
          .ask("", Seconds(60), [](std::string_view line) { return line == "ready"; });
  if (!tried) {
    const std::string_view said = trimmed(tried.error().error_output);
    if (has(said, "No space left")) {
      refuse(
          fmt::format("its folder is over the {} MB that the sandbox holds", scratch_bytes >> 20U));
    }
    refuse(fmt::format("the sandbox could not be set up: {}",
                       said.empty() ? tried.error().message : split(said, '\n').front()));
  }
}

}  // namespace

Launch sandboxed(Launch launch, const SandboxView& view) {
  if (!find_program("bwrap"))
    refuse("the sandbox needs bwrap, which is not installed; install the package bubblewrap");
  const Bubble bubble(view);
  if (view.is_tried) try_out(bubble);
  launch.words = bubble.running(launch.words);
  launch.bare_environment = true;
  return launch;
}

bool is_shared_place(const fs::path& folder) {
  const char* home = std::getenv("HOME");
  const fs::path own = home == nullptr || *home == '\0' ? "/" : real_path(home);
  return is_within(own, folder) || folder == own / ".local" || folder == "/tmp";
}

bool is_in_system(const fs::path& path) {
  return std::ranges::any_of(system_folders,
                             [&](const char* folder) { return is_within(path, folder); });
}

}  // namespace noughts
