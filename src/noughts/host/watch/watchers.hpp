#pragma once

#include <cstdlib>
#include <filesystem>
#include <functional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/draws.hpp"

/// Watching whether a program in any language draws on chance, by its environment alone.
namespace noughts {

/// Writes the watchers' files into `folder`, which must exist. Throws a Failure if it cannot.
void install_watchers(const std::filesystem::path& folder);

/// The library for LD_PRELOAD. A program also needs watch::notes_variable, and these others.
std::filesystem::path native_watcher_in(const std::filesystem::path& folder);

/// Words for `env`, such as `PYTHONPATH=...`, that load the watchers of scripts. `earlier` gives
/// the value that a variable would have had, or null.
std::vector<std::string> script_watching_variables(
    const std::filesystem::path& folder,
    const std::function<const char*(const char* name)>& earlier = std::getenv);

/// The notes of one run's watchers, which notes.hpp describes.
class DrawLog {
 public:
  /// Takes in the whole notes in `text`, and passes over all else.
  void read(std::string_view text);
  /// Takes in the words of one note.
  void add(std::string_view note);

  /// With `unwatched` if no watcher was loaded, or none for a language that ran.
  [[nodiscard]] Draws draws() const;
  /// Without that.
  [[nodiscard]] Draws seen() const { return draws_; }

 private:
  Draws draws_;
  std::set<std::string, std::less<>> running_;
  std::set<std::string, std::less<>> watched_{"native"};
};

/// What a program printed, without the notes that went to the same terminal.
std::string without_notes(std::string_view text);

}  // namespace noughts
