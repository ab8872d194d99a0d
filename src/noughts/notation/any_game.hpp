#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "noughts/game/any_game.hpp"
#include "noughts/notation/read/guess.hpp"

/// The notation that both games share.
namespace noughts {

/// `W,H,K`, `ultimate` or `ultimate-draw`.
Result<AnyBoard> read_board(std::string_view text);
std::string to_text(const AnyBoard& board);

/// `X...O....`. Ultimate's has the side to move and its small board too.
std::string position_text(const AnyGame& game);

/// What to give as a board for a word that names one, such as `4,4,4` for `4x4`.
std::optional<std::string> board_meant_by(std::string_view word);

struct MoveList;

/// `game` with `moves` played. Fails, and names the move, if one is illegal.
Result<AnyGame> play_moves(AnyGame game, const MoveList& moves);

/// `start` with the moves in `text` played. They are one game's, in any notation. A lone `1,4` is
/// two cells or a row and a column, whichever is legal, and is refused if both are. What the
/// reader had to choose is added to `guesses`.
Result<AnyGame> read_cell_list(std::string_view text, const AnyGame& start, int base = 0,
                               ReaderGuesses* guesses = nullptr);

}  // namespace noughts
