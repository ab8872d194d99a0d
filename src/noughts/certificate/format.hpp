#pragma once

#include <cstdint>
#include <string_view>

/// Certificates: files that prove a position's value, so that nobody need trust the solver. A
/// certificate is a list of nodes. Each node claims that one side, its owner, can win or avoid
/// losing against the other, its rival. It backs that with an answer to each of the rival's moves,
/// which leads to an earlier node. The Writer only serialises what the solver gives it, and the
/// checker shares no code with either. docs/reference/certificates.md has the format and its logic.
///
///     noughts solve --board 5,5,4 --certificate draw.proof  # through Writer
///     noughts verify draw.proof                             # through check()
namespace noughts::certificate {

inline constexpr std::string_view signature = "noughts proof ";
inline constexpr char version = '1';

/// What a node claims that its owner can do, with the rival to move.
enum class Claim : std::uint8_t {
  /// Keep the rival from making any line, without the help of threats of its own.
  block = 'B',
  /// Keep the rival from making a line first.
  hold = 'H',
  win = 'W'
};

// The other bytes that begin a record or a step.
inline constexpr char conclusion_tag = 'V';
inline constexpr char reply_tag = 'm';
inline constexpr char run_tag = 'r';

/// Stands for a reply's cell when the owner makes no move.
inline constexpr int pass = 255;

inline constexpr std::uint32_t most_nodes = 1U << 25U;

}  // namespace noughts::certificate
