#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "noughts/notation/read/board_logs.hpp"
#include "noughts/notation/read/moves.hpp"

/// read/ finds boards and moves in pasted text, and `read_games` is its entry point. For
/// `My game: X4 O0 X8` it gives one game: the empty board, and the moves 4, 0 and 8.
///
/// The text first goes through plain_text. For boards, find_boards locates each one, and board_logs
/// joins them into games. For moves, written_moves finds the cells' names and their players, and
/// moves puts them on the board. games.cpp chooses between the two, since users give moves where a
/// position is asked for, and the reverse. A record is an object with a `moves` key, such as
/// `{"board": "3,3,3", "moves": [4, 0]}`.
namespace noughts {

/// The most bytes that a file of game records may have. Other text is limited to `max_input_size`.
inline constexpr std::size_t max_records_size = std::size_t{64} << 20U;

/// A game as it was pasted: one or more boards, and perhaps moves that follow the last.
struct PastedGame {
  /// The board that was asked for, or the size that a record gives.
  AnyBoard board;
  BoardLog log = {.boards = {WrittenMarks{}}};
  std::optional<MoveList> moves = {};
};

/// The texts that were given as a position and as moves. If only one is given, it is read as
/// whichever it really is.
struct PastedText {
  std::optional<std::string_view> position = {};
  std::optional<std::string_view> moves = {};
  /// Whether the moves are one side's alone, with the replies to be filled in by a player.
  bool is_one_side = false;
  /// Whether the position is a prompt for a language model, which may show examples before the
  /// board that it asks about.
  bool is_prompt = false;
  /// The most bytes that either text may have, unless it is records.
  std::size_t max_size = max_input_size;
};

/// Every game in the text, and at least one.
Result<std::vector<PastedGame>> read_games(const PastedText& pasted, const ReadSettings& settings);

/// The board on which the pasted game ends, as a log of that one board. Fails if there are several
/// games, or if a record is of another board.
Result<BoardLog> read_last_board(const PastedText& pasted, const ReadSettings& settings);

/// The board that a prompt for a language model asks about, and whose turn the prompt says it is. A
/// bare board is accepted too.
Result<BoardLog> read_prompt(std::string_view text, const ReadSettings& settings);

/// Whether the first line of `text` is a game record: a JSON object with `moves`.
bool begins_with_record(std::string_view text);

}  // namespace noughts
