#pragma once

#include <cstdlib>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/draws.hpp"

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

/// The notes of one run's watchers, which notes.hpp describes.
class DrawLog {
 public:
  /// Takes in every complete note in `text`, and skips the rest.
  void read(std::string_view text);
  /// Takes in the words of one note.
  void add(std::string_view note);

  /// The sources that were noted, and `unwatched` too if no watcher was loaded, or none for some
  /// language that ran.
  [[nodiscard]] Draws draws() const;
  /// Only the sources that were noted.
  [[nodiscard]] Draws seen() const { return draws_; }

 private:
  Draws draws_;
  std::set<std::string, std::less<>> running_;
  std::set<std::string, std::less<>> watched_{"native"};
};

/// What a program printed, without the notes that went to the same terminal.
std::string without_notes(std::string_view text);

}  // namespace noughts
