#pragma once

#include <atomic>
#include <cstdint>
#include <string_view>

/// What passes between us and the watchers inside a program. A watcher appends notes to a file or
/// to the program's terminal. Each is an escape sequence, which a terminal does not show:
///
///     runs LANGUAGE       a process has started: native, python, ruby, javascript, java, go or
///     bash watches LANGUAGE    and that language's watcher is in it drew SOURCE         as
///     bots/draws.hpp names them, at least once in a process only seeded         the note just
///     before was of a date that went straight into `srand`
namespace noughts::watch {

inline constexpr std::string_view note_start = "\x1b]noughts;";
inline constexpr char note_end = '\a';

/// The variable that holds the path to which notes go. Without it nothing is watched.
inline constexpr const char* notes_variable = "NOUGHTS_DRAWS";
/// The variable that holds the path of a file that begins with Orders. It may be unset.
inline constexpr const char* orders_variable = "NOUGHTS_ORDERS";

/// For the present turn, as in Entropy. Watchers in four other languages read these six bytes too.
struct Orders {
  /// A new value begins a new turn.
  std::atomic<std::uint32_t> salt;
  std::atomic<bool> reseeds;
  std::atomic<bool> steers;
};

}  // namespace noughts::watch
