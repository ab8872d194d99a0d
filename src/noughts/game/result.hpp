#pragma once

#include <string>
#include <tl/expected.hpp>
#include <utility>

namespace noughts {

/// Why something could not be done, as one sentence for a person. It may quote outside text
/// verbatim, so pass it through `printable` on its way to a terminal.
struct Error {
  std::string message;
};

template <typename Value>
using Result = tl::expected<Value, Error>;

inline tl::unexpected<Error> failure(std::string message) {
  return tl::unexpected(Error{std::move(message)});
}

}  // namespace noughts
