#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/host/process/process.hpp"
#include "noughts/host/sandbox/runtime.hpp"

/// Plans what an untrusted program may see and do. The program gets the system's folders and its
/// interpreter read-only, a scratch copy of its own files, and no network. This folder only
/// decides. The reaper, in process/reaper, builds the sandbox from the plan, with bubblewrap or
/// else with Landlock. For example, this runs Ann's bot where it cannot read Bob's:
///
///     sandboxed({.words = {"/usr/bin/python3", "/class/ann.py"}},
///               {.own = "/class/ann.py", .copied = {"/class"}, .hidden = {"/class/bob.py"}});
namespace noughts {

struct SandboxLimits {
  /// The most processes and threads together.
  int tasks = 64;
  /// The most memory for each process.
  int data_megabytes = 1024;
};

/// What a sandboxed program may see besides the system. All paths are real ones.
struct SandboxView {
  /// The program's file or folder. A folder of the runtime that holds this is not shown, since it
  /// may hold classmates too.
  std::filesystem::path own = {};
  /// The files and folders of which the program gets a scratch copy. If there are any, `own` must
  /// be a file among them.
  std::vector<std::filesystem::path> copied = {};
  Runtime runtime = {};
  /// Paths that the program cannot see, even if they lie in a folder that is copied or shown.
  std::vector<std::filesystem::path> hidden = {};
  /// If not empty, a folder of ours that the program may change for real, such as one for a
  /// compiler's output.
  std::filesystem::path writable = {};
  /// If not 0, the one loopback port to which it may connect.
  int proxy_port = 0;
  SandboxLimits limits = {};
};

/// The same launch in a sandbox. Throws a Failure, as `require_sandbox` does, if there can be none.
Launch sandboxed(Launch launch, const SandboxView& view);

/// Throws a Failure that names the cause and the cure, unless a sandbox can be built here.
void require_sandbox();

/// A placeholder for the sandbox's private /tmp, which the reaper replaces anywhere in the words of
/// a launch.
std::string sandbox_tmp();

/// The text, with the paths of a scratch copy turned back into those of the original.
std::string with_original_paths(std::string text);

}  // namespace noughts
