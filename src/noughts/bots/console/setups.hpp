#pragma once

#include <functional>
#include <vector>

#include "noughts/bots/console/explorer.hpp"
#include "noughts/bots/program/program.hpp"

/// Decides what the exploring of a console program has shown: which setups it has, which crashes
/// are its faults, and why it cannot be checked, if it cannot.
namespace noughts::console {

/// The fault of a program that stopped at `screen`, before it asked for any input. Throws a Failure
/// if the program may not be to blame: if this machine lacks something, or if it is not surely a
/// game and so may only have been run in the wrong way. A syntax error or death by a signal is a
/// fault even without `is_surely_a_game`.
Fault fault_at_start(const Screen& screen, bool is_surely_a_game);

using DriverForDialogue = std::function<DriverMaker(const Dialogue&)>;

/// Adds a setup to `program` for each ending. If none is a game, throws a Failure that says why,
/// quoting the program's `first` screen if no ending tells more. `source` is all of its source
/// code, which is only searched for signs of a computer player.
void add_setups(WholeProgram& program, const std::vector<Ending>& endings, const Screen& first,
                const Hints& hints, std::string_view source, const DriverForDialogue& driver_for);

}  // namespace noughts::console
