#include "noughts/host/process/reaper/bubblewrap.hpp"

#include <filesystem>
#include <map>

namespace noughts::reaper {

Strings under_bubblewrap(const SandboxPlan& plan, const SandboxFolder& scratch,
                         const Strings& command) {
  Strings words{plan.bubblewrap};
  const auto add = [&](const Strings& more) {
    words.insert(words.end(), more.begin(), more.end());
  };
  add({"--die-with-parent", "--as-pid-1", "--unshare-pid", "--unshare-ipc", "--unshare-uts",
       "--unshare-net", "--unshare-cgroup-try", "--cap-drop", "ALL"});
  if (plan.user == 0) {
    add({"--unshare-user"});
  } else {
    add({"--cap-add", "CAP_SETUID", "--cap-add", "CAP_SETGID", "--cap-add", "CAP_DAC_READ_SEARCH"});
  }

  // A mount covers those that were made below its path, so they are made in the order of paths.
  std::map<std::filesystem::path, Strings> mounts{{"/", {"--bind", scratch.root()}},
                                                  {"/proc", {"--proc"}},
                                                  {"/dev", {"--dev"}},
                                                  {"/dev/shm", {"--bind", scratch.tmp()}}};
  for (const std::string& path : plan.shown) mounts[path] = {"--ro-bind-try", path};
  for (const std::string& path : plan.hidden) {
    std::error_code ignored;
    mounts[path] = std::filesystem::is_directory(path, ignored) ? Strings{"--tmpfs"}
                                                                : Strings{"--ro-bind", "/dev/null"};
  }
  if (!plan.folder.empty()) mounts[plan.folder] = {"--bind", scratch.root() + plan.folder};
  if (!plan.writable.empty()) mounts[plan.writable] = {"--bind", plan.writable};
  for (const auto& [place, options] : mounts) {
    add(options);
    add({place});
  }
  add({"--dir", plan.current_folder, "--chdir", plan.current_folder});
  // What is written to these would be held in memory, where it is not counted.
  for (const auto& [place, options] : mounts) {
    if (options.front() == "--tmpfs" || options.front() == "--dev") add({"--remount-ro", place});
  }
  add(command);
  return words;
}

}  // namespace noughts::reaper
