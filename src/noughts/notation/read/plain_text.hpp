#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "noughts/notation/read_position.hpp"

namespace noughts {

/// Pasted or saved text with its typography undone, for the readers: line ends become
/// LF, code fences go, and symbols, box characters and odd spaces become their ASCII
/// lookalikes. Fails on more than `limit` bytes.
Result<std::string> plain_text(std::string_view text, std::size_t limit = max_input_size);

/// With spaces for the `#`, `//` or `*` that begins each of its lines. Nothing if it is no comment
/// of several lines.
std::optional<std::string> uncommented(std::string_view text);

}  // namespace noughts
