#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "noughts/notation/read_position.hpp"

namespace noughts {

/// Undoes the typography of pasted text, so that the readers need know only ASCII. Line ends become
/// LF; code fences, mail quoting and colour codes are removed; and characters such as `×`, `│` and
/// a no-break space become `X`, `|` and a space. Fails on more than `limit` bytes.
Result<std::string> plain_text(std::string_view text, std::size_t limit = max_input_size);

/// If `text` is a comment of several lines, the text with spaces in place of the `#`, `//` or `*`
/// that begins each line.
std::optional<std::string> uncommented(std::string_view text);

}  // namespace noughts
