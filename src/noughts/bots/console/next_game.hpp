#pragma once

#include <cstdint>

#include "noughts/bots/console/session.hpp"

namespace noughts::console {

/// What came of asking a program for another game.
enum class NextGame : std::uint8_t {
  /// It asks nothing, or there is no answer with that number to try.
  no_such_way,
  /// The answers led to no prompt for a move.
  not_reached,
  /// The same, although the program itself had offered them for playing again.
  refused,
  reached
};

/// Goes from the end of a game to the first prompt for a move of the next. A question that
/// `dialogue` has met gets the same answer again. The first new one, such as `Play again?`, gets
/// the answer numbered `way`, counting from the likeliest.
NextGame go_to_next_game(const Dialogue& dialogue, Console& console, int way);

}  // namespace noughts::console
