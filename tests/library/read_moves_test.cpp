#include <gmock/gmock.h>

#include "noughts/notation/read/answer.hpp"
#include "noughts/notation/read/games.hpp"

namespace noughts {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;

TEST(ReadMoves, ReadsCellsAndPairsFromEitherBase) {
  for (const std::string_view text :
       {"0 1 4 8",
        "0,1,4,8",
        "[0, 1, 4, 8]",
        "0148",
        "a1 b1 b2 c3",
        "1. A1 B1 2. B2 C3",
        "row,col\n0,0\n0,1\n1,1\n2,2",
        "col,row\n0,0\n1,0\n1,1\n2,2",
        "move,player,cell\n1,X,0\n2,O,1\n3,X,4\n4,O,8",
        "Human: 0\nComputer: 1\nHuman: 4\nComputer: 8",
        "X 0 (a corner)\nO 1 (a mistake)\nX 4\nO 8 (forced)",
        "[[0,0,1],[0,1,2],[1,1,1],[2,2,2]]",
        "[('X', 0, 0), ('O', 0, 1), ('X', 1, 1), ('O', 2, 2)]",
        R"([{"move":1,"cell":0},{"move":2,"cell":1},{"move":3,"cell":4},{"move":4,"cell":8}])",
        "Player 1 plays 0\nPlayer 2 plays 1\nPlayer 1 plays 4\nPlayer 2 plays 8",
        "1 0\n2 1\n3 4\n4 8",
        "0: 0\n1: 1\n2: 4\n3: 8",
        "Turn 1 - 0\nTurn 2 - 1\nTurn 3 - 4\nTurn 4 - 8",
        "(4) [0, 1, 4, 8]",
        "game1 = array([0, 1, 4, 8], dtype=int64)",
        "[{col: 0, row: 0}, {col: 1, row: 0}, {col: 1, row: 1}, {col: 2, row: 2}]",
        "0-1-4-8",
        "0 -> 1 → 4 -> 8",
        "1 2 5 9",
        "0\r\n1\r\n4\r\n8\r\n",
        "X0 O1 X4 O8",
        "X: 0, O: 1, X: 4, O: 8",
        "0X 1O 4X 8O",
        "moves = (0, 1, 4, 8);",
        "Moves: 0, 1, 4, 8.",
        "1. 0 1 2. 4 8",
        "1. X plays 0\n2. O plays 1\n3. X plays 4\n4. O plays 8",
        "0 1\n4 8",
        "['0', '1', '4', '8']",
        R"({"game":7,"board":"3,3,3","x":"a","o":"b","moves":[0,1,4,8],"result":"draw"})",
        "[[0,0],[0,1],[1,1],[2,2]]",
        "X(1,1) - O(1,2) - X(2,2) - O(3,3)",
        "0,0 0,1 1,1 2,2",
        "0,0, 0,1, 1,1, 2,2",
        "0,1, 4,8",
        "0 0, 0 1, 1 1, 2 2",
        "0 0\n0 1\n1 1\n2 2",
        "history = [(1, 1), (1, 2), (2, 2), (3, 3)]",
        "[{row: 0, col: 0}, {row: 0, col: 1}, {row: 1, col: 1}, {row: 2, col: 2}]"}) {
    const Result<std::vector<PastedGame>> games = read_games({.moves = text}, {});
    ASSERT_TRUE(games) << text << ": " << games.error().message;
    ASSERT_EQ(games->size(), 1) << text;
    EXPECT_THAT(games->front().moves.value_or(MoveList{}).cells, ElementsAre(0, 1, 4, 8)) << text;
  }
}

TEST(ReadMoves, TellsOnePairFromTwoCells) {
  EXPECT_THAT(read_moves("(1, 2)")->cells, ElementsAre(5));
  EXPECT_THAT(read_moves("[[1, 2]]")->cells, ElementsAre(5));
  EXPECT_THAT(read_moves("[1, 2]")->cells, ElementsAre(1, 2));
  EXPECT_THAT(read_moves("1 2")->cells, ElementsAre(1, 2));
}

TEST(ReadMoves, SaysWhichBaseItTookAndCanBeTold) {
  EXPECT_TRUE(read_moves("0 4")->guesses.empty());
  EXPECT_THAT(texts_of(read_moves("5 1")->guesses), Contains("counted cells from 0"));
  EXPECT_THAT(texts_of(read_moves("5 9")->guesses), Contains(HasSubstr("from 1, as 9 shows")));
  EXPECT_THAT(read_moves("5 1", {Geometry(), 1})->cells, ElementsAre(4, 0));
  EXPECT_THAT(read_moves("(2,2) (1,1)", {Geometry(), 1})->cells, ElementsAre(4, 0));
}

TEST(ReadMoves, NotesWhoBegan) {
  EXPECT_EQ(read_moves("O4 X0")->first, Mark::o);
  EXPECT_EQ(read_moves("4 O 0 X")->first, Mark::o);
  EXPECT_EQ(read_moves("4 0")->first, std::nullopt);
}

TEST(ReadMoves, HeedsATagThatGivesTheFirstPlayersMark) {
  for (const std::string tag :
       {R"([Player1Mark "O"])", R"([Player2Mark "X"])", R"([First "O"])", R"([StartingSymbol "o"])",
        "player1_mark: O", "p1_symbol = 'O'", "Player 1 is O.", "Player 1: O, Player 2: X",
        "First move: O", "Player 0 is O. Player 1 is X.", R"([Player1Mark "X"] [FirstPlayer "2"])",
        R"([Player1Mark "X"] [First "O"])"}) {
    const Result<MoveList> list = read_moves("[Round \"3\"]\n" + tag + "\n\n1. b2 2. a1 3. c3\n");
    ASSERT_TRUE(list) << tag << ": " << list.error().message;
    EXPECT_EQ(list->first, Mark::o) << tag;
    EXPECT_THAT(list->cells, ElementsAre(4, 0, 8)) << tag;
  }
  EXPECT_EQ(read_moves("Player 1 is O.\nPlayer 1 plays 4\nPlayer 2 plays 0")->first, Mark::o);
  EXPECT_EQ(read_moves("Player 1 (O): 4\nPlayer 2 (X): 0")->first, Mark::o);
  EXPECT_EQ(read_moves("[Player1Mark \"O\"]\nX4 O0")->first, Mark::x);
  EXPECT_EQ(read_moves("[Winner \"O\"]\n4 0")->first, std::nullopt);
  const auto record = read_games({.moves = R"({"player1Mark": "O", "moves": [4, 0]})"}, {});
  EXPECT_EQ(record->front().moves.value_or(MoveList{}).first, Mark::o);
}

TEST(ReadMoves, NeverJoinsARowAndAColumnByAnd) {
  EXPECT_THAT(read_moves("O took 1 and 2", {}, {.is_one_side = true})->cells, ElementsAre(1, 2));
  EXPECT_EQ(read_moves("O took 1 and 2").error().remedy, Error::Remedy::against);
  EXPECT_THAT(read_moves("X took row 1 and column 2")->cells, ElementsAre(5));
  const Geometry large = Geometry::make(8, 8, 5).value();
  EXPECT_THAT(read_moves("X took 1 and 0, O took 4 and 7", {large})->cells,
              ElementsAre(1, 4, 0, 7));
}

TEST(ReadMoves, NeverTakesOneSidesMovesForBothSides) {
  for (const std::string_view text :
       {"X plays 0, 7, 6", "X: 0 7 6", "I played 0, 7, 6", "my moves: 0 7 6",
        "Human: 0\nHuman: 7\nHuman: 6", "X0 X7 X6"}) {
    const Result<MoveList> list = read_moves(text);
    ASSERT_FALSE(list) << text;
    EXPECT_EQ(list.error().remedy, Error::Remedy::against) << text;
    EXPECT_THAT(read_moves(text, {}, {.is_one_side = true})->cells, ElementsAre(0, 7, 6)) << text;
  }
}

TEST(ReadMoves, TakesAnOrderFromEachSidesListUnlessItIsSorted) {
  EXPECT_THAT(read_moves("X: 4, 0, 7\nO: 8, 1")->cells, ElementsAre(4, 8, 0, 1, 7));
  EXPECT_EQ(read_moves("X: 0, 4, 7\nO: 1, 8")->held, (Marks{0b010010001, 0b100000010}));
}

TEST(ReadMoves, NamesTheMoveThatItCannotRead) {
  EXPECT_THAT(read_moves("0 4 9").error().message, HasSubstr("move 3 is off the board: 9"));
  EXPECT_THAT(read_moves("0 -1").error().message, HasSubstr("move 2 is off the board: -1"));
  EXPECT_THAT(read_moves("0 99999999999").error().message, HasSubstr("move 2 is off"));
  EXPECT_THAT(read_moves("(0,0) (1,5)").error().message,
              HasSubstr("move 2 is off the board: (1,5)"));
  EXPECT_THAT(read_moves("(0,0) (1) (2,2)").error().message, HasSubstr("move 2"));
  EXPECT_THAT(read_moves("X0 O1 O2").error().message, HasSubstr("move 3 is marked O"));
  EXPECT_THAT(read_moves("b2 d1").error().message, HasSubstr("move 2 is off the board: d1"));
  EXPECT_FALSE(read_moves("1.5"));
  EXPECT_FALSE(read_moves(""));
}

std::string refusal_of_moves(std::string_view text) {
  const Result<std::vector<PastedGame>> games = read_games({.moves = text}, {});
  return games ? "it was read" : games.error().message;
}

TEST(ReadMoves, RefusesATableThatLeavesACellBlank) {
  for (const std::string_view text :
       {"move,player,cell\n1,X,\n2,O,\n3,X,", "move,cell\n1,\n2,", "move,row,col\n1,,\n2,,\n3,,",
        "move,x,y\n1,,\n2,,", "| move | player | cell |\n|-|-|-|\n| 1 | X | |\n| 2 | O | |",
        "move player cell\n1 X\n2 O", "move\tcell\n1\t\n2\t"})
    EXPECT_EQ(refusal_of_moves(text), "move 1 in the table has no cell") << text;
  EXPECT_EQ(refusal_of_moves("move,cell\n1,4\n2,\n3,8"), "move 2 in the table has no cell");
}

TEST(ReadMoves, ReadsATableWhoseOtherColumnsAreBlankOrQuoted) {
  for (const std::string_view text :
       {"move,cell,note\n1,4,\"good, central\"\n2,8,ok",
        "| move | cell | note |\n|-|-|-|\n| 1 | 4 | |\n| 2 | 8 | ok |",
        "| | player | cell |\n|-|-|-|\n| 0 | X | 4 |\n| 1 | O | 8 |", "turn | X | O\n1 | 4 | 8"})
    EXPECT_THAT(read_moves(text).value().cells, ElementsAre(4, 8)) << text;
}

TEST(ReadMoves, NeverTakesTheCountsOfABoardForMoves) {
  EXPECT_EQ(refusal_of_moves("x3/1o1/3"),
            "cannot read the board 'x3/1o1/3': row 1 has 4 cells, but a 3x3 board needs 3");
  EXPECT_THAT(refusal_of_moves("x2/1o1"), HasSubstr("has 2 rows"));
  EXPECT_THAT(refusal_of_moves("x2/1o1/3 then 8"), HasSubstr("is a board"));
  EXPECT_THAT(read_position("x3/1o1/3").error().message, HasSubstr("row 1 has 4 cells"));
  EXPECT_EQ(read_last_board({.moves = "x2/1o1/3"}, {}).value().boards.back(),
            (Marks{0b1, 0b10000}));
  for (const std::string_view text : {"X4/O1/X8", "4X/1O/8X", "X4O1/X8", "X4/1/8", "4/1/8"})
    EXPECT_THAT(read_moves(text).value().cells, ElementsAre(4, 1, 8)) << text;
}

TEST(ReadMoves, TakesNoDictionaryWithABadKeyForMoves) {
  EXPECT_EQ(read_position("{4: 'X', 4: 'O'}").error().message, "the key 4 comes twice");
  EXPECT_EQ(read_position("{4: 'X', 12: 'O'}").error().message, "the key 12 is off the board");
  EXPECT_EQ(read_position("{'top-L': 1, 'top-L': 2}").error().message, "the key 0 comes twice");
}

TEST(FindAnswer, PrefersItsOwnMoveToOneThatItPutsToTheOpponent) {
  for (const std::string_view text :
       {"My move: 2\nYour move: 3?", "I will play 2. Your move: 3?", "2\nYour next move: 3",
        "Answer: 2\nYour move: 3", "Your move: 3\nMy move: 2", "Your move: 2",
        "I think O will play 3. Your move: 2", "My move: 3. Wait, your move: 2",
        "My move: 3\nYour answer: 2"})
    EXPECT_THAT(find_answer(text, {}), ElementsAre(Mention{{2}})) << text;
}

}  // namespace
}  // namespace noughts
