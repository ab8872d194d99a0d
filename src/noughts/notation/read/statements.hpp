#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "noughts/game/position.hpp"
#include "noughts/notation/numbering.hpp"

namespace noughts {

/// What a text says about its own notation and players, beside its moves. A tag is a name with a
/// value, such as `[StartingMark "O"]` or `first_player = O`.
struct Statements {
  /// Who began: `O goes first`, `"first_player": "O"`, `[StartingMark "O"]`.
  std::optional<Mark> first = {};
  /// The mark of player 1: `[Player1Mark "O"]`, `Player 2 is X`.
  std::optional<Mark> player_one = {};
  /// The mark of the numbered player who is said to begin, or else who has the lowest number.
  std::optional<Mark> likely_first = {};
  /// Where nothing says who began, the name of a tag whose mark may be the first player's:
  /// `[White "O"]`.
  std::string unclear_tag = {};
  /// Each player's mark, by name: `You are O`, `Alice is X`.
  std::map<std::string, Mark> marks = {};
  /// What cells count from: `numbered 1-9`, `0-indexed`.
  std::optional<int> base = {};
  /// From a grid of the cells' own numbers, or the word `keypad`.
  Numbering numbering = {};
  /// The text with spaces in place of the statements.
  std::string rest = {};
};

/// Finds the statements in `text`, which must have been through `plain_text`.
Statements statements_in(std::string_view text, const AnyBoard& board);

/// Who began, by a statement or by a tag that gives the first player's mark.
std::optional<Mark> stated_opener(std::string_view text, const AnyBoard& board);

/// Whose turn the text says that it is: `O to move`, `O's turn`, `Next player: O`, `"turn": "O"`.
/// In a `prompt`, also `you are O`.
std::optional<Mark> stated_turn(std::string_view text, bool prompt = false);

/// The numbers that a text says stand for the marks, as in `X = -1` or `1 is O`.
struct NumberKey {
  std::optional<int> x = {};
  std::optional<int> o = {};
  /// The text with spaces in place of the key.
  std::string rest = {};
};

NumberKey number_key_in(std::string_view text);

}  // namespace noughts
