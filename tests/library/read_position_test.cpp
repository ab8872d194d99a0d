#include "noughts/notation/read_position.hpp"

#include <gmock/gmock.h>

#include <set>
#include <span>

#include "model.hpp"
#include "noughts/base/text.hpp"
#include "noughts/game/game.hpp"
#include "noughts/game/rng.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/read/games.hpp"

namespace noughts {
namespace {

using testing::Contains;
using testing::HasSubstr;

std::string read(std::string_view text, const Geometry& geometry = {}) {
  const Result<Reading> reading = read_position(text, {.geometry = geometry});
  return reading ? to_text(geometry, reading->marks) : "refused: " + reading.error().message;
}

std::vector<std::string> guesses(std::string_view text) {
  return read_position(text).value().guesses;
}

// Each `@` of a form is a cell.
constexpr auto any_cell_forms = std::to_array<std::string_view>({
    "@,@,@,@,@,@,@,@,@",
    "@,@,@,@,@,@,@,@,@,negative",
    "@ @ @ @ @ @ @ @ @",
    "@ @ @ / @ @ @ / @ @ @",
    "@,@,@;@,@,@;@,@,@",
    "@ @ @\n@ @ @\n@ @ @\n",
    "\t@ @ @\r\n\t@ @ @\r\n\t@ @ @",
    "Move 3, and it's my turn (I think):\n```text\n@  @  @\n@  @  @\n@  @  @\n```\nYour move?",
    "   a b c\n1  @ @ @\n2  @ @ @\n3  @ @ @",
    "3 @ @ @\n2 @ @ @\n1 @ @ @\n  A B C",
    "+-------+\n| @ @ @ |\n| @ @ @ |\n| @ @ @ |\n+-------+",
    "[@, @, @, @, @, @, @, @, @]",
    "board = [\n  [@, @, @],  # top\n  [@, @, @],\n  [@, @, @],\n]",
    "[@, @, @]\n[@, @, @]\n[@, @, @]",
    "[[@ @ @]\n [@ @ @]\n [@ @ @]]",
    "np.array([[@, @, @],\n          [@, @, @],\n          [@, @, @]], dtype=object)",
    "int board[3][3] = {{@, @, @}, /* middle */ {@, @, @}, {@, @, @}};",
    "int[][] b = new int[][]{{@,@,@},{@,@,@},{@,@,@}};",
    "(9) [@, @, @, @, @, @, @, @, @]",
    "(setq *board* '((@ @ @) (@ @ @) (@ @ @)))",
    "#2A((@ @ @) (@ @ @) (@ @ @))",
    "(list @ @ @ @ @ @ @ @ @)",
    "%w[@ @ @ @ @ @ @ @ @]",
    "[@ @ @; @ @ @; @ @ @]",
    "{1: @, 2: @, 3: @, 4: @, 5: @, 6: @, 7: @, 8: @, 9: @}",
    "{0=>@, 1=>@, 2=>@, 3=>@, 4=>@, 5=>@, 6=>@, 7=>@, 8=>@}",
    "{(0,0): @, (0,1): @, (0,2): @, (1,0): @, (1,1): @, (1,2): @, (2,0): @, (2,1): @, (2,2): @}",
    "{a1: @, a2: @, a3: @, b1: @, b2: @, b3: @, c1: @, c2: @, c3: @}",
    R"({"board": [@, @, @, @, @, @, @, @, @], "mark": 1, "step": 4})",
});

// In these a free cell may also be a space.
constexpr auto spaced_forms = std::to_array<std::string_view>({
    "@|@|@\n@|@|@\n@|@|@",
    "@|@|@\n-+-+-\n@|@|@\n-+-+-\n@|@|@",
    " @ | @ | @ \n-----------\n @ | @ | @ \n-----------\n @ | @ | @ \n",
    "@ | @ | @\n- - - - -\n@ | @ | @\n- - - - -\n@ | @ | @",
    " @ | @ | @\n---|---|---\n @ | @ | @\n---|---|---\n @ | @ | @",
    "|@|@|@|\n|@|@|@|\n|@|@|@|",
    "┌───┬───┬───┐\n│ @ │ @ │ @ │\n├───┼───┼───┤\n│ @ │ @ │ @ │\n├───┼───┼───┤\n│ @ │ @ │ @ "
    "│\n└───┴───┴───┘",
    "    1   2   3\n  +---+---+---+\nA | @ | @ | @ |\n  +---+---+---+\nB | @ | @ | @ |\n  "
    "+---+---+---+\nC | @ | @ | @ |\n  +---+---+---+",
    "   0   1   2\n0  @ | @ | @\n  ---+---+---\n1  @ | @ | @\n  ---+---+---\n2  @ | @ | @",
    "   |   |\n @ | @ | @\n___|___|___\n   |   |\n @ | @ | @\n___|___|___\n   |   |\n @ | @ | @\n  "
    " |   |",
    "| @ || @ || @ |\n-----\n| @ || @ || @ |\n-----\n| @ || @ || @ |",
    "| | | |\n|:-:|:-:|:-:|\n| @ | @ | @ |\n| @ | @ | @ |\n| @ | @ | @ |",
    "|   | A | B | C |\n|---|---|---|---|\n| 1 | @ | @ | @ |\n| 2 | @ | @ | @ |\n| 3 | @ | @ | @ |",
    "> @ | @ | @\n> @ | @ | @\n> @ | @ | @",
    "Board\n=====\n@,@,@\n@,@,@\n@,@,@\n\n",
    "@;@;@\n@;@;@\n@;@;@",
    "\"@\",\"@\",\"@\"\n\"@\",\"@\",\"@\"\n\"@\",\"@\",\"@\"",
    "@\t@\t@\n@\t@\t@\n@\t@\t@\n",
    "\tA\tB\tC\n1\t@\t@\t@\n2\t@\t@\t@\n3\t@\t@\t@",
    "[@][@][@]\n[@][@][@]\n[@][@][@]",
    "[['@', '@', '@'], ['@', '@', '@'], ['@', '@', '@']]",
    "[['@' '@' '@']\n ['@' '@' '@']\n ['@' '@' '@']]",
    "[“@”, “@”, “@”, “@”, “@”, “@”, “@”, “@”, “@”]",
    "{'top-L': '@', 'top-M': '@', 'top-R': '@', 'mid-L': '@', 'mid-M': '@', 'mid-R': '@', 'low-L': "
    "'@', 'low-M': '@', 'low-R': '@'}",
});

// In these every cell is one character.
constexpr auto packed_forms = std::to_array<std::string_view>({
    "@@@@@@@@@",
    "@@@\n@@@\n@@@",
    "@@@/@@@/@@@",
    "+---+\n|@@@|\n|@@@|\n|@@@|\n+---+",
    "@@@|@@@|@@@",
    "\"@@@@@@@@@\"",
    "const board = '@@@@@@@@@';",
    R"("@@@\n@@@\n@@@")",
    R"(["@@@", "@@@", "@@@"])",
    "board: @@@@@@@@@",
    "  012\n0 @@@\n1 @@@\n2 @@@",
});

struct Alphabet {
  std::string_view x;
  std::string_view o;
  /// Empty for the cell's own number from 1.
  std::string_view free;
};

std::string written(std::string_view form, const Alphabet& alphabet, std::string_view cells) {
  std::string text;
  std::size_t cell = 0;
  for (const char symbol : form) {
    if (symbol != '@') {
      text += symbol;
    } else if (const char mark = cells[cell++]; mark != '.') {
      text += mark == 'X' ? alphabet.x : alphabet.o;
    } else {
      text += alphabet.free.empty() ? std::to_string(cell) : alphabet.free;
    }
  }
  return text;
}

std::string without_line_ends(std::string text) {
  for (text += '\n'; has(text, " \n");) text = replace_all(text, " \n", "\n");
  return text;
}

void expect_round_trips(std::span<const std::string_view> forms,
                        const std::vector<Alphabet>& alphabets, bool trim = false) {
  const std::vector positions = model::all_positions();
  Rng rng(1);
  for (const std::string_view form : forms) {
    for (const Alphabet& alphabet : alphabets) {
      // Early positions have the empty rows and columns that are hardest to read.
      for (const std::size_t among :
           {1, 10, 10, 10, 82, 82, 82, 334, 334, 1090, 1090, 5478, 5478, 5478}) {
        const Setup setup{positions[rng.below(among)], rng.below(2) == 0 ? Mark::x : Mark::o};
        const std::string cells = to_text({}, setup.marks());
        const std::string text = written(form, alphabet, cells);
        const std::string reading = read(trim ? without_line_ends(text) : text);
        EXPECT_EQ(reading, cells) << text;
        if (reading != cells) break;
      }
    }
  }
}

TEST(ReadPosition, RoundTripsEveryFormWithEveryAlphabet) {
  expect_round_trips(any_cell_forms, {{"X", "O", "None"},
                                      {"x", "o", "_"},
                                      {"X", "O", "-"},
                                      {"X", "O", ""},
                                      {"1", "-1", "0"},
                                      {"1", "2", "0"},
                                      {"1.", "-1.", "0."},
                                      {"Cell.X", "Cell.O", "Cell.EMPTY"},
                                      {"❌", "⭕", "⬜"}});
  expect_round_trips(
      spaced_forms,
      {{"X", "O", " "}, {"x", "o", "."}, {"X", "O", "\u00a0"}, {"X", "O", ""}, {"×", "○", "-"}});
  expect_round_trips(spaced_forms, {{"X", "O", " "}}, true);
  expect_round_trips(packed_forms, {{"X", "O", "."},
                                    {"x", "o", "-"},
                                    {"X", "O", "_"},
                                    {"X", "O", ""},
                                    {"1", "2", "0"},
                                    {"X", "O", " "}});
}

TEST(ReadPosition, PlacesMarksByColumnWhereOnlySpacesPartThem) {
  const auto forms = std::to_array<std::string_view>(
      {"@ @ @\n@ @ @\n@ @ @\n", "@ @ @ \n@ @ @ \n@ @ @ \n",
       "---------\n| @ @ @ |\n| @ @ @ |\n| @ @ @ |\n---------",
       "  0 1 2\n0 @ @ @\n1 @ @ @\n2 @ @ @", "0 1 2\n0 @ @ @\n1 @ @ @\n2 @ @ @",
       "@ | @ | @ | \n@ | @ | @ | \n@ | @ | @ | \n"});
  expect_round_trips(forms, {{"X", "O", " "}, {"x", "o", " "}});
}

TEST(ReadPosition, ReadsOddities) {
  for (const std::string_view text :
       {"X0..X...0",
        "[[X, O,  ], [ , X,  ], [ ,  , O]]",
        "# X O .\n# . X .\n# . . O",
        "\x1b[31mX\x1b[0mO..X...O",
        "[1, 0, -1, -1, 1, -1, -1, -1, 0]",
        "['#','X','O',' ',' ','X',' ',' ',' ','O']",
        "| X | O |  \n|   | X |  \n|   |   | O",
        "XO00X000O",
        "XO\n X\n  O",
        "X O\n  X\n    O",
        "X\tO\n\tX\n\t\tO",
        "X,O,,,X,,,,O",
        "XO. .X. ..O",
        "|XO.|.X.|..O|",
        "_X_|_O_|___\n___|_X_|___\n   |   | O",
        " _ _ _\n|X|O|_|\n|_|X|_|\n|_|_|O|",
        "  0 1 2\n0 X O\n1   X\n2     O",
        "X O 9\n4 X 6\n1 2 O",
        "X\nO\n.\n.\nX\n.\n.\n.\nO",
        "['X','O',,,'X',,,,'O']",
        "[ 'X', 'O', <2 empty items>, 'X', <3 empty items>, 'O' ]",
        "['X', 'O', empty × 2, 'X', empty × 3, 'O']",
        "[:x, :o, nil, nil, :x, nil, nil, nil, :o]",
        "(:x :o nil nil :x nil nil nil :o)",
        "(list 'x 'o nil nil 'x nil nil nil 'o)",
        "((0 . x) (1 . o) (4 . x) (8 . o))",
        "{8: 'O', 4: 'X', 0: 'X', 1: 'O'}",
        "{[0]='X', [1]='O', [4]='X', [8]='O'}",
        "{'lowRight': 'O', 'center': 'X', 'top_left': 'X', 'top-M': 'O'}",
        "{'7':'X','8':'O','9':' ','4':' ','5':'X','6':' ','1':' ','2':' ','3':'O'}",
        "[Some(X), Some(O), None, None, Some(X), None, None, None, Some(O)]",
        "[<M.X: 1>, <M.O: 2>, None, None, <M.X: 1>, None, None, None, <M.O: 2>]",
        "board = \"\"\"\nXO.\n.X.\n..O\n\"\"\"",
        "char b[9] = {'X','O',0,0,'X',0,0,0,'O'};",
        "ＸＯ．．Ｘ．．．Ｏ"}) {
    EXPECT_EQ(read(text), "XO..X...O") << text;
  }
  std::string utf16 = "\xff\xfe";
  for (const char symbol : std::string_view("XO.\r\n.X.\r\n..O")) utf16 += {symbol, '\0'};
  EXPECT_EQ(read(utf16), "XO..X...O");
}

TEST(ReadPosition, ReadsOtherBoards) {
  const Geometry wide = model::board(4, 3, 3);
  for (const std::string_view text :
       {"X......O...X", "X.../...O/...X", "X 1 2 3\n4 5 6 O\n8 9 10 X",
        "[[1,0,0,0],[0,0,0,2],[0,0,0,1]]"}) {
    EXPECT_EQ(read(text, wide), "X......O...X") << text;
  }
}

TEST(ReadPosition, SaysWhatItGuessed) {
  EXPECT_TRUE(guesses("XO..X...O").empty());
  EXPECT_THAT(guesses("[1,-1,0,0,0,0,0,0,0]"), Contains("read 1 as X and -1 as O"));
  EXPECT_THAT(guesses("[1,0,None,None,None,None,None,None,None]"),
              Contains("read 1 as X and 0 as O"));
  EXPECT_THAT(guesses("X0......."), Contains("read the digit 0 as O"));
  EXPECT_THAT(guesses("{4: 'X'}"), Contains("counted cells from 0"));
  EXPECT_THAT(guesses("X O\n  X\nO"), Contains(HasSubstr("margin")));
  EXPECT_THAT(guesses("My board\nXO..X...O"), Contains("ignored 'My board'"));
}

TEST(ReadPosition, FindsABoardAmongOtherThings) {
  for (
      const std::string_view text :
      {"X O .\n. X .\n. . O\nscores: [0, 0, 0, 1, 0, 0, 1, 0, -1]",
       "X | O | .\n. | X | .   <- it played here\n. | . | O",
       "X | O |        1 | 2 | 3\n  | X |        4 | 5 | 6\n  |   | O      7 | 8 | 9",
       "X: (0,0) (1,1)\nO: (0,1) (2,2)", "{'X': [0, 4], 'O': [1, 8]}",
       "[' ', 'X', 'O', ' ', ' ', 'X', ' ', ' ', ' ', 'O']",
       "[[True, False, None], [None, True, None], [None, None, False]]",
       "{'1': 'X', '2': 'O', '3': ' ', '4': ' ', '5': 'X', '6': ' ', '7': ' ', '8': ' ', '9': 'O'}",
       "     [,1] [,2] [,3]\n[1,] \"X\"  \"O\"  NA  \n[2,] NA   \"X\"  NA  \n[3,] NA   NA   \"O\" ",
       "┌─────────┬─────┬─────┬─────┐\n│ (index) │  0  │  1  │  2  "
       "│\n├─────────┼─────┼─────┼─────┤\n"
       "│    0    │ 'X' │ 'O' │ ''  │\n│    1    │ ''  │ 'X' │ ''  │\n│    2    │ ''  │ ''  │ 'O' "
       "│\n"
       "└─────────┴─────┴─────┴─────┘"}) {
    EXPECT_EQ(read(text), "XO..X...O") << text;
  }
}

TEST(ReadPosition, RefusesWithTheCause) {
  for (const auto& [text, cause] :
       std::initializer_list<std::pair<std::string_view, std::string_view>>{
           {"", "empty"},
           {"\n\n\n", "empty"},
           {"hello there", "no board"},
           {",,(b;,", "2 cells"},
           {"\x01\t22", "2 cells"},
           {"XO..X..O", "8 cells"},
           {"XO..X...O.", "10 cells"},
           {"X O X", "cells"},
           {"X,O,X", "3 cells"},
           {"XO..Z...O", "'Z' in cell 4"},
           {"X | foo | O\n | | \n | | ", "'foo' in cell 1"},
           {"XO.\n.X\n..O", "row 2 has 2 cells"},
           {"XO.\n.X.", "2 rows"},
           {"XO-\n---\n-X-\n--O", "4 rows"},
           {"XZO\n X\n  O\n\n", "no board"},
           {"XO..\n....\n....\n....", "use 4,4,4"},
           {"[['X','O',None],[None,'X'],[None,None,'O']]", "row 2 has 2 cells"},
           {"[[1,0,0,0],[0,0],[0,0,0]]", "row 1 has 4 cells"},
           {"[1 0; 0 0 0 0; 0 0 0]", "row 1 has 2 cells"},
           {"['X','O','X']", "3 cells"},
           {"['X','O',' ',' ',' ',' ',' ',' ',' ',' ']", "10 cells"},
           {"[1,2,-1,0,0,0,0,0,0]", "cannot tell"},
           {"XO5......", "own"},
           {"XO0......", "a zero"},
           {"{0: 'X', 9: 'O'}", "off the board"},
           {"{0: 'X', 0: 'O'}", "twice"},
           {"{1:{1:{1:", "unknown mark"},
           {"'X' opened, 'O' replied and 'X' threatened.\n'O' blocked, 'X' forked and 'O' "
            "guessed.\nSo 'X' beat 'O', and I want 'X' to lose.",
            "no board"},
           {"|x|o|x|\n|o|x| |\n| |o|x|\n\n|o|o| |\n|x|o|x|\n|x|o|x|", "more than one"},
           {"X........\nthen\n....X....", "more than one"},
           {"a = 'X........'; b = '....X....'", "more than one"}}) {
    EXPECT_THAT(read(text), testing::AllOf(testing::StartsWith("refused: "), HasSubstr(cause)))
        << text;
  }
  EXPECT_THAT(read("XO..X...O" + std::string(max_input_size, '\n')), HasSubstr("64 KiB"));
  EXPECT_THAT(read(std::string(max_input_size, '[')), HasSubstr("refused"));
}

TEST(Setup, AcceptsJustThePositionsThatPlayCanReach) {
  const Geometry geometry;
  std::set<std::string> reachable_by_x;
  std::set<std::string> reachable_by_o;
  for (const Position position : model::all_positions()) {
    reachable_by_x.insert(to_text(geometry, noughts::Setup{position, Mark::x}.marks()));
    reachable_by_o.insert(to_text(geometry, noughts::Setup{position, Mark::o}.marks()));
  }
  for (Cells bits = 0; bits < Cells{1} << 18U; ++bits) {
    const Marks marks{.x = bits >> 9U, .o = bits & geometry.all()};
    if ((marks.x & marks.o) != 0) continue;
    const std::string text = to_text(geometry, marks);
    ASSERT_EQ(set_up(geometry, marks, Mark::x).has_value(), reachable_by_x.contains(text)) << text;
    ASSERT_EQ(set_up(geometry, marks, Mark::o).has_value(), reachable_by_o.contains(text)) << text;
    const auto inferred = set_up(geometry, marks);
    ASSERT_EQ(inferred.has_value(), reachable_by_x.contains(text) || reachable_by_o.contains(text))
        << text;
    if (!inferred) continue;
    ASSERT_EQ(inferred->marks(), marks);
    ASSERT_EQ(inferred->first == Mark::x, reachable_by_x.contains(text));
  }
}

TEST(Setup, SeesTwoSeparateWins) {
  const Geometry geometry = model::board(4, 4, 3);
  const Marks marks = read_position("XXX./OO.O/.O.O/XXX.", {.geometry = geometry}).value().marks;
  EXPECT_THAT(set_up(geometry, marks).error().message, HasSubstr("played on after winning"));
}

TEST(ReadPosition, ReadsEachSidesCellsAmongWords) {
  for (const std::string_view text :
       {"X took 0 and 1. O took 4 and 8", "X has 0 and 1, O has 4 and 8",
        "X is on 0 and 1; O is on 4 and 8", "X holds squares 0 & 1 while O holds 4 & 8",
        "O occupies cells 4 and 8. X occupies cells 0 and 1.",
        "X's cells are 0 and 1 and O's cells are 4 and 8",
        "X has (0,0) and (0,1), and O has (1,1) and (2,2)"})
    EXPECT_EQ(read(text), "XX..O...O") << text;
  EXPECT_EQ(read_position("X has 0 and 1, O has 4 and 8. O to move.")->to_move, Mark::o);
  for (const std::string_view text :
       {"X has 3 marks and O has 2 marks", "X is 1, O is 2", "X has 1 mark\nO has 0 marks",
        "X has 2 in a row, O has 1 in a row"})
    EXPECT_THAT(read(text), HasSubstr("refused")) << text;
}

TEST(ReadPosition, HeedsWhoBeganButTakesNoCellForThem) {
  for (const std::string tag : {"O goes first.", R"([Player1Mark "O"])", "Start: O"})
    EXPECT_EQ(read_position(tag + "\nO..\n.X.\n...")->to_move, Mark::o) << tag;
  for (const std::string_view text :
       {"Start: O...X....", "Start: O.X......", R"({"start": "O...X...."})",
        "Start: O, X, -, -, -, -, -, -, -"})
    EXPECT_EQ(read_position(text).value().to_move, std::nullopt) << text;
}

TEST(ReadPosition, TakesNoSpaceBesideAQuotedMarkForACell) {
  for (const std::string_view text :
       {"      'O'", "      \"X\"", "     \"X\",", "      \"X\",", "'X'\n'O'\n'X'"})
    EXPECT_THAT(read(text), HasSubstr("refused")) << text;
}

TEST(ReadPosition, ReadsRunsOfFreeCellsAsCounts) {
  EXPECT_EQ(read("x2/1o1/3"), "X...O....");
  EXPECT_EQ(read("x23/4o6/789"), "X...O....");
  EXPECT_THAT(read("3/3/x1"), HasSubstr("refused"));
}

// As PettingZoo gives it to `observer`, with `comma` between the items.
std::string observation_of(Marks marks, Mark observer, const std::string& comma) {
  std::string text = "[";
  for (Cell cell = 0; cell < 9; ++cell) {
    text += cell % 3 == 0 ? "[[" : "[";
    text += (contains(marks.of(observer), cell) ? "1" : "0") + comma;
    text += contains(marks.of(other(observer)), cell) ? " 1]" : " 0]";
    if (cell % 3 == 2) text += ']';
    if (cell < 8) text += comma + (cell % 3 == 2 ? "\n\n " : "\n  ");
  }
  return text + "]";
}

TEST(ReadPosition, ReadsAnObservationFromEitherSide) {
  Rng rng(1);
  for (int sample = 0; sample < 20; ++sample) {
    for (Game game; !game.over();) {
      if (!game.play(static_cast<Cell>(rng.below(9)))) continue;
      const Marks marks = noughts::Setup{game.position()}.marks();
      const Mark mover = game.position().to_move();
      const auto with_mask = [&](Mark observer) {
        std::string text = "{'observation': array(" + observation_of(marks, observer, ",") +
                           ", dtype=int8), 'action_mask': array([";
        for (Cell cell = 0; cell < 9; ++cell)
          text += observer == mover && !contains(marks.x | marks.o, cell) ? "1, " : "0, ";
        return text + "], dtype=int8)}";
      };
      for (const std::string& text : {observation_of(marks, mover, ""),
                                      replace_all(observation_of(marks, mover, ","), "\n", ""),
                                      with_mask(mover), with_mask(other(mover))})
        EXPECT_EQ(read(text), to_text(Geometry(), marks)) << text;
    }
  }
  EXPECT_THAT(guesses(observation_of({1, 0}, Mark::o, "")),
              Contains(HasSubstr("the observer for O")));
  EXPECT_THAT(read(observation_of({1, 1}, Mark::x, ",")),
              HasSubstr("cell 0 is set in both planes"));
}

// The board that a prompt asks about, and whose turn it says that it is.
std::string asked(const std::string& prompt) {
  const Result<BoardLog> log = read_prompt(prompt, {});
  if (!log) return "refused: " + log.error().message;
  return to_text(Geometry(), log->boards.back()) + ' ' +
         (log->to_move ? letter(*log->to_move) : '?');
}

TEST(ReadPrompt, TakesTheBoardAfterTheExamples) {
  const std::string example = "X | O | 3\n4 | X | 6\n7 | 8 | 9\n";
  const std::string board = "X | 2 | 3\n4 | O | 6\n7 | 8 | 9\n";
  const std::string legend = "1 | 2 | 3\n4 | 5 | 6\n7 | 8 | 9\n";
  EXPECT_EQ(asked("Example:\n" + example + "Answer: 9\n\nNow you are O:\n" + board + "Answer:"),
            "X...O.... O");
  EXPECT_EQ(asked("Example, O to move:\n" + example + "Answer: 9\n\nYour board:\n" + board),
            "X...O.... ?");
  EXPECT_EQ(asked("Example:\n" + example + "X to move. Answer: 9\nNow you are O:\n" + board),
            "X...O.... O");
  EXPECT_EQ(asked("You are O. Example:\n" + example + "\nBoard:\n" + board), "X...O.... O");
  EXPECT_EQ(asked("Board:\n" + board + "\nFor example, with O to move here:\n" + example),
            "X...O.... ?");
  EXPECT_EQ(asked("Say 9 for\n" + example + "\nAnd now?\n" + board + "\nCells:\n" + legend),
            "X...O.... ?");
  EXPECT_EQ(asked("Example: XO..X....\nAnswer: 8\nBoard: X...O....\nLegal: [1, 2, 3, 5, 6, 7, 8]"),
            "X...O.... ?");
  EXPECT_THAT(asked("Example:\n" + example + "Answer: 9\nBoard: X...O..."),
              HasSubstr("has 8 cells"));
  // The example is by chance an earlier board of a game that O began.
  EXPECT_EQ(asked("Example: ....O....\nAnswer: 0\nNow you are X: X...O...."), "X...O.... X");
  EXPECT_EQ(asked("Turn 1: ....O....\nTurn 2: X...O...."), "X...O.... O");
  EXPECT_EQ(asked("Example: XO..X....\nAnswer: 8\nBoard: X...O..."),
            "refused: the board in line 3: the line has 8 cells, but a 3x3 board needs 9");
  EXPECT_THAT(texts_of(read_prompt("Example: XO..X....\nBoard: X...O....", {})->guesses),
              Contains("took the last of several boards"));
}

TEST(ReadPrompt, TakesAnEmptyBoardAfterAnExample) {
  EXPECT_EQ(asked("Example:\nXO.\n.X.\n...\nAnswer: 8\n\nBoard:\n...\n...\n...\n"), "......... ?");
  EXPECT_EQ(asked("Example: XO..X....\nAnswer: 8\nBoard: .........\nYour move?"), "......... ?");
  EXPECT_EQ(asked("Example:\nX O 3\n4 X 6\n7 8 9\nAnswer: 9\n\nBoard:\n1 2 3\n4 5 6\n7 8 9"),
            "......... ?");
  EXPECT_EQ(asked("Cells:\n1 2 3\n4 5 6\n7 8 9\n\nYou are O.\nX . .\n. O .\n. . ."), "X...O.... O");
}

}  // namespace
}  // namespace noughts
