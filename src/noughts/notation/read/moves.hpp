#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read/written_moves.hpp"

namespace noughts {

struct MoveList {
  /// All on the board, but not yet known to be legal.
  std::vector<Cell> cells = {};
  /// Who made the first of them, if the list says.
  std::optional<Mark> first = {};
  ReaderGuesses guesses = {};
  Numbering numbering = {};
  /// In place of `cells`, where each side's are listed and their order is not known.
  std::optional<WrittenMarks> held = {};
  /// Whether the text says whose each move is.
  bool names_players = false;
  /// Whether nothing shows that they are both sides' moves, as in `4 0 8`.
  bool is_bare = false;
  /// The name of a tag whose mark may be the first player's, as in `[White "O"]`.
  std::string unclear_tag = {};
};

/// What is known of a list of moves beside its text.
struct MoveContext {
  /// The numbering of a grid that came with the moves.
  Numbering shown = {};
  /// Whether it is meant to be one side's moves.
  bool is_one_side = false;
  /// Whether each side's list may be taken to be in the order played.
  bool lists_are_moves = true;
};

/// Refuses moves unless it is plain whose they are. Requires `plain_text`.
Result<MoveList> read_moves(std::string_view text, const ReadSettings& settings = {},
                            const MoveContext& context = {});

/// The same, for moves that `read_written_moves` has found.
Result<MoveList> place_moves(WrittenMoves written, ReadSettings settings,
                             const MoveContext& context);

}  // namespace noughts
