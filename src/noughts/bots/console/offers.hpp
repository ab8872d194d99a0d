#pragma once

#include <string>
#include <vector>

#include "noughts/base/text.hpp"
#include "noughts/bots/console/screen.hpp"

namespace noughts::console {

struct Offer {
  std::string answer;
  /// Empty unless it is plain which words go with the answer.
  std::string label = {};

  bool operator==(const Offer&) const = default;
};

inline bool is_numbered(const Offer& offer) { return is_digit(offer.answer[0]); }

/// Numbered and lettered lists, ranges, `y/n`, `X or O`, quoted words and the like.
std::vector<Offer> offers_in(const Screen& screen);

}  // namespace noughts::console
