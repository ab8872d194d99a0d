#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>
#include <utility>

#include "noughts/game/result.hpp"

namespace noughts {

/// An Error on its way out of deep work. An installed function that returns a Result catches it,
/// with `attempt`. One that cannot, such as a simulation's, has always thrown std::logic_error.
class Failure : public std::logic_error {
 public:
  explicit Failure(Error error) : logic_error(error.message), error_(std::move(error)) {}

  [[nodiscard]] const Error& error() const { return error_; }

 private:
  Error error_;
};

/// For bad input.
[[noreturn]] inline void refuse(std::string message, Error::Remedy remedy = Error::Remedy::none) {
  throw Failure({.message = std::move(message), .remedy = remedy});
}

inline Error interruption() { return {"interrupted", Error::Cause::interruption}; }

inline void throw_if_stopped(const std::stop_token& stop) {
  if (stop.stop_requested()) throw Failure(interruption());
}

/// `cannot write 'games.jsonl': No space left on device`, from an `errno`.
inline Error cannot(std::string_view verb, const std::string& file, int error) {
  return {
      "cannot " + std::string(verb) + " '" + file + "': " + std::generic_category().message(error),
      Error::Cause::system};
}

/// The value, or its error as a Failure.
template <typename Value>
Value require(Result<Value> result) {
  if (!result) throw Failure(std::move(result.error()));
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

/// The same, where the error is known to have this cause.
template <typename Value>
Value require(Result<Value> result, Error::Cause cause) {
  if (!result) result.error().cause = cause;
  return require(std::move(result));
}

/// What `work` returns, or the error of the Failure that it throws.
template <typename Work>
Result<std::invoke_result_t<Work>> attempt(const Work& work) {
  try {
    if constexpr (std::is_void_v<std::invoke_result_t<Work>>) {
      work();
      return {};
    } else {
      return work();
    }
  } catch (const Failure& failure) {
    return tl::unexpected(failure.error());
  }
}

}  // namespace noughts
