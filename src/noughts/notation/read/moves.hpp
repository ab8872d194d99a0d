#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read/written_moves.hpp"

namespace noughts {

/// Moves that have been placed on the board.
struct MoveList {
  /// The cells are all on the board, but are not yet known to be legal.
  std::vector<Cell> cells = {};
  /// Who made the first move, if the list says.
  std::optional<Mark> first = {};
  ReaderGuesses guesses = {};
  /// How the text names cells.
  Numbering numbering = {};
  /// Set in place of `cells` if the text lists each side's cells without their order of play.
  std::optional<WrittenMarks> held = {};
  /// Whether the text says whose each move is.
  bool names_players = false;
  /// Whether the moves were taken for both sides' with nothing to show it, as in `4 0 8`.
  bool is_bare = false;
  /// The `white` of a header such as `[White "O"]`, whose mark may or may not have begun.
  std::string unclear_tag = {};
};

/// What is known of a list of moves beside its text.
struct MoveContext {
  /// The numbering that the position's drawing shows, if it has labels or numbered free cells.
  Numbering shown = {};
  /// Whether the moves are one side's alone.
  bool is_one_side = false;
  /// Whether each side's list may be taken to be in the order played.
  bool lists_are_moves = true;
};

/// Reads a list of moves, such as `4 0 8` or `X(1,1) O(0,0)`. Fails unless it is plain which side
/// made each move. The text must have been through `plain_text`.
Result<MoveList> read_moves(std::string_view text, const ReadSettings& settings = {},
                            const MoveContext& context = {});

/// The same, for moves that `read_written_moves` has found.
Result<MoveList> place_moves(WrittenMoves written, ReadSettings settings,
                             const MoveContext& context);

}  // namespace noughts
