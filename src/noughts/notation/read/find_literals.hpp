#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/notation/read/board_reading.hpp"

namespace noughts {

/// The lists, dictionaries and strings in `text` that are like boards, whatever code or prose
/// surrounds them. They are masked in it. Requires `plain_text`.
std::vector<FoundBoard> take_literals(std::string& text, const ReadSettings& settings);

/// For a text in which no board was found: what is wrong with its largest literal, if it has one.
std::optional<Error> error_in_literal(std::string_view text, const ReadSettings& settings);

/// Whether the largest literal in `text` is a dictionary of cells with a key that is off the board
/// or comes twice, as in `{4: 'X', 4: 'O'}`.
bool is_miskeyed_dictionary(std::string_view text, const ReadSettings& settings);

}  // namespace noughts
