// The recognition of prompts and labels, which consoles, pages and windows share.
#include "noughts/bots/program/prompts.hpp"

#include <gtest/gtest.h>

#include "noughts/bots/gui/menu.hpp"
#include "noughts/bots/program/level_ranking.hpp"

namespace noughts {
namespace {

TEST(Prompts, AWordIsNotFoundInsideAnotherOfAnyAlphabet) {
  for (const char* text : {"Não", "Opção", "Доска", "Выберите сложность"})
    EXPECT_FALSE(mentions(text, "o n до сложно")) << text;
  for (const char* text : {"¿O?", "«n»", "1×n", "选择O方", "от 1 ДО 9", "Легко"})
    EXPECT_TRUE(mentions(text, "o n до легк*")) << text;
}

TEST(Prompts, APromptForAMoveNamesCellsOrTheirRange) {
  for (const char* prompt : {"Your move (1-9):", "Pick 0 to 8", "Row and column?", "Casilla:"})
    EXPECT_TRUE(speaks_of_cells({prompt})) << prompt;
  for (const char* prompt : {"Level (1-3):", "Rounds, up to 19?", "Get three in a row!"})
    EXPECT_FALSE(speaks_of_cells({prompt})) << prompt;
}

TEST(Prompts, ADialogGetsTheObviousAnswerThatAConsoleWould) {
  for (const auto& [prompt, answer] : {std::pair{"What is your name?", "Ann"},
                                       {"Board size:", "3"},
                                       {"How many rounds?", "1"},
                                       {"Choose your symbol", "X"}}) {
    EXPECT_EQ(obvious_answers({prompt}).at(0).answer, answer) << prompt;
    const gui::Dialog dialog{.kind = gui::Dialog::Kind::prompt, .text = prompt};
    EXPECT_EQ(gui::question_of(dialog).choices.at(0).control.value, answer) << prompt;
  }
  EXPECT_TRUE(obvious_answers({"1) 4x4", "2) 3x3", "Board size:"}).empty());
}

TEST(Prompts, OnlyAPlainWayOutLeadsElsewhere) {
  for (const char* label : {"Quit", "Salir", "Play on 4x4"})
    EXPECT_TRUE(leads_elsewhere(label)) << label;
  for (const char* label : {"Play until you quit", "3x3 or 4x4", "About as hard as it gets"})
    EXPECT_FALSE(leads_elsewhere(label)) << label;
}

TEST(Prompts, AFaultySetupHasAComputerButAnUnlearntOneDoesNot) {
  WholeProgram program;
  program.add_unlearnt({}, {.message = "its board took no click"});
  EXPECT_FALSE(program.has_a_computer());
  Game game;
  game.play_legal(4);
  program.add_faulty({}, {Fault::Kind::crash, "threw TypeError"}, game, {});
  ASSERT_TRUE(program.has_a_computer());
  const ProgramSetup& faulty = program.setups.back();
  EXPECT_EQ(faulty.known_fault.value_or(SideCheck{}).side, Mark::o);
  EXPECT_EQ(faulty.make_driver({})->begin(1, false).fault.message, "threw TypeError");
}

}  // namespace
}  // namespace noughts
