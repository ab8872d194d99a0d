#pragma once

#include <atomic>
#include <filesystem>
#include <string>
#include <vector>

#include "noughts/bots/program/time_budget.hpp"
#include "noughts/bots/source/project.hpp"
#include "noughts/host/sandbox/sandbox.hpp"
#include "noughts/host/scratch_folder.hpp"
#include "noughts/host/watch/watchers.hpp"

namespace noughts {

using Argv = std::vector<std::string>;

/// How to run a program that has been built.
struct Recipe {
  Argv command;
  /// Where, from the project's root.
  std::filesystem::path folder = {};
  /// What the sandbox must show besides the system.
  Runtime runtime = {};
  /// If not empty, a command for the same program that can start it anew without a new process.
  Argv restarting_command = {};
  /// If not empty, a command to try where the first lacks a library, and what that assumes.
  Argv second_command = {};
  std::string assumption = {};
  /// What its build showed of its use of chance.
  DrawLog draw_log = {};
};

/// How a run of a compiler or another tool ended.
struct ToolRun {
  bool worked = false;
  std::string output;
};

/// A private folder with a copy of a project, in which it is built, and from which it is run. It
/// is removed with this object. Trouble is thrown as a Failure.
class BuildDir {
 public:
  /// `hidden` is as for a SandboxView.
  BuildDir(const Project& project, bool in_sandbox, std::vector<std::filesystem::path> hidden,
           TimeBudget budget);
  BuildDir(const BuildDir&) = delete;
  BuildDir& operator=(const BuildDir&) = delete;
  ~BuildDir() = default;

  [[nodiscard]] std::filesystem::path copy() const { return folder_.path() / "project"; }
  /// Headers that stand in for those of Windows.
  [[nodiscard]] std::filesystem::path headers() const { return folder_.path() / "tools/include"; }

  /// Replaces or adds a file of the copy.
  void write(const std::filesystem::path& file, std::string_view text) const;

  /// Runs a tool to its end, in the copy, which it may change.
  [[nodiscard]] ToolRun run(const Argv& command, const Runtime& runtime = {}) const;

  /// Where a run of the program may make a copy of its own.
  [[nodiscard]] std::filesystem::path new_scratch() const;
  /// Starts a command that will run the program from `scratch / "copy"`.
  [[nodiscard]] Launch launch_for(const Recipe& recipe, const std::filesystem::path& scratch,
                                  const Argv& command) const;
  /// Starts a supervisor for the program. Each has a copy of its own.
  [[nodiscard]] Launch supervisor_for(const Recipe& recipe, const Argv& command) const;

 private:
  void add_tools() const;
  [[nodiscard]] Launch launch_of(const Argv& words, Runtime runtime, bool may_write) const;

  ScratchFolder folder_;
  std::filesystem::path root_;
  bool in_sandbox_;
  std::vector<std::filesystem::path> hidden_;
  std::vector<std::filesystem::path> libraries_;
  TimeBudget budget_;
  mutable std::atomic<int> scratches_ = 0;
};

/// The program on PATH, or a Failure that names the Debian package.
std::string required_tool(const std::string& program, std::string_view package);

}  // namespace noughts
