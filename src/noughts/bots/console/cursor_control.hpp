#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/console/key_forms.hpp"
#include "noughts/game/cells.hpp"

namespace noughts::console {

/// In a line to type, these symbols stand for keys that have no character. A line that has any of
/// them is pressed key by key, and no Enter is added.
inline constexpr std::array<std::string_view, 4> arrow_keys{"↑", "↓", "←", "→"};
inline constexpr std::string_view enter_key = "⏎";
inline constexpr std::string_view space_key = "␣";

/// How moves are made in a program that has a cursor on its board, in place of names for the cells.
struct CursorControl {
  /// Where the cursor is at the start of each of our turns after the first.
  enum class RestsAt : std::uint8_t { on_our_move, at_its_start, on_its_move };

  /// Up, down, left and right.
  std::array<std::string_view, 4> directions = arrow_keys;
  std::string_view confirm = enter_key;
  /// Where the cursor is at our first turn.
  Cell start = 0;
  RestsAt rests_at = RestsAt::on_our_move;

  /// The line that moves the cursor from one cell to another, and plays there.
  [[nodiscard]] Keys keys(Cell from, Cell to) const {
    const auto [up, down, left, right] = directions;
    std::string line;
    for (int rows = (to / 3) - (from / 3); rows != 0; rows += rows < 0 ? 1 : -1)
      line += rows < 0 ? up : down;
    for (int columns = (to % 3) - (from % 3); columns != 0; columns += columns < 0 ? 1 : -1)
      line += columns < 0 ? left : right;
    return {line.append(confirm)};
  }

  [[nodiscard]] KeyForm first_moves() const {
    KeyForm form;
    for (Cell cell = 0; cell < 9; ++cell) form[cell] = keys(start, cell);
    return form;
  }

  /// The controls that are worth trying. The caller tries each with every `rests_at`.
  static std::vector<CursorControl> usual() {
    std::vector<CursorControl> all;
    for (const auto& directions :
         {arrow_keys, std::array<std::string_view, 4>{"w", "s", "a", "d"}}) {
      for (const std::string_view confirm : {enter_key, space_key}) {
        for (const Cell start : {0, 4}) all.push_back({directions, confirm, start});
      }
    }
    return all;
  }
};

}  // namespace noughts::console
