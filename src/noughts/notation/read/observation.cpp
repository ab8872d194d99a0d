#include "noughts/notation/read/observation.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

// The list within `array([...], dtype=int8)`, or within a batch of one.
const Literal& unwrapped(const Literal& list) {
  const auto is_keyword = [](const Literal& item) { return !item.key.empty(); };
  const bool wraps = !list.items.empty() && list.items[0].is_list && !is_keyword(list.items[0]) &&
                     std::all_of(list.items.begin() + 1, list.items.end(), is_keyword);
  // NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the caller owns the whole literal.
  return wraps ? unwrapped(list.items[0]) : list;
}

std::optional<bool> bit_of(const Literal& item) {
  const std::string word = lower_case(item.text);
  if (word == "true" || parse_number<double>(word) == 1) return true;
  if (word == "false" || parse_number<double>(word) == 0) return false;
  return std::nullopt;
}

// A plane is one bit from every cell's pair. Returns the first plane as X's marks and the second as
// O's, whoever the observer is. Nothing if `rows` has another shape.
std::optional<WrittenMarks> planes_of(const Literal& rows, const AnyBoard& board) {
  if (std::cmp_not_equal(rows.items.size(), board.height())) return std::nullopt;
  WrittenMarks planes;
  Cell cell = 0;
  for (const Literal& row : rows.items) {
    if (std::cmp_not_equal(row.items.size(), board.width())) return std::nullopt;
    for (const Literal& pair : row.items) {
      if (pair.items.size() != 2) return std::nullopt;
      const std::optional own = bit_of(pair.items[0]);
      const std::optional opponents = bit_of(pair.items[1]);
      if (!own || !opponents) return std::nullopt;
      planes.x[cell] = *own;
      planes.o[cell++] = *opponents;
    }
  }
  return planes;
}

// Whose marks the first plane holds. X begins, so a side with more marks is X. With level counts, a
// side that has won is O. Otherwise the observer is X, who is to move, unless it has no legal
// action: that is how PettingZoo shows the side that waits.
Mark observer_of(const WrittenMarks& planes, bool has_no_action, const AnyBoard& board) {
  if (planes.lead() != 0) return planes.lead() > 0 ? Mark::x : Mark::o;
  if (const Geometry* plain = board.plain()) {
    if (plain->has_line(planes.plain().x)) return Mark::o;
    if (plain->has_line(planes.plain().o)) return Mark::x;
  }
  return has_no_action ? Mark::o : Mark::x;
}

}  // namespace

std::optional<Result<BoardReading>> read_observation(const Literal& literal,
                                                     const AnyBoard& board) {
  const Literal* observation = member(literal, "observation");
  const Literal* mask = member(literal, "action_mask");
  std::optional marks =
      planes_of(observation != nullptr ? unwrapped(*observation) : literal, board);
  if (!marks) return std::nullopt;
  if (const CellSet both = marks->x & marks->o; both.any())
    return failure(fmt::format("cell {} is set in both planes of the observation", lowest(both)));
  const auto is_illegal = [](const Literal& action) { return !bit_of(action).value_or(true); };
  const bool has_no_action =
      mask != nullptr && std::ranges::all_of(unwrapped(*mask).items, is_illegal);
  const Mark observer = observer_of(*marks, has_no_action, board);
  if (observer == Mark::o) std::swap(marks->x, marks->o);
  return BoardReading{
      .marks = *marks,
      .guesses = {{fmt::format("took the first of each pair for the observer's mark, as PettingZoo "
                               "does, and the observer for {}",
                               letter(observer))}}};
}

}  // namespace noughts
