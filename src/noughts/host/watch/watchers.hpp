#pragma once

#include <cstdlib>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

/// Finds out whether a program uses chance, without editing it. A check needs to know, because one
/// answer in each position is enough only for a program that does not. Environment variables such
/// as LD_PRELOAD and PYTHONPATH load a watcher into the program. The watcher wraps its language's
/// generators and clocks, and writes a note (see notes.hpp) when one is used.
///
/// For example, a Python bot that calls `random.choice` leaves the notes `runs python`, `watches
/// python` and `drew random`, which a DrawLog turns into Draws.
namespace noughts {

/// Writes the watchers' files into `folder`, which must exist. Throws a Failure if it cannot.
void install_watchers(const std::filesystem::path& folder);

/// The library to put in LD_PRELOAD. The program's environment also needs `watch::notes_variable`
/// and the `script_watching_variables`.
std::filesystem::path native_watcher_in(const std::filesystem::path& folder);

/// Words for `env`, such as `PYTHONPATH=...`, that load the watchers of scripts. `earlier` gives
/// the value that a variable would have had, or null.
std::vector<std::string> script_watching_variables(
    const std::filesystem::path& folder,
    const std::function<const char*(const char* name)>& earlier = std::getenv);

}  // namespace noughts
