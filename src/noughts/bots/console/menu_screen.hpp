#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "noughts/bots/console/cursor_control.hpp"
#include "noughts/bots/console/menu.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts::console {

/// A screen that waits for an answer, with the answers that it offers.
struct MenuScreen {
  Screen screen;
  std::vector<Offer> offers;

  explicit MenuScreen(Screen shown) : screen(std::move(shown)), offers(offers_in(screen.lines)) {}

  /// The question, as a report names it. For a list, this is its title or else its labels, since a
  /// prompt such as `Choice:` does not tell one menu from another.
  [[nodiscard]] std::string words() const {
    const std::string_view prompt = trimmed(prompt_of(screen.lines));
    if (offers.size() < 2 || offers.front().label.empty()) return std::string(prompt);
    const auto first = std::ranges::find_if(
        screen.lines, [&](const std::string& line) { return has(line, offers.front().label); });
    if (first == screen.lines.end() || first + 1 == screen.lines.end()) return std::string(prompt);
    const bool has_title = first != screen.lines.begin() && is_prose(first[-1]);
    std::string words(has_title ? trimmed(first[-1]) : "");
    for (const Offer& offer : offers) {
      if (!has_title) words += (words.empty() ? "" : " / ") + offer.label;
    }
    return words;
  }

  /// Whether this screen shows all the offers of `earlier`. It may seem to have more, since numbers
  /// above a list, such as scores, can be mistaken for offers.
  [[nodiscard]] bool has_the_list_of(const MenuScreen& earlier) const {
    return !earlier.offers.empty() && std::ranges::all_of(earlier.offers, [&](const Offer& offer) {
      return offer.label.empty() ? std::ranges::count(offers, offer) > 0
                                 : std::ranges::any_of(screen.lines, [&](const std::string& line) {
                                     return has(line, offer.label);
                                   });
    });
  }

  /// Whether this asks the same question as `earlier`.
  [[nodiscard]] bool repeats(const MenuScreen& earlier) const {
    if (may_hold_a_board(screen.lines) && !may_hold_a_board(earlier.screen.lines) &&
        offers.size() < 2)
      return false;
    const bool has_own_list =
        offers.size() > 1 && !has_the_list_of(earlier) &&
        (offers_in({std::string(prompt_of(screen.lines))}).size() < 2) &&
        std::ranges::all_of(offers, [](const Offer& offer) { return !offer.label.empty(); });
    return screen.lines.empty() ||
           (prompt_of(screen.lines) == prompt_of(earlier.screen.lines) && !has_own_list);
  }

  /// Whether this screen shows that the program refused `answer` to the question `earlier`.
  [[nodiscard]] bool refuses(const MenuScreen& earlier, std::string_view answer) const {
    // A repeated prompt proves nothing if one pause follows another, or in a menu that is worked
    // with the arrow keys and has no prompt. There the whole screen must be the same.
    const bool is_told_by_lines = only_pauses(screen.lines) || has(answer, enter_key);
    if (repeats(earlier)) return !is_told_by_lines || screen.lines == earlier.screen.lines;
    return complains(screen) && !may_hold_a_board(screen.lines) && !speaks_of_cells(screen.lines) &&
           (offers.size() < 2 || earlier.offers.size() < 2 ||
            offers[0].answer == earlier.offers[0].answer) &&
           (!is_a_menu(screen) || offers[0].label.empty() || screen.lines.size() < 3);
  }
};

}  // namespace noughts::console
