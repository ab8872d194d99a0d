#pragma once

#include <string>
#include <string_view>

#include "noughts/game/result.hpp"

namespace noughts {

/// Pasted or saved text with its typography undone, for the readers: UTF-16 is decoded, line ends
/// become LF, code fences go, and symbols, box characters and odd spaces become their ASCII
/// likenesses. Fails on more than `max_input_size` bytes.
Result<std::string> plain_text(std::string_view text);

}  // namespace noughts
