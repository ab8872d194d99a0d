#pragma once

#include <string>
#include <string_view>

#include "noughts/game/any_game.hpp"
#include "noughts/notation/read/guess.hpp"

namespace noughts {

/// Where moves are objects, rows under a header, or numbers with their player, writes them as a
/// line each, such as `X: row 0 col 2`. Other text comes back as it is.
Result<std::string> spell_out_fields(std::string_view text, const AnyBoard& board,
                                     ReaderGuesses& guesses);

}  // namespace noughts
