#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "noughts/game/any_game.hpp"
#include "noughts/notation/read/guess.hpp"

/// Text for boards, positions and moves, both in ultimate and on W,H,K boards, which are W cells
/// wide and H high and are won by K in a row.
namespace noughts {

/// Reads the name of a board: `W,H,K`, `ultimate` or `ultimate-draw`.
Result<AnyBoard> read_board(std::string_view text);
std::string to_text(const AnyBoard& board);

/// The position's cells, such as `X...O....`. In ultimate the side to move and its small board
/// follow.
std::string position_text(const AnyGame& game);

/// The proper name of the board that a loose word suggests, such as `4,4,4` for `4x4`.
std::optional<std::string> board_meant_by(std::string_view word);

struct MoveList;

/// `game` with `moves` played. Fails, and names the move, if one is illegal.
Result<AnyGame> play_moves(AnyGame game, const MoveList& moves);

/// `start` with the moves in `text` played. The text must hold one game, in any notation. A lone
/// `1,4` may be two cells or a row and a column: it is read in whichever way is legal, and refused
/// if both are. The reader's guesses are added to `guesses`.
Result<AnyGame> read_cell_list(std::string_view text, const AnyGame& start, int base = 0,
                               ReaderGuesses* guesses = nullptr);

}  // namespace noughts
