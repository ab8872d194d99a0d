#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace noughts {

/// For a Python program that has failed with `error`: why it is not to blame, if it seems to be
/// written for another version of Python than the one that ran it.
std::optional<std::string> other_python_version(std::string_view source, std::string_view error);

}  // namespace noughts
