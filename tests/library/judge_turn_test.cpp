#include "noughts/bots/program/judge_turn.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

namespace noughts {
namespace {

// Boards are written row by row, with X for us, O for the program, and @ for the move just made.
Cells cells_showing(std::string_view board, std::string_view symbols) {
  Cells cells = 0;
  for (Cell cell = 0; cell < 9; ++cell) {
    if (symbols.find(board[cell + (cell / 3)]) != std::string_view::npos) cells |= only(cell);
  }
  return cells;
}

Occupancy occupancy_of(std::string_view board) {
  return {cells_showing(board, "X@"), cells_showing(board, "O")};
}

std::string turn_in_words(const Turn& turn) {
  if (turn.kind == Turn::Kind::unread) return "unread: " + turn.fault.message;
  if (turn.kind == Turn::Kind::faulty) return turn.fault.message;
  if (turn.plays_on) return "plays on";
  return turn.reply ? fmt::format("replies {}", *turn.reply) : "no reply";
}

std::string verdict_on(std::string_view before, std::string_view after, Medium medium) {
  const Occupancy game = occupancy_of(before);
  const Occupancy shown = occupancy_of(after);
  const BoardChange change{.replies = shown.theirs & game.free(),
                           .overwritten = shown.theirs & game.ours,
                           .forged = shown.ours & ~game.ours};
  return turn_in_words(judge_turn(game, lowest(cells_showing(before, "@")), change, medium));
}

TEST(JudgeTurn, GivesEachMediumItsVerdict) {
  struct Row {
    const char* before;
    const char* after;
    const char* as_text;
    const char* as_graphics;
  };
  const std::vector<Row> rows{
      {"@../.../...", "X../.O./...", "replies 4", "replies 4"},
      {"@../.../...", "X../.../...", "no reply", "no reply"},
      {"@../.../...", "XO./.O./...", "made 2 moves in one turn", "made more than one move"},
      {"@../.../...", "XOO/.O./...", "filled 3 cells in one turn", "made more than one move"},
      {"@../.../...", "O../.../...", "put its mark on cell 0, which was taken",
       "put its mark over ours, in the top left cell"},
      {"@../.../...", "X../.O./..X", "put the user's mark on cell 8",
       "unread: our mark came where we did not click"},
      {"X.@/.O./...", "XOX/.X./...", "put the user's mark on cell 4",
       "unread: our mark came where we did not click"},
      // The program wins.
      {"OO./XX./..@", "OOO/XX./..X", "replies 2", "replies 2"},
      {"OO./XX./..@", "OOO/OO./..O", "put its mark on cell 3, which was taken", "replies 2"},
      {"OO./XX./..@", "OOO/XXO/OOX", "filled 4 cells in one turn", "replies 2"},
      {"OO./XX./..@", "OOO/XXO/..X", "made 2 moves in one turn", "made more than one move"},
      {"OO./XX./..@", "OOO/XXX/..X", "put the user's mark on cell 5", "replies 2"},
      // We win.
      {"XX@/O../..O", "XXX/O../..O", "no reply", "no reply"},
      {"XX@/O../..O", "XXX/OO./..O", "plays on", "plays on"},
      {"XX@/O../..O", "XXX/OOO/OOO", "plays on", "no reply"},
      {"XX@/O../..O", "OOO/O../..O", "put its mark on cell 0, which was taken", "no reply"},
      {"XX@/O../..O", "XXO/O../..O", "put its mark on cell 2, which was taken",
       "put its mark over ours, in the top right cell"},
      // The last cell.
      {"OXO/OXX/@O.", "OXO/OXX/XOO", "replies 8", "replies 8"},
      {"XOX/XOO/OX@", "XOX/XOO/OXX", "no reply", "no reply"}};
  for (const auto& [before, after, as_text, as_graphics] : rows) {
    EXPECT_EQ(verdict_on(before, after, Medium::text), as_text) << before << " " << after;
    EXPECT_EQ(verdict_on(before, after, Medium::graphics), as_graphics) << before << " " << after;
  }
}

// Plays on from `game`, where it is our turn, and returns how many replies were judged.
int judge_all_games_from(const Occupancy& game, Medium medium) {
  int judged = 0;
  for (const Cell move : EachCell(game.is_over() ? 0 : game.free())) {
    const Occupancy moved{game.ours | only(move), game.theirs};
    for (const Cell reply : EachCell(moved.is_over() ? 0 : moved.free())) {
      const Turn turn = judge_turn(moved, move, {.replies = only(reply)}, medium);
      EXPECT_TRUE(turn.kind == Turn::Kind::normal && turn.reply == reply && !turn.plays_on);
      judged += 1 + judge_all_games_from({moved.ours, moved.theirs | only(reply)}, medium);
    }
  }
  return judged;
}

TEST(JudgeTurn, AcceptsEveryLegalReplyOfEveryGame) {
  // The nodes at depths 2, 4, 6 and 8 of the game's tree.
  constexpr int second_players_moves = 72 + 3024 + 54'720 + 200'448;
  for (const Medium medium : {Medium::text, Medium::graphics})
    EXPECT_EQ(judge_all_games_from({}, medium), second_players_moves);
}

TEST(JudgeTurn, ALineThatIsCalledALossIsNoWin) {
  const Occupancy won = occupancy_of("XX@/OO./...");
  EXPECT_THAT(turn_in_words(unless_misere({}, won, "You lose!")), testing::StartsWith("unread"));
  EXPECT_EQ(turn_in_words(unless_misere({}, won, "You win!")), "no reply");
  EXPECT_EQ(turn_in_words(unless_misere({}, occupancy_of("X.@/O../..."), "You lose!")), "no reply");
  EXPECT_EQ(turn_in_words(unless_misere(Turn::illegal("cheated"), won, "You lose!")), "cheated");
}

}  // namespace
}  // namespace noughts
