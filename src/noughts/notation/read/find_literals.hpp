#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/notation/read/board_reading.hpp"

namespace noughts {

/// Finds the lists, dictionaries and strings in `text` that look like boards, whatever code or
/// prose surrounds them. It masks them in `text`, so that they are not found again as drawings. The
/// text must have been through `plain_text`.
std::vector<FoundBoard> take_literals(std::string& text, const ReadSettings& settings);

/// Why the largest literal in `text` is no board. Nothing if there is no literal that was meant as
/// one.
std::optional<Error> error_in_literal(std::string_view text, const ReadSettings& settings);

/// Whether the largest literal in `text` is a dictionary of cells with a key that is off the board
/// or comes twice, as in `{4: 'X', 4: 'O'}`.
bool is_miskeyed_dictionary(std::string_view text, const ReadSettings& settings);

}  // namespace noughts
