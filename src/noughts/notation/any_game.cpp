#include "noughts/notation/any_game.hpp"

#include <fmt/format.h>

#include "noughts/base/text.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/read/games.hpp"
#include "noughts/notation/read/geometry.hpp"
#include "noughts/notation/ultimate.hpp"

namespace noughts {
namespace {

Result<MoveList> moves_of_one_game(std::string_view text, const ReadSettings& settings) {
  const Result<std::vector<PastedGame>> games = read_games({.moves = text}, settings);
  if (!games) return tl::unexpected(games.error());
  const auto& [board, log, moves] = games->front();
  if (board != settings.board) {
    return failure(fmt::format("it is a game on the board '{}', not {}", to_text(board),
                               to_text(settings.board)));
  }
  if (games->size() > 1 || !moves || !log.boards.back().empty())
    return failure("give one list of moves, in the order played");
  return *moves;
}

// The cell that a text such as `1,4` names if it is read as a row and a column.
std::optional<Cell> as_lone_pair(std::string_view text, int base, const AnyBoard& board) {
  const std::vector parts = split(text, ',');
  if (parts.size() != 2) return std::nullopt;
  const std::optional row = parse_number<int>(trimmed(parts[0]));
  const std::optional column = parse_number<int>(trimmed(parts[1]));
  return row && column ? find_cell(CellName::pair(*row, *column), base, board) : std::nullopt;
}

}  // namespace

Result<AnyBoard> read_board(std::string_view text) {
  const std::string name = lower_case(trimmed(text));
  if (name == "ultimate") return AnyBoard(Ultimate());
  if (name == "ultimate-draw") return AnyBoard(Ultimate(Ultimate::Tiebreak::none));
  if (name.starts_with('u')) {
    return failure("bad board " + quoted_excerpt(text) +
                   ": write ultimate, ultimate-draw or W,H,K");
  }
  return read_geometry(text).map([](const Geometry& geometry) { return AnyBoard(geometry); });
}

std::string to_text(const AnyBoard& board) {
  if (board.plain() != nullptr) return to_text(*board.plain());
  return board == Ultimate() ? "ultimate" : "ultimate-draw";
}

std::string position_text(const AnyGame& game) {
  if (const Game* plain = game.plain()) return to_text(plain->geometry(), plain->position());
  return to_text(game.ultimate()->position());
}

std::optional<std::string> board_meant_by(std::string_view word) {
  const std::string name = lower_case(trimmed(word));
  if (const Result<AnyBoard> board = read_board(replace_all(name, "x", ",")))
    return to_text(*board);
  const std::vector sides = split(name, 'x');
  if (sides.size() != 2) return std::nullopt;
  const int width = parse_number<int>(sides[0]).value_or(0);
  const int height = parse_number<int>(sides[1]).value_or(0);
  if (width < 2 || height < 2) return std::nullopt;
  if (width == 9 && height == 9) return "ultimate";
  return fmt::format("{},{},{}", width, height, usual_line_length(width, height));
}

Result<AnyGame> play_moves(AnyGame game, const MoveList& moves) {
  if (moves.first.value_or(game.to_move()) != game.to_move()) {
    return failure(fmt::format("move 1 is marked {}, but it is {}'s turn",
                               letter(other(game.to_move())), letter(game.to_move())));
  }
  for (int number = 1; const Cell cell : moves.cells) {
    if (const Result<void> played = game.play(cell); !played)
      return failure(fmt::format("move {} is illegal: {}", number, played.error().message));
    ++number;
  }
  return game;
}

Result<AnyGame> read_cell_list(std::string_view text, const AnyGame& start, int base,
                               ReaderGuesses* guesses) {
  text = trimmed(text);
  if (text.empty()) return start;
  const Result<MoveList> moves = moves_of_one_game(text, {start.board(), base});
  if (!moves) return tl::unexpected(moves.error());
  Result<AnyGame> game = play_moves(start, *moves);
  const std::optional pair = as_lone_pair(text, base, start.board());
  if (pair && start.check(*pair) && moves->cells.size() == 2) {
    if (!game) return play_moves(start, {.cells = {*pair}});
    return failure(fmt::format("write ({0}) for a row and a column, or [{0}] for two cells", text));
  }
  if (guesses != nullptr) add_guesses(*guesses, moves->guesses);
  return game;
}

}  // namespace noughts
