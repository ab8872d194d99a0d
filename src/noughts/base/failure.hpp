#pragma once

#include <stdexcept>
#include <stop_token>
#include <string>
#include <string_view>
#include <system_error>
#include <type_traits>
#include <utility>

#include "noughts/game/result.hpp"

/// Small tools that know nothing of tic-tac-toe and make no system call: text, numbers for people,
/// JSON, CSV and errors. This header has the way that errors travel. Inner code throws a Failure,
/// and each function of the installed API turns it back into a Result, so callers never see the
/// exception.
///
///     const Result<int> games = attempt([&] {
///       const std::optional number = parse_number<int>(text);
///       if (!number) refuse(quoted_excerpt(text) + " is not a number");
///       return *number;
///     });
namespace noughts {

/// An Error as an exception. An installed function that returns a Result catches it with `attempt`.
/// It derives from std::logic_error because that is what the other installed functions, such as
/// Simulation::run, promise to throw.
class Failure : public std::logic_error {
 public:
  explicit Failure(Error error) : logic_error(error.message), error_(std::move(error)) {}

  [[nodiscard]] const Error& error() const { return error_; }

 private:
  Error error_;
};

/// Throws a Failure whose cause is the user's input.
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

/// Returns the value, or throws its error as a Failure.
template <typename Value>
Value require(Result<Value> result) {
  if (!result) throw Failure(std::move(result.error()));
  if constexpr (!std::is_void_v<Value>) return std::move(*result);
}

/// The same, but sets the cause of the error first.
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
