#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/notation/read/board_reading.hpp"
#include "noughts/notation/read/statements.hpp"

namespace noughts {

/// The boards of one game, each with more marks than the one before. A lone board is a log too.
struct BoardLog {
  std::vector<WrittenMarks> boards = {};
  ReaderGuesses guesses = {};
  Numbering numbering = {};
  /// The side to move, if the text names it.
  std::optional<Mark> to_move = {};
  /// Whether any of the boards is drawn on several lines.
  bool is_drawn = false;
  /// Whether the board was chosen from several in a prompt. A phrase such as `O to move` elsewhere
  /// in that prompt may then be about another board.
  bool follows_examples = false;
  /// In ultimate, the small board that the text says must be played in.
  std::optional<int> target = {};
};

/// The games whose boards are in `text`, at least one. Boards that cannot follow one another are
/// refused. If the text is a prompt for a language model, only the board that it asks about is
/// read. The text must have been through `plain_text`.
Result<std::vector<BoardLog>> read_board_logs(std::string_view text, const ReadSettings& settings,
                                              bool is_prompt);

/// Who began, if one of the boards has more marks of one side.
std::optional<Mark> opener_of(const BoardLog& log);

}  // namespace noughts
