#pragma once

#include <compare>
#include <cstdint>

namespace noughts {

enum class Value : std::int8_t { loss = -1, draw = 0, win = 1 };

constexpr Value opposite(Value value) { return static_cast<Value>(-static_cast<int>(value)); }

/// How a game ends under best play, for one side. Greater is better for that side: a quicker win,
/// a slower loss.
struct Outcome {
  Value value = Value::draw;
  /// Moves by either side until the game ends.
  int plies = 0;

  bool operator==(const Outcome&) const = default;
  constexpr std::strong_ordering operator<=>(const Outcome& rival) const {
    if (value != rival.value) return value <=> rival.value;
    return value == Value::win ? rival.plies <=> plies : plies <=> rival.plies;
  }
};

}  // namespace noughts
