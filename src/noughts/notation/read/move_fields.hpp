#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "noughts/game/any_game.hpp"
#include "noughts/notation/read/guess.hpp"

namespace noughts {

/// Rewrites structured moves as plain lines such as `X: row 0 col 2`, which `scan_moves` can read.
/// It handles objects such as `{"player": "X", "cell": 4}`, rows under a header, and tuples that
/// include the player or the move's number. Other text is returned unchanged.
Result<std::string> spell_out_fields(std::string_view text, const AnyBoard& board,
                                     ReaderGuesses& guesses);

/// Why `text` cannot be read, if it is a table of moves that leaves a cell blank.
std::optional<Error> error_in_move_table(std::string_view text);

}  // namespace noughts
