#pragma once

#include <algorithm>
#include <charconv>
#include <cstddef>
#include <string>
#include <string_view>

#include "noughts/host/watch/notes.hpp"

/// The supervisor is a small program that runs a console program again and again, inside the
/// sandbox:
///
///     supervisor LIBRARIES PROJECT SCRATCH FOLDER COMMAND...
///
/// It copies PROJECT into SCRATCH, and runs COMMAND in FOLDER of the copy, with the shim and the
/// other LIBRARIES preloaded. It answers each line:
///
///     start SEED MILLISECONDS BYTES ORDERS          STATE CODE FLAGS MICROSECONDS xOUTPUT
///     type SALT MILLISECONDS BYTES ORDERS xKEYS     the same
///     wait 0 MILLISECONDS                           the same, after `busy`; -1 keeps the limit
///     clean                                         yes | no: whether the copy is as it was made
///     keep                                          yes | no
///     back SNAPSHOT                                 yes | no
///
/// The limits are on the time that the program is charged, which the answer tells, and on its
/// output. Texts are in hexadecimal. Its own trouble is the state `failed`, with the reason as
/// output.
namespace noughts::supervisor {

namespace state {
inline constexpr std::string_view waiting = "waiting";
/// It has printed something, and is now silent but not at rest.
inline constexpr std::string_view busy = "busy";
/// CODE is the exit code, or the signal.
inline constexpr std::string_view exited = "exited";
inline constexpr std::string_view killed = "killed";
inline constexpr std::string_view hung = "hung";
inline constexpr std::string_view flooded = "flooded";
/// The system does not show what the program is doing.
inline constexpr std::string_view hidden = "hidden";
inline constexpr std::string_view failed = "failed";
}  // namespace state

// The bits of FLAGS.
inline constexpr int reads_single_keys = 1;
inline constexpr int has_shim = 2;
// The bits of ORDERS.
inline constexpr int reseeds = 1;
inline constexpr int steers = 2;

inline constexpr int screen_rows = 60;
inline constexpr int screen_columns = 200;
inline constexpr std::size_t longest_output = 32'768;

/// Leaves the end of long output, and before that the watchers' notes from the rest.
inline void shorten(std::string& output) {
  if (output.size() <= longest_output) return;
  std::size_t cut = output.size() - longest_output;
  std::string notes;
  for (std::size_t at = 0; (at = output.find(watch::note_start, at)) < cut; ++at) {
    const std::size_t end = output.find(watch::note_end, at);
    if (end == std::string::npos || notes.size() + (end - at) > longest_output / 8) break;
    notes.append(output, at, end + 1 - at);
    cut = std::max(cut, end + 1);
  }
  output.replace(0, cut, notes);
}

inline std::string to_hex(std::string_view bytes) {
  constexpr std::string_view digits = "0123456789abcdef";
  std::string hex = "x";
  for (const unsigned char byte : bytes) hex.append({digits[byte >> 4U], digits[byte & 15U]});
  return hex;
}

inline std::string from_hex(std::string_view hex) {
  std::string bytes;
  for (std::size_t at = 1; at + 1 < hex.size(); at += 2) {
    unsigned char byte = 0;
    std::from_chars(&hex[at], &hex[at] + 2, byte, 16);
    bytes += static_cast<char>(byte);
  }
  return bytes;
}

}  // namespace noughts::supervisor
