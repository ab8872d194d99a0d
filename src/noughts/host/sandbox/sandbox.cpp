#include "noughts/host/sandbox/sandbox.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <unistd.h>

#include <cstdlib>
#include <mutex>
#include <set>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/host/process/pipe_channel.hpp"
#include "noughts/host/sandbox/call_filter.hpp"
#include "noughts/host/sandbox/folder_copy.hpp"
#include "noughts/host/sandbox/sandbox_kind.hpp"
#include "noughts/os/paths.hpp"
#include "noughts/os/places.hpp"

namespace noughts {
namespace {

namespace fs = std::filesystem;
using PathSet = std::set<fs::path>;

bool lies_in_any(const fs::path& path, const PathSet& folders) {
  for (fs::path above = path; above.has_relative_path(); above = above.parent_path()) {
    if (folders.contains(above)) return true;
  }
  return false;
}

// What only root may read in /etc, such as /etc/shadow. It must be hidden, because a program that
// root starts can read whatever it is shown.
const PathSet& secrets_in_etc() {
  static const PathSet secrets = [] {
    PathSet found;
    std::error_code error;
    for (fs::recursive_directory_iterator
             entry("/etc", fs::directory_options::skip_permission_denied, error),
         end;
         !error && entry != end; entry.increment(error)) {
      std::error_code ignored;
      if (entry->is_symlink(ignored) ||
          (entry->status(ignored).permissions() & fs::perms::others_read) != fs::perms::none)
        continue;
      found.insert(entry->path());
      entry.disable_recursion_pending();
    }
    return found;
  }();
  return secrets;
}

// Fills in what a plan says of files, limits and the environment.
class SandboxPlanner {
 public:
  SandboxPlanner(reaper::SandboxPlan kind, const SandboxView& view)
      : plan_(std::move(kind)), view_(view), hidden_(view.hidden.begin(), view.hidden.end()) {
    hidden_.insert(system_sources);
    if (geteuid() == 0) hidden_.insert(secrets_in_etc().begin(), secrets_in_etc().end());
    plan_copy();
    plan_what_is_shown();
    plan_mounts();
    plan_environment();
    plan_.scratch_parent = temporary_folder();
    plan_.current_folder = "/" / real_path(".");
    plan_.writable = view.writable;
    plan_.proxy_port = view.proxy_port;
    plan_.most_tasks = view.limits.tasks;
    plan_.most_data_bytes = long{view.limits.data_megabytes} << 20U;
    plan_.filter = call_filter_for(plan_);
  }

  [[nodiscard]] Launch apply_to(Launch launch) const {
    for (std::string& word : launch.words) word = in_copy(word);
    launch.sandbox = plan_.to_arguments();
    return launch;
  }

 private:
  // Also sets `plan_.folder` to the innermost folder that holds everything copied.
  void plan_copy() {
    if (view_.copied.empty()) return;
    const FolderCopy copy = choose_copy(view_.copied, view_.own, hidden_);
    copied_.insert(copy.copied.begin(), copy.copied.end());
    shown_.insert(copy.read_only.begin(), copy.read_only.end());
    plan_.copied.assign(copied_.begin(), copied_.end());
    plan_.main_file = view_.own;
    copied_.insert(view_.own);
    fs::path top = view_.own.parent_path();
    for (const fs::path& place : view_.copied) {
      while (!is_within(place, top)) top = top.parent_path();
    }
    plan_.folder = top;
  }

  // Whether it is in the copy, or is a folder on the way to that.
  [[nodiscard]] bool is_copied(const fs::path& path) const {
    const auto first = copied_.lower_bound(path);
    return path.is_absolute() && first != copied_.end() && is_within(*first, path);
  }

  [[nodiscard]] std::string in_copy(const std::string& path) const {
    return is_copied(path) ? std::string(reaper::copy_root) + path : path;
  }

  void plan_what_is_shown() {
    for (const char* folder : system_folders) show(folder);
    // Only a home under /home is hidden, since a service's home may be a folder of the system, such
    // as /usr/sbin.
    if (const fs::path home = home_folder(); has(home.native(), "/home/")) hidden_.insert(home);
    for (const fs::path& folder : view_.runtime.folders) {
      const fs::path real = real_path(folder);
      if (!is_shared_place(real) && !is_within(view_.own, real) && !is_copied(real)) show(folder);
    }
    const fs::path program = view_.runtime.program;
    if (program.is_absolute() && !is_copied(real_path(program))) show(program);
    for (const fs::path& tool : view_.runtime.tools) show(tool);
  }

