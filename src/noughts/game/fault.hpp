#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "noughts/game/cells.hpp"
#include "noughts/game/result.hpp"

namespace noughts {

/// Why a player gave no legal move. The texts are raw: pass them through `printable`, of
/// base/printable.hpp.
struct Fault {
  enum class Kind : std::uint8_t { illegal_move, timeout, crash };
  /// When it went wrong: at a move, while a function's file was loading, or as a program started.
  enum class Phase : std::uint8_t { move, loading, start };

  Kind kind = Kind::crash;
  std::string message;
  /// The last of what the bot printed, on stdout and on stderr.
  std::string said = {};
  std::string error_output = {};
  /// Unless it is `move`, the message begins by naming it: `while loading, raised KeyError`.
  Phase phase = Phase::move;
};

constexpr std::string_view name_of(Fault::Kind kind) {
  if (kind == Fault::Kind::illegal_move) return "illegal-move";
  return kind == Fault::Kind::timeout ? "timeout" : "crash";
}

template <typename Value>
using OrFault = tl::expected<Value, Fault>;

inline tl::unexpected<Fault> fault(Fault::Kind kind, std::string message) {
  return tl::unexpected(Fault{.kind = kind, .message = std::move(message)});
}

}  // namespace noughts
