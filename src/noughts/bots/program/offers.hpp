#pragma once

#include <string>
#include <vector>

#include "noughts/base/text.hpp"
#include "noughts/bots/program/prose.hpp"

namespace noughts {

/// An answer that a menu or a prompt offers. In `2) Hard`, the answer is `2` and the label `Hard`.
struct Offer {
  std::string answer;
  /// Empty unless it is plain which words go with the answer.
  std::string label = {};

  bool operator==(const Offer&) const = default;
};

inline bool is_numbered(const Offer& offer) { return is_digit(offer.answer[0]); }

/// What the last lines offer as answers: numbered and lettered lists, ranges, `y/n`, `X or O`,
/// quoted words and the like. The lines are those of a console or of a dialog, and none is blank.
std::vector<Offer> offers_in(const ScreenLines& lines);

}  // namespace noughts
