#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "noughts/analysis/check.hpp"

namespace noughts {

/// The rules of the game that a whole program must keep, whether or not it has a computer player.
enum class Rule : std::uint8_t { wins, draws, result, taken_cell, bad_input, new_game };

inline constexpr std::array all_rules{Rule::wins,       Rule::draws,     Rule::result,
                                      Rule::taken_cell, Rule::bad_input, Rule::new_game};

/// `taken-cell` and so on.
constexpr std::string_view name_of(Rule rule) {
  constexpr std::array names{"wins", "draws", "result", "taken-cell", "bad-input", "new-game"};
  return names[static_cast<std::size_t>(rule)];
}

/// Whether a whole program keeps one rule.
struct RuleCheck {
  /// In order from worst to best.
  enum class State : std::uint8_t { broken, not_checked, kept };

  Rule rule = Rule::wins;
  State state = State::not_checked;
  /// For a broken rule, whole sentences that say what is wrong and how to see it. Otherwise a
  /// phrase with no capital or full stop: why the rule was not checked, or what was tried if it is
  /// kept.
  std::string words = {};
  /// For a broken rule: the steps that show it, which were replayed in a fresh run.
  std::optional<SideCheck::Exhibit> exhibit = {};
  /// If the rule was not checked because the program announces one of its own in its place, such
  /// as losing a turn: that announcement.
  std::string house_rule = {};

  /// Whether it fails the program. `bad-input` does not, since so many programs break it.
  [[nodiscard]] bool fails() const { return state == State::broken && rule != Rule::bad_input; }
};

/// `broken`, `not-checked` or `kept`.
constexpr std::string_view name_of(RuleCheck::State state) {
  constexpr std::array names{"broken", "not-checked", "kept"};
  return names[static_cast<std::size_t>(state)];
}

}  // namespace noughts
