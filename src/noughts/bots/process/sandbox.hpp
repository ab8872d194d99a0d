#pragma once

#include <filesystem>
#include <vector>

#include "noughts/bots/process/process.hpp"
#include "noughts/bots/process/runtime.hpp"

namespace noughts {

/// What a sandboxed program may see besides the system. All paths are real ones.
struct SandboxView {
  /// It gets a scratch copy of this at the same path, if it is not empty.
  std::filesystem::path folder = {};
  Runtime runtime = {};
  /// Left out, even where they lie in the folder or in the system.
  std::vector<std::filesystem::path> hidden = {};
  /// A folder of ours that it may really change, if not empty.
  std::filesystem::path writable = {};
  /// False if a sandbox is known to work here, and `folder` is empty.
  bool is_tried = true;
  bool has_network = false;
  /// Threads count too.
  int most_tasks = 64;
};

/// The same launch under bubblewrap. It is tried once with a command that cannot fail, and if that
/// does not run, the reason is thrown as a Failure.
Launch sandboxed(Launch launch, const SandboxView& view);

/// Whether it holds much besides one project, as a home folder does.
bool is_shared_place(const std::filesystem::path& folder);

/// Whether it lies in one of the folders that every sandbox shows.
bool is_in_system(const std::filesystem::path& path);

}  // namespace noughts
