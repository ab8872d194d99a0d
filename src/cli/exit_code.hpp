#pragma once

#include <cstdint>

#include "noughts/game/result.hpp"

namespace noughts::cli {

enum class ExitCode : std::uint8_t {
  good = 0,
  /// Done, and the answer is the bad one.
  bad = 1,
  /// Bad usage or unreadable input.
  usage = 2,
  /// A network, file or system failure, or an interruption.
  unfinished = 3,
};

inline ExitCode code_of(const Error& error) {
  if (error.cause == Error::Cause::input) return ExitCode::usage;
  return error.cause == Error::Cause::player ? ExitCode::bad : ExitCode::unfinished;
}

}  // namespace noughts::cli
