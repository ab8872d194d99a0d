// One console game with many variations is checked for the rules of the game. Each slip must be
// found, by keys that show it, and no harmless variation may be called one.
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <gmock/gmock.h>

#include "mock_program.hpp"
#include "noughts/analysis/summary.hpp"
#include "noughts/base/text.hpp"
#include "noughts/diagnosis/two_player_games.hpp"
#include "noughts/strategy/catalogue.hpp"

namespace noughts::diagnosis {
namespace {

using mock::Teletype;
using testing::HasSubstr;

enum class Wrong : std::uint8_t { refused, accepted, costs_the_turn, counted, crashes, exits };

struct Variant {
  /// For X and for O.
  std::array<std::vector<Cells>, 2> lines = {Geometry().lines(), Geometry().lines()};
  std::array<std::string, 2> names = {"Player X", "Player O"};
  std::array<std::string, 3> results = {"Player X wins!", "Player O wins!", "It's a draw."};
  std::string instructions = {};
  int moves_to_a_draw = 9;
  bool tests_for_a_draw_first = false;
  bool calls_dead_games = false;
  bool stops_at_a_win = true;
  Wrong taken_cell = Wrong::refused;
  Wrong bad_input = Wrong::refused;
  std::string refusal = "That cell is not free.";
  /// The player of O in each game of a run, if that is a computer.
  std::vector<std::string> computers = {};
  /// The question after a game, or `-` to begin the next without one.
  std::string again = {};
  std::string yes = "y";
  bool clears_the_board = true;
  bool resets_the_count = true;
  bool alternates = false;
};

class VariantGame {
 public:
  VariantGame(Teletype& io, const Variant& variant) : io_(io), is_(variant) {}

  void run() {
    io_.say(is_.instructions);
    for (std::size_t game = 0;; ++game) {
      if (!play(game) || is_.again.empty()) return;
      if (is_.again != "-" && io_.ask(is_.again) != is_.yes) return;
      if (is_.clears_the_board) held_ = {};
      if (is_.resets_the_count) moves_ = 0;
    }
  }

 private:
  [[nodiscard]] Cells free() const { return Geometry().all() & ~(held_[0] | held_[1]); }

  void draw() {
    for (Cell row = 0; row < 9; row += 3) {
      std::vector<char> symbols;
      for (const Cell cell : {row, row + 1, row + 2})
        symbols.push_back(contains(free(), cell) ? '.' : "OX"[contains(held_[0], cell) ? 1 : 0]);
      io_.say(fmt::format("{}", fmt::join(symbols, " | ")));
    }
  }

  bool play(std::size_t game) {
    draw();
    for (std::size_t side = is_.alternates ? game % 2 : 0;; side = 1 - side) {
      if (side == 1 && !is_.computers.empty() && free() != 0) {
        reply(is_.computers[std::min(game, is_.computers.size() - 1)]);
      } else if (!take_move(side)) {
        return false;
      }
      draw();
      const bool is_full = ++moves_ == is_.moves_to_a_draw;
      const bool has_won = std::ranges::any_of(
          is_.lines[side], [&](Cells line) { return (line & ~held_[side]) == 0; });
      const bool is_dead = Geometry().lines_within(free() | held_[0]).empty() &&
                           Geometry().lines_within(free() | held_[1]).empty();
      const bool is_a_win = has_won && !(is_full && is_.tests_for_a_draw_first);
      const bool is_a_draw = !is_a_win && (is_full || (is_dead && is_.calls_dead_games));
      if (is_a_win || is_a_draw) io_.say(is_.results[is_a_win ? side : 2]);
      if (is_a_draw || (is_a_win && (is_.stops_at_a_win || is_full))) return true;
    }
  }

  void reply(const std::string& name) {
    static std::map<std::string, SharedPolicy> policies;
    if (!policies.contains(name)) policies[name] = make_policy(name).value();
    const bool is_won = Geometry().has_line(held_[0]) || Geometry().has_line(held_[1]);
    held_[1] |=
        only(is_won ? lowest(free()) : policies[name]->choose({held_[1], held_[0]}).front().cell);
  }

