#pragma once

#include <string>
#include <string_view>

namespace noughts {

/// Safe to show on one line of a terminal or log: control characters, direction overrides and
/// bytes that are not UTF-8 become escapes such as `\x1b`.
std::string printable(std::string_view text);

}  // namespace noughts
