#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "noughts/notation/read/board_logs.hpp"
#include "noughts/notation/read/moves.hpp"

namespace noughts {

/// Records may take this much, where other text has `max_input_size`.
inline constexpr std::size_t max_records_size = std::size_t{64} << 20U;

/// A game as it was pasted: one or more boards, and perhaps moves that follow the last.
struct PastedGame {
  /// The board that was asked for, or the size that a record gives.
  AnyBoard board;
  BoardLog log = {.boards = {WrittenMarks{}}};
  std::optional<MoveList> moves = {};
};

/// What was given as a position, and as moves. Either alone may really be the other.
struct PastedText {
  std::optional<std::string_view> position = {};
  std::optional<std::string_view> moves = {};
  /// Whether the moves are meant to be one side's.
  bool is_one_side = false;
  /// Whether the position is a prompt, which may show examples before the board that it asks about.
  bool is_prompt = false;
  /// The most bytes that either text may have, unless it is records.
  std::size_t max_size = max_input_size;
};

/// Every game in the text, and at least one.
Result<std::vector<PastedGame>> read_games(const PastedText& pasted, const ReadSettings& settings);

/// The one board on which the pasted game ends. Fails if there are several games, or a record is of
/// another board.
Result<BoardLog> read_last_board(const PastedText& pasted, const ReadSettings& settings);

/// The board that a prompt asks about, and whose turn it says that it is. A bare board will do too.
Result<BoardLog> read_prompt(std::string_view text, const ReadSettings& settings);

/// Whether its first line is a JSON object with `moves`.
bool begins_with_record(std::string_view text);

}  // namespace noughts
