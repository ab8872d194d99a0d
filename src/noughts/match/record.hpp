#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "noughts/match/refereed_game.hpp"

namespace noughts {

/// Writes games between the same X and the same O as lines of a record.
class RecordLines {
 public:
  RecordLines(const AnyBoard& board, std::string_view x, std::string_view o);

  /// A line of JSON without its end. `number` counts from 1.
  [[nodiscard]] std::string line(std::uint64_t number, const RefereedGame& game) const;

 private:
  /// The JSON members that all the lines share: the board and the two names.
  std::string shared_;
};

}  // namespace noughts