  // Each mount takes time, so a path goes into the plan only if it changes what is seen. The
  // nearest shown or hidden folder above a path decides whether that is seen. Under bubblewrap the
  // copy is mounted over `plan_.folder`, and so covers what is shown around it.
  void plan_mounts() {
    const auto is_seen = [&](fs::path path) {
      while (path.has_relative_path() && !shown_.contains(path) && !hidden_.contains(path) &&
             (path != plan_.folder || plan_.uses_landlock()))
        path = path.parent_path();
      return shown_.contains(path) && !hidden_.contains(path);
    };
    for (const fs::path& path : shown_) {
      if (is_seen(path) && !is_seen(path.parent_path())) plan_.shown.push_back(path);
    }
    std::error_code ignored;
    for (const fs::path& path : hidden_) {
      if (is_seen(path.parent_path()) && fs::exists(path, ignored)) plan_.hidden.push_back(path);
    }
    for (const fs::path& link : links_) {
      if (!lies_in_any(link, shown_) && !copied_.contains(link)) plan_.copied.push_back(link);
    }
  }

  void show(const fs::path& path) {
    std::error_code ignored;
    if (!fs::exists(path, ignored)) return;
    shown_.insert(real_path(path));
    add_links_on_the_way_to(path);
  }

  // Collects every symbolic link that is followed in resolving `path`, to be copied into the
  // sandbox. A Python virtual environment, for example, reaches its interpreter by a chain of
  // links.
  void add_links_on_the_way_to(const fs::path& path) {
    fs::path reached;
    for (const fs::path& part : path) {
      const fs::path next = reached / part;
      std::error_code is_no_link;
      const fs::path target = fs::read_symlink(next, is_no_link);
      if (!is_no_link && links_.insert(next).second) add_links_on_the_way_to(reached / target);
      reached = is_no_link && part != ".." && part != "." ? next : real_path(next);
    }
  }

  void plan_environment() {
    std::vector<std::string> search_path{"/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin"};
    if (const fs::path program = view_.runtime.program; program.is_absolute())
      search_path.push_back(program.parent_path());
    for (const fs::path& tool : view_.runtime.tools) search_path.push_back(tool.parent_path());
    // Without the last two settings NumPy starts a thread for each core, which exceeds the limit on
    // tasks on a large machine.
    plan_.settings = {fmt::format("PATH={}", fmt::join(search_path, ":")),
                      "HOME=" + sandbox_tmp(),
                      "TMPDIR=" + sandbox_tmp(),
                      "USER=player",
                      "OPENBLAS_NUM_THREADS=1",
                      "OMP_NUM_THREADS=1"};
    for (const auto& [variable, folders] : view_.runtime.search_paths) {
      std::vector<std::string> places;
      for (const fs::path& folder : folders) places.push_back(in_copy(folder));
      plan_.settings.push_back(fmt::format("{}={}", variable, fmt::join(places, ":")));
    }
  }

  reaper::SandboxPlan plan_;
  const SandboxView& view_;
  PathSet hidden_;
  PathSet copied_;
  PathSet shown_;
  PathSet links_;
};

// Throws a Failure unless a command that cannot fail runs in that kind of sandbox.
void try_out(const reaper::SandboxPlan& kind) {
  const OrFault<std::string> tried =
      PipeChannel(SandboxPlanner(kind, {}).apply_to({{"/bin/sh", "-c", "echo ready"}}), {})
          .ask("", Seconds(60), [](std::string_view line) { return line == "ready"; });
  if (tried) return;
  const std::string_view said = trimmed(tried.error().error_output);
  refuse(said.empty() ? "it " + tried.error().message : std::string(split(said, '\n').front()));
}

// The kind of sandbox that works on this machine. It is remembered once found, since each test
// starts a process.
reaper::SandboxPlan working_kind() {
  static std::mutex mutex;
  static std::optional<reaper::SandboxPlan> known;
  const std::scoped_lock lock(mutex);
  if (!known) known = find_sandbox_kind(try_out);
  return *known;
}

}  // namespace

Launch sandboxed(Launch launch, const SandboxView& view) {
  return SandboxPlanner(working_kind(), view).apply_to(std::move(launch));
}

void require_sandbox() { working_kind(); }

std::string sandbox_tmp() { return std::string(reaper::copy_root) + "/tmp"; }

std::string with_original_paths(std::string text) {
  if (!has(text, reaper::scratch_name)) return text;
  const std::string start = temporary_folder().native() + std::string(reaper::scratch_name);
  for (std::size_t at = 0; (at = text.find(start, at)) != std::string::npos;)
    text.erase(at, start.size() + std::string_view("XXXXXX/copy").size());
  return text;
}

}  // namespace noughts
