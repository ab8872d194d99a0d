#pragma once

#include "noughts/bots/bot.hpp"
#include "noughts/bots/function/function_source.hpp"
#include "noughts/host/sandbox/sandbox.hpp"

namespace noughts {

struct Surroundings {
  SandboxView view;
  /// Data that its source names or may name, but that lies outside any project and so is not in the
  /// view.
  std::optional<std::filesystem::path> withheld_file;
};

/// What a function sees in the sandbox: its own folder, its libraries, and those things in the
/// folders above that its source names and that are no classmate's.
Surroundings surroundings_of(const Source& source, Runtime runtime, const BotOptions& options);

}  // namespace noughts
