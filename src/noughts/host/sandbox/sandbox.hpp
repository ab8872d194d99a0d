#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/host/process/process.hpp"
#include "noughts/host/sandbox/runtime.hpp"

namespace noughts {

struct SandboxLimits {
  /// Threads count too.
  int tasks = 64;
  /// For each process.
  int data_megabytes = 1024;
};

/// What a sandboxed program may see besides the system. All paths are real ones.
struct SandboxView {
  /// The program's file or folder. A folder of the runtime that holds this is not shown, since it
  /// may hold classmates too.
  std::filesystem::path own = {};
  /// The files and folders of which it gets a scratch copy. `own` is then a file among them.
  std::vector<std::filesystem::path> copied = {};
  Runtime runtime = {};
  /// Left out, wherever they lie.
  std::vector<std::filesystem::path> hidden = {};
  /// A folder of ours that it may really change, if not empty.
  std::filesystem::path writable = {};
  /// If not 0, the one loopback port to which it may connect.
  int proxy_port = 0;
  SandboxLimits limits = {};
};

/// The same launch in a sandbox. Throws a Failure, as `require_sandbox` does, if there can be none.
Launch sandboxed(Launch launch, const SandboxView& view);

/// Throws a Failure that names the cause and the cure, unless a sandbox can be built here.
void require_sandbox();

/// Stands for the sandbox's own /tmp, anywhere in the words of a launch.
std::string sandbox_tmp();

/// The text, with the paths of a scratch copy turned back into those of the original.
std::string with_original_paths(std::string text);

}  // namespace noughts
