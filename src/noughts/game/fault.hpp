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
  /// Set by `at_phase`.
  Phase phase = Phase::move;
};

constexpr std::string_view name_of(Fault::Kind kind) {
  if (kind == Fault::Kind::illegal_move) return "illegal-move";
  return kind == Fault::Kind::timeout ? "timeout" : "crash";
}

/// The words with which a message says when its fault happened. Empty for a move.
constexpr std::string_view name_of(Fault::Phase phase) {
  if (phase == Fault::Phase::loading) return "while loading";
  return phase == Fault::Phase::start ? "at its start" : "";
}

/// Records when a fault happened, so that `raised KeyError` becomes `while loading, raised
/// KeyError`.
inline Fault at_phase(Fault::Phase phase, Fault fault) {
  fault.phase = phase;
  if (phase != Fault::Phase::move) fault.message.insert(0, std::string(name_of(phase)) + ", ");
  return fault;
}

/// The message without the words that `at_phase` put before it.
inline std::string_view undated_message(const Fault& fault) {
  const std::size_t skipped = name_of(fault.phase).size();
  return std::string_view(fault.message).substr(skipped == 0 ? 0 : skipped + 2);
}

template <typename Value>
using OrFault = tl::expected<Value, Fault>;

inline tl::unexpected<Fault> fault(Fault::Kind kind, std::string message) {
  return tl::unexpected(Fault{.kind = kind, .message = std::move(message)});
}

}  // namespace noughts
