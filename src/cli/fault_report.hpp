#pragma once

#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

#include "cli/json.hpp"
#include "noughts/match/referee.hpp"

namespace noughts::cli {

/// `crash at X...O....: raised IndexError`, unescaped.
std::string fault_headline(const Fault& fault, const Game& before);

/// The end of what the bot printed, escaped and indented.
void print_last_words(std::FILE* stream, const Fault& fault);

/// The headline and the last words, on stderr.
void complain_of(std::string_view player, const Fault& fault, const Game& before);

Json to_json(const Fault& fault, const Game& before);

/// Counts a player's forfeits, and keeps the first to show.
class Forfeits {
 public:
  /// Requires a game with a fault.
  void add(const Geometry& geometry, const PlayedGame& game);
  [[nodiscard]] std::uint64_t count() const { return count_; }
  /// On stderr, if there were any.
  void report(std::string_view player) const;

 private:
  std::uint64_t count_ = 0;
  std::optional<std::pair<Fault, Game>> first_;
};

}  // namespace noughts::cli
