#pragma once

#include <memory>
#include <stop_token>
#include <string>
#include <string_view>

#include "cli/render/board.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts::cli {

/// What `play` shows and says of a game. Each kind of game has its own.
class Commentary {
 public:
  virtual ~Commentary() = default;

  virtual Drawing draw(const AnyGame& game) = 0;
  /// What a legal move that is about to be made does. `policy` is the one that chose it, or null.
  virtual std::string describe(const AnyGame& game, Cell cell, const SharedPolicy& policy) = 0;
  /// Prints what the moves lead to.
  virtual void hint(const AnyGame& game) = 0;

  /// For a game that was won: the winning line, and a sentence on the last move that gave the game
  /// away. That sentence begins with `whose`, such as `Your`.
  virtual std::string means_of_win(const AnyGame& game) = 0;
  virtual std::string losing_move(const AnyGame& game, std::string_view whose) = 0;
};

/// The commentary numbers the cells from `base`.
std::unique_ptr<Commentary> commentary_for(const AnyBoard& board, int base,
                                           const std::stop_token& stop);

}  // namespace noughts::cli
