#pragma once

#include "noughts/bots/bot.hpp"
#include "noughts/bots/function/function_source.hpp"
#include "noughts/host/sandbox/sandbox.hpp"

namespace noughts {

struct Surroundings {
  SandboxView view;
  /// A data file that the function's source names, or may name, but that the view leaves out
  /// because it lies outside any project.
  std::optional<std::filesystem::path> withheld_file;
};

/// What a function sees in the sandbox: its own folder, its libraries, and those things in the
/// folders above that its source names and that are no classmate's.
Surroundings surroundings_of(const Source& source, Runtime runtime, const BotOptions& options);

}  // namespace noughts
