#pragma once

#include <string>
#include <string_view>

#include "noughts/game/fault.hpp"
#include "noughts/game/result.hpp"

/// Builds messages together with the fields that repeat a part of them, `Error::detail` and
/// `Fault::phase`, so that no code has to search a message for that part.
namespace noughts {

/// The message is `start` followed by `detail`.
inline tl::unexpected<Error> detailed_failure(const std::string& start, const std::string& detail,
                                              Error::Remedy remedy = Error::Remedy::none) {
  return tl::unexpected(Error{.message = start + detail, .remedy = remedy, .detail = detail});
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
inline std::string_view message_without_phase(const Fault& fault) {
  const std::size_t skipped = name_of(fault.phase).size();
  return std::string_view(fault.message).substr(skipped == 0 ? 0 : skipped + 2);
}

}  // namespace noughts
