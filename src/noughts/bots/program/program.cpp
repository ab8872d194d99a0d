#include "noughts/bots/program/program.hpp"

#include <algorithm>

#include "noughts/bots/program/broken_driver.hpp"

namespace noughts {

void WholeProgram::add_game(Answers answers, bool moved_first, DriverMaker make_driver) {
  setups.push_back({.answers = std::move(answers),
                    .make_driver = std::move(make_driver),
                    .moved_first = moved_first});
}

void WholeProgram::add_unlearnt(Answers answers, Error reason) {
  setups.push_back({.answers = std::move(answers), .reason = std::move(reason)});
}

void WholeProgram::add_faulty(Answers answers, const Fault& fault, const Game& game,
                              SideCheck::Exhibit exhibit) {
  setups.push_back({.answers = std::move(answers),
                    .make_driver = broken_driver(fault),
                    .known_fault = SideCheck{.side = game.position().to_move(),
                                             .verdict = Verdict::faulty,
                                             .complete = false,
                                             .games = 1,
                                             .faults = 1,
                                             .first_fault = std::pair(fault, game),
                                             .exhibit = std::move(exhibit)}});
}  // NOLINT(clang-analyzer-cplusplus.NewDeleteLeaks): it loses sight of the std::function.

bool WholeProgram::has_a_computer() const {
  return std::ranges::any_of(
      setups, [](const ProgramSetup& setup) { return setup.make_driver != nullptr; });
}

}  // namespace noughts
