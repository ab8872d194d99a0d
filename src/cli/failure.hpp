#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <utility>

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

/// Ends the command with one line on stderr.
class Failure : public std::runtime_error {
 public:
  Failure(ExitCode code, const std::string& message) : runtime_error(message), code_(code) {}

  [[nodiscard]] ExitCode code() const { return code_; }

 private:
  ExitCode code_;
};

[[noreturn]] inline void refuse(const std::string& message) {
  throw Failure(ExitCode::usage, message);
}

/// The value, or a Failure with `code`.
template <typename Value>
Value require(Result<Value> result, ExitCode code = ExitCode::usage) {
  if (!result) throw Failure(code, result.error().message);
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

}  // namespace noughts::cli
