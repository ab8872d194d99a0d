#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "noughts/game/position.hpp"

/// Reads what a program says about the result of a game, such as `Player 2 wins!`.
namespace noughts::diagnosis {

/// The words of a line in lower case, with `x` and `o` for any way of writing the marks. A number
/// that names a player is one word with its title, which is always `player`, as in `player2`.
std::vector<std::string> name_words_in(std::string_view line);

/// Which player each of those words stands for.
struct PlayerNames {
  /// Those that the program's own board and prompts have shown.
  std::map<std::string, Mark> sure = {};
  /// Those that are only usual, as `player1` is for the first to move.
  std::map<std::string, Mark> likely = {};
  /// The computer's side, or nothing in a game for two.
  std::optional<Mark> computer = {};

  /// The players that these words name surely, or else those that they are likely to name.
  [[nodiscard]] std::pair<std::set<Mark>, bool> named_in(std::string_view text) const;
};

/// What one clause says of the result.
struct Claim {
  /// `ongoing` stands for a win by a player who is not named.
  Status result = Status::ongoing;
  /// Whether it can mean nothing else. Only such a claim may be held against the program.
  bool is_sure = false;
  /// The whole line that has the clause.
  std::string line = {};
};

std::vector<Claim> claims_in(const std::vector<std::string>& lines, const PlayerNames& names);

/// Whether the line could announce a result in a language that we do not know. A question, a prompt
/// or a farewell such as `Game over` could not.
bool may_announce_a_result(std::string_view line);

}  // namespace noughts::diagnosis
