#pragma once

#include <cstdint>
#include <stop_token>
#include <string>
#include <vector>

#include "noughts/game/any_game.hpp"

namespace noughts {

/// Where games start. By default that is the empty board. Trouble is thrown as a Failure.
class Openings {
 public:
  Openings() = default;

  /// Refuses a number of moves that games on `board` hardly ever outlast.
  static Openings random(const AnyBoard& board, int moves);

  /// A file with the moves of one opening on each line, and remarks after `#`.
  static Openings from_book(const AnyBoard& board, const std::string& file,
                            const std::stop_token& stop);

  /// An unfinished game. A book is gone through in order, again and again.
  [[nodiscard]] AnyGame start(const AnyBoard& board, std::uint64_t seed,
                              std::uint64_t number) const;

  [[nodiscard]] bool are_used() const { return random_moves_ > 0 || !book_.empty(); }

  /// Text that identifies these openings in a record: the number of random moves, or a digest of
  /// the book.
  [[nodiscard]] std::string signature() const;

 private:
  int random_moves_ = 0;
  std::vector<GameRecord> book_;
};

}  // namespace noughts