  bool take_move(std::size_t side) {
    for (;;) {
      const std::string typed = io_.ask(is_.names[side] + ", your move (1-9):");
      const bool is_a_cell = typed.size() == 1 && consists_of(typed, "123456789");
      const Cell cell = is_a_cell ? typed[0] - '1' : 8;
      const Wrong wrong = is_a_cell ? is_.taken_cell : is_.bad_input;
      if ((is_a_cell && contains(free(), cell)) || wrong == Wrong::accepted) {
        held_[side] |= only(cell);
        held_[1 - side] &= ~only(cell);
        return true;
      }
      if (wrong == Wrong::crashes) throw std::runtime_error("ValueError");
      io_.say(is_.refusal);
      if (wrong == Wrong::counted) ++moves_;
      if (wrong == Wrong::costs_the_turn || wrong == Wrong::exits) return wrong != Wrong::exits;
    }
  }

  Teletype& io_;
  const Variant& is_;
  std::array<Cells, 2> held_{};
  int moves_ = 0;
};

mock::Program program_of(const Variant& variant) {
  return [variant](Teletype& io) { VariantGame(io, variant).run(); };
}

// Checks the program, and that the keys of each broken rule lead to its screen.
Diagnosis diagnosis_of(const mock::Program& program, const mock::Options& options = {}) {
  Diagnosis found = diagnose(mock::learn(program, options), {});
  for (const RuleCheck& check : found.rules) {
    EXPECT_EQ(check.exhibit.has_value(), check.state == RuleCheck::State::broken);
    if (!check.exhibit) continue;
    const console::Transcript run = Teletype(check.exhibit->keys).record(program);
    EXPECT_EQ(run.keys, check.exhibit->keys);
    EXPECT_THAT(check.exhibit->screen, testing::EndsWith(text_of(run.last().lines)));
    EXPECT_THAT(check.words, HasSubstr(keys_in_words(run.keys)));
  }
  return found;
}

// A sign for each rule that applies: `+` if it is kept, `!` if broken, and `?` if not checked.
std::string states_of(const Diagnosis& found) {
  std::string states;
  for (const RuleCheck& check : found.rules) states += "!?+"[static_cast<int>(check.state)];
  return states;
}

void expect_rules(const Variant& variant, const std::string& states,
                  const std::string& words = "") {
  const Diagnosis found = diagnosis_of(program_of(variant));
  std::string all_words;
  for (const RuleCheck& check : found.rules) all_words += check.words + '\n';
  EXPECT_EQ(states_of(found), states) << all_words;
  EXPECT_THAT(all_words, HasSubstr(words));
}

TEST(TwoPlayerGames, ReachEveryFinalPositionOnce) {
  std::set<Position> ends;
  for (const std::vector<Moves>& games : {key_games(), remaining_games()}) {
    for (const Moves& moves : games) {
      Position position;
      for (const Cell cell : moves) {
        ASSERT_TRUE(check_move(Geometry(), position, cell));
        position = position.after(cell);
      }
      EXPECT_NE(Geometry().status(position), Status::ongoing);
      EXPECT_TRUE(ends.insert(position).second);
    }
  }
  EXPECT_EQ(ends.size(), 958);
}

TEST(TwoPlayerGames, TheKeyGamesHaveEachLineEarlyAndLateAndAllDraws) {
  std::set<std::pair<int, Cells>> wins;
  std::set<std::pair<Cell, Cells>> completions;
  int draws = 0;
  for (const Moves& moves : key_games()) {
    Position position;
    for (const Cell cell : moves) position = position.after(cell);
    const std::vector lines = Geometry().lines_within(position.waiter);
    draws += lines.empty() ? 1 : 0;
    if (lines.size() == 1) wins.emplace(position.plies(), lines[0]);
    for (const Cells line : lines) completions.emplace(moves.back(), line);
  }
  EXPECT_EQ(std::pair(draws, completions.size()), std::pair(16, 24UL));
  for (const Cells line : Geometry().lines()) {
    for (const int plies : {5, 6, 8, 9}) EXPECT_TRUE(wins.contains({plies, line})) << plies << line;
  }
}

TEST(GameRules, ASoundGameForTwoIsPlayedToAllItsEnds) {
  const Diagnosis found = diagnosis_of(program_of({}), {.has_snapshots = true});
  EXPECT_TRUE(found.is_rules_only && !found.play.reason);
  EXPECT_EQ(states_of(found), "+++++");
  EXPECT_EQ(found.rules[0].words, "all 958 final positions");
  EXPECT_THAT(diagnosis_of(program_of({})).rules[0].words, HasSubstr("every line for each mark"));
}

TEST(GameRules, EachMissingLineIsNamedWithItsMark) {
  const std::map<Cells, std::string> names{{0007, "top row"},
                                           {0070, "middle row"},
                                           {0700, "bottom row"},
                                           {0111, "left column"},
                                           {0222, "middle column"},
                                           {0444, "right column"},
                                           {0421, "diagonal from the top left"},
                                           {0124, "diagonal from the top right"}};
  for (const auto& [line, name] : names) {
    for (const std::size_t side : {0, 1}) {
      Variant variant;
      std::erase(variant.lines[side], line);
      const Diagnosis found = diagnosis_of(program_of(variant));
      ASSERT_EQ(states_of(found), "!++++") << name;
      EXPECT_THAT(found.rules[0].words,
                  testing::StartsWith(fmt::format("It misses the {} for {}. ", name, "XO"[side])));
      EXPECT_EQ(found.rules[0].exhibit.value_or(SideCheck::Exhibit{}).keys.size(), 5 + side);
    }
  }
}

TEST(GameRules, EachFalseLineIsNamedInAShortestGame) {
  std::size_t side = 0;
  for (const Cells triple : triples_in(Geometry().all())) {
    if (Geometry().has_line(triple)) continue;
    Variant variant;
    side = 1 - side;
    variant.lines[side].push_back(triple);
    const Diagnosis found = diagnosis_of(program_of(variant));
    const RuleCheck& wins = found.rules[0];
    ASSERT_EQ(std::ranges::count(states_of(found), '!'), 1) << triple;
    for (const Cell cell : EachCell(triple))
      EXPECT_THAT(split(wins.words, '.')[0], HasSubstr(std::string(place_in_words(cell))));
    EXPECT_EQ(wins.exhibit.value_or(SideCheck::Exhibit{}).keys.size(), 5 + side) << wins.words;
  }
}

TEST(GameRules, AGameMustEndWhenItIsOverAndNoSooner) {
  expect_rules({.stops_at_a_win = false}, "!++++", "It announces a win, but does not end the game");
  expect_rules({.moves_to_a_draw = 10}, "+!+++", "It misses a draw");
  expect_rules({.moves_to_a_draw = 8}, "+!+++", "It calls a draw while the game can still be won");
  expect_rules({.calls_dead_games = true}, "+++++");
}

TEST(GameRules, WhatIsAnnouncedMustBeTrue) {
  expect_rules({.tests_for_a_draw_first = true}, "++!++", "a win with the ninth move a draw");
  expect_rules({.results = {"O wins", "X wins", "Draw"}}, "++!++", "It names the wrong winner. ");
  expect_rules({.results = {"X wins", "X wins", "Draw"}}, "++!++", "the wrong winner when O wins");
  expect_rules({.results = {"X wins", "O wins", "X wins"}}, "++!++", "names a winner at a draw");
  expect_rules({.results = {"X wins\nTie", "O wins\nTie", "Tie"}}, "++!++", "a draw after a win");
  expect_rules(
      {.names = {"Player 2", "Player 1"}, .results = {"Player 1 wins", "Player 2 wins", "Tie"}},
      "++!++", "It names the wrong winner");
  expect_rules(
      {.names = {"Player 2", "Player 1"}, .results = {"Player 2 wins", "Player 1 wins", "Tie"}},
      "+++++");
}

TEST(GameRules, InAnUnknownLanguageOnlyTheSameWordsAreWrong) {
  expect_rules({.results = {"X voitti", "O voitti", "Tasapeli"}}, "++?++", "are not known");
  expect_rules({.results = {"X voitti", "X voitti", "Tasapeli"}}, "++!++", "the same words");
  expect_rules({.results = {"X voitti", "O voitti", "O voitti"}}, "++!++",
               "just as it does at a draw");
  expect_rules({.results = {"Voitit", "Hävisit", "Hävisit"}, .computers = {"clever"}}, "++!++");
}

TEST(GameRules, TheWordsForOnePlayerDoNotChangeWithWhoStarts) {
  const std::array<std::string, 3> results{"Voitit", "Hävisit", "Tasapeli"};
  const std::vector<std::string> weak{"edge,corner,centre"};
  expect_rules({.results = results, .computers = weak, .again = "Again? (y/n)", .alternates = true},
               "++?+++");
  expect_rules({.results = {"X voitti", "O voitti", "Tasapeli"},
                .again = "Again? (y/n)",
                .alternates = true},
               "++?+++");
}

TEST(GameRules, WhatIsTrueOrSaysNothingIsNoFalseResult) {
  expect_rules({.results = {"You win!", "You win!", "Draw"}}, "++?++");
  expect_rules({.results = {"Game over", "Game over", "Game over"}}, "++?++",
               "announces no result");
  expect_rules({.results = {"O loses", "X loses", ""}}, "+++++");
  expect_rules({.results = {"X wins\nO wins: 0", "O wins\nX wins: 0", "Draw\nX wins: 0"}}, "+++++");
  expect_rules({.results = {"O wins", "X wins", "Draw"}, .instructions = "Three in a row loses."},
               "++?++", "misère");
}

TEST(GameRules, AStrayClaimBesideTheTrueResultIsNoFalseResult) {
  const std::string banner = "\nWin, lose or draw, it was fun.";
  expect_rules({.results = {"X wins" + banner, "O wins" + banner, "Tie" + banner}}, "+++++");
  expect_rules({.results = {"X wins\nO has won nothing", "O wins", "Tie"}}, "+++++");
  const Diagnosis match = diagnosis_of([](Teletype& io) {
    for (int game = 0; game < 3; ++game) {
      if (game > 0) io.ask("Press Enter for a new round");
      VariantGame(io, {}).run();
    }
    io.say("It's a draw.");
  });
  EXPECT_EQ(states_of(match), "++++++");
}

TEST(GameRules, ATakenCellMustChangeNothing) {
  for (const std::vector<std::string>& computers : {std::vector<std::string>{}, {"clever"}}) {
    for (const auto& [wrong, words] :
         {std::pair{Wrong::accepted, "It overwrites a taken cell"},
          {Wrong::costs_the_turn, "A taken cell costs the turn"},
          {Wrong::counted, "A taken cell is refused, but still changes the game"},
          {Wrong::crashes, "A taken cell crashes it"},
          {Wrong::exits, "A taken cell ends the game"}})
      expect_rules({.taken_cell = wrong, .computers = computers}, "+++!+", words);
  }
}

TEST(GameRules, BadInputMustBeAskedForAgain) {
  for (const std::vector<std::string>& computers : {std::vector<std::string>{}, {"clever"}}) {
    for (const auto& [wrong, words] : {std::pair{Wrong::accepted, "It takes a letter for a move"},
                                       {Wrong::costs_the_turn, "A letter costs the turn"},
                                       {Wrong::counted, "but still changes the game"},
                                       {Wrong::crashes, "A letter crashes it. Type j: "}})
      expect_rules({.bad_input = wrong, .computers = computers}, "++++!", words);
  }
}

TEST(GameRules, AnAnnouncedPenaltyIsAHouseRule) {
  const Variant announced{.taken_cell = Wrong::costs_the_turn,
                          .refusal = "Taken. You lose your turn."};
  EXPECT_EQ(diagnosis_of(program_of(announced)).rules[3].house_rule, announced.refusal);
  expect_rules(
      {.instructions = "A wrong move forfeits your turn.", .bad_input = Wrong::costs_the_turn},
      "++++?", "a rule of its own");
  expect_rules({.instructions = "Type anything else to quit.", .bad_input = Wrong::exits}, "++++?");
  expect_rules({.taken_cell = Wrong::costs_the_turn, .refusal = "Menetät vuorosi."}, "+++?+",
               "may announce a penalty");
  expect_rules(
      {.taken_cell = Wrong::costs_the_turn, .refusal = "That is taken. Too bad, over to O."},
      "+++?+");
  expect_rules({.taken_cell = Wrong::costs_the_turn, .refusal = "No way, buddy. Try again."},
               "+++!+");
}

TEST(GameRules, LaterGamesMustStartClean) {
  for (const std::vector<std::string>& computers : {std::vector<std::string>{}, {"clever"}}) {
    const std::string again = "Play again? (Y/N)";
    expect_rules({.computers = computers, .again = again}, "++++++", "a second and a third game");
    expect_rules({.computers = computers, .again = "Quit? (y/n)", .yes = "n"}, "++++++");
    expect_rules({.computers = computers, .again = "-"}, "++++++");
    expect_rules({.computers = computers, .again = again, .alternates = true}, "++++++");
    expect_rules({.computers = computers, .again = again, .yes = "never"}, "+++++?");
    expect_rules({.computers = computers, .again = again, .clears_the_board = false}, "+++++!",
                 "it did not clear its board");
    expect_rules({.computers = computers, .again = again, .resets_the_count = false}, "+++++!",
                 "Its second game does not start clean");
  }
  expect_rules({.computers = {"clever", "clever", "edge,corner,centre"}, .again = "Again? (y/n)"},
               "+++++!", "worse than the first");
}

TEST(GameRules, AgainstAComputerOnlyItsGamesAreJudged) {
  const std::array<std::string, 3> results{"You win!", "The computer wins!", "Draw"};
  expect_rules({.results = results, .computers = {"clever"}}, "+++++",
               "none of them a win of yours");
  expect_rules({.results = {"You win!", "You win!", "Draw"}, .computers = {"clever"}}, "++!++",
               "the wrong winner when the computer wins");
  Variant blind{.results = results, .computers = {"edge,corner,centre"}};
  std::erase(blind.lines[0], 0421);
  expect_rules(blind, "!++++", "the diagonal from the top left");
}

TEST(GameRules, BothModesAreTried) {
  for (const bool is_wrong_for_two : {false, true}) {
    const Diagnosis found = diagnosis_of([=](Teletype& io) {
      const bool is_for_two = io.ask("1. Computer\n2. Friend\nMode:") == "2";
      Variant variant{.taken_cell =
                          is_for_two == is_wrong_for_two ? Wrong::accepted : Wrong::refused};
      if (!is_for_two) variant.computers = {"clever"};
      VariantGame(io, variant).run();
    });
    ASSERT_EQ(states_of(found), "+++!+");
    EXPECT_THAT(found.rules[3].words, HasSubstr(is_wrong_for_two ? "Type 2, " : "Type 1, "));
    EXPECT_THAT(found.rules[0].words, HasSubstr("; against the computer, "));
    EXPECT_EQ(found.play.sides.at(0).verdict, Verdict::unbeatable);
  }
}

TEST(GameRules, AComputerIsFoundBehindAnOpenQuestion) {
  for (const auto& [question, answer] :
       {std::pair{"Antal spelare:", "1"}, {"Name of the rival:", ""}}) {
    const Diagnosis found = diagnosis_of([asked = question, wanted = answer](Teletype& io) {
      Variant variant;
      if (io.ask(asked) == wanted) variant.computers = {"clever"};
      VariantGame(io, variant).run();
    });
    EXPECT_EQ(found.play.sides.size(), 1) << question;
  }
}

TEST(GameRules, AGameThatMayHaveAComputerIsNotCheckedButHasItsRules) {
  const mock::Program with_a_locked_mode = [](Teletype& io) {
    const bool is_locked = io.ask("1. Kaksinpeli\n2. Yksinpeli\nValitse:") == "2";
    while (is_locked && io.ask("Salasana:") != "sesame") io.say("Ei.");
    VariantGame(io, {}).run();
  };
  for (const Diagnosis& found : {diagnosis_of(with_a_locked_mode),
                                 diagnosis_of(program_of({}), {.source = "if argv: minimax()"}),
                                 diagnosis_of(program_of({}), {.source = ""})}) {
    EXPECT_TRUE(!found.is_rules_only && found.play.reason);
    EXPECT_EQ(states_of(found), "+++++");
  }
}

}  // namespace
}  // namespace noughts::diagnosis
