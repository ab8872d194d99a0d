#pragma once

#include <cstdlib>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace noughts::reaper {

using Strings = std::vector<std::string>;

/// The largest file that a sandboxed program may write, and the most that it may add in all.
inline constexpr long most_file_bytes = 64L << 20;
inline constexpr long most_written_bytes = 256L << 20;

/// In a word of a command or a setting, this stands for the root of the scratch copy. The reaper
/// replaces it with the path that the program must use, which is empty under bubblewrap.
inline constexpr std::string_view copy_root = "/.noughts-sandbox";

/// How the name of a reaper's scratch folder begins. Six random characters follow.
inline constexpr std::string_view scratch_name = "/noughts-sandbox-";

/// The sandbox that a reaper is to build. It is passed in the reaper's arguments. All paths are
/// absolute.
struct SandboxPlan {
  static constexpr long new_user = -1;

  /// The path of `bwrap`. If it is empty, Landlock of this version is used.
  std::string bubblewrap = {};
  long landlock_abi = 0;
  /// If not 0, the program runs as this user, which only root can arrange. For `new_user` the
  /// reaper chooses one.
  long user = 0;
  /// The seccomp program, in hexadecimal.
  std::string filter = {};
  /// The folder in which the reaper makes its scratch folder.
  std::string scratch_parent = {};
  std::string current_folder = {};

  /// The folder that holds all of the program's own files. Empty if it has none.
  std::string folder = {};
  /// The files, links and folders of which the program gets copies. A folder is copied without its
  /// contents, which are listed separately.
  Strings copied = {};
  /// If not empty, a file that is copied as a file even if it is a link.
  std::string main_file = {};

  /// What else the program may read, and the parts of that which it may not. `shown` holds real
  /// paths, sorted so that a folder comes before what lies in it.
  Strings shown = {};
  Strings hidden = {};
  /// If not empty, a folder that the program may change for real, and not in a copy.
  std::string writable = {};

  /// `NAME=VALUE`, added to the environment.
  Strings settings = {};
  /// If not 0, the one loopback port to which the program may connect.
  long proxy_port = 0;
  /// The limits on processes and threads together, and on the memory of each process.
  long most_tasks = 0;
  long most_data_bytes = 0;

  [[nodiscard]] bool uses_landlock() const { return bubblewrap.empty(); }
  [[nodiscard]] bool needs_broker() const { return uses_landlock() || proxy_port != 0; }
  /// Whether this version of Landlock governs moves between folders, and signals. If it does not,
  /// the broker answers those calls.
  [[nodiscard]] bool can_move_files() const { return landlock_abi >= 2; }
  [[nodiscard]] bool scopes_signals() const { return landlock_abi >= 6; }

  /// The plan as arguments for the reaper, each of the form `--NAME=VALUE`.
  [[nodiscard]] Strings to_arguments() const {
    Strings words;
    for_each_field(*this, [&]<typename Field>(const std::string& prefix, const Field& field) {
      if constexpr (std::is_same_v<Field, Strings>) {
        for (const std::string& text : field) words.push_back(prefix + text);
      } else if constexpr (std::is_same_v<Field, long>) {
        words.push_back(prefix + std::to_string(field));
      } else {
        words.push_back(prefix + field);
      }
    });
    return words;
  }

  /// Sets the field that one of those arguments names, or appends to it if it is a list.
  void read(std::string_view word) {
    for_each_field(*this, [&]<typename Field>(std::string_view prefix, Field& field) {
      if (!word.starts_with(prefix)) return;
      const std::string text(word.substr(prefix.size()));
      if constexpr (std::is_same_v<Field, Strings>) {
        field.push_back(text);
      } else if constexpr (std::is_same_v<Field, long>) {
        field = std::strtol(text.c_str(), nullptr, 10);
      } else {
        field = text;
      }
    });
  }

 private:
  template <typename Self, typename Visit>
  static void for_each_field(Self& plan, const Visit& visit) {
    visit("--bubblewrap=", plan.bubblewrap);
    visit("--landlock-abi=", plan.landlock_abi);
    visit("--user=", plan.user);
    visit("--filter=", plan.filter);
    visit("--scratch-parent=", plan.scratch_parent);
    visit("--current-folder=", plan.current_folder);
    visit("--folder=", plan.folder);
    visit("--copy=", plan.copied);
    visit("--main-file=", plan.main_file);
    visit("--show=", plan.shown);
    visit("--hide=", plan.hidden);
    visit("--writable=", plan.writable);
    visit("--set=", plan.settings);
    visit("--proxy-port=", plan.proxy_port);
    visit("--most-tasks=", plan.most_tasks);
    visit("--most-data-bytes=", plan.most_data_bytes);
  }
};

}  // namespace noughts::reaper
