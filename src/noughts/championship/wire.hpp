#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "noughts/game/position.hpp"
#include "noughts/game/score.hpp"

/// The text of the VolgaCTF 2016 protocol. Old clients count lines and match prefixes, so every
/// byte is as it was, misspellings included.
namespace noughts::wire {

inline constexpr std::uint16_t default_port = 45679;

inline constexpr std::string_view welcome = "Welcome to Noughts & Crosses World Championship!";
inline constexpr std::string_view name_request = "Please, name yourself.";
inline constexpr std::string_view rules_start = "The match is played over ";
inline constexpr std::string_view round_start = "Round number ";
inline constexpr std::string_view row_divider = "---+---+---";
inline constexpr std::string_view flag_start = "Congratulations! Your flag is: ";
/// This line is an addition to the original protocol.
inline constexpr std::string_view defeat_start = "You did not win: ";

/// The server is X in odd rounds, which count from 1.
constexpr Mark server_mark(std::uint64_t round) { return round % 2 == 1 ? Mark::x : Mark::o; }

// Each appends whole lines. Scores are given as the client sees them.
void write_greeting(std::string& out);
void write_rules(std::string& out, std::uint64_t rounds);
void write_round_header(std::string& out, std::string_view name, const Score& so_far);
void write_board(std::string& out, Position position);
void write_final_score(std::string& out, std::string_view name, const Score& score);

struct ScoreLine {
  bool final = false;
  double server = 0;
  double client = 0;
};

// Each takes one trimmed line, and returns nothing if it is of another kind.
std::optional<std::uint64_t> read_round_count(std::string_view line);
std::optional<ScoreLine> read_score(std::string_view line);
/// Three characters, each `X`, `O` or `.`.
std::optional<std::string> read_row(std::string_view line);

}  // namespace noughts::wire
