#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "noughts/game/position.hpp"

namespace noughts {

/// The words that follow the cells in a position of ultimate, such as `O 4` or `X -`.
struct UltimateTurn {
  std::optional<Mark> to_move = {};
  /// The small board to play in, or `ultimate::Position::anywhere`.
  std::optional<int> target = {};
  /// A word after the cells that fits neither field above, such as a 9 or a second mark.
  std::string unknown = {};
  /// The text without these words.
  std::string rest = {};
};

/// Removes the side to move and the small board from after each board in `text`, and returns those
/// of the last board. The text must have been through `plain_text`.
UltimateTurn take_ultimate_turn(std::string_view text);

}  // namespace noughts
