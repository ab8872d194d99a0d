#include "noughts/notation/ultimate.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace noughts::ultimate {

std::string to_text(const Position::Marks& marks) {
  std::string text;
  for (const auto [board, spot] : places) {
    const char if_not_x = contains(marks[1][board], spot) ? 'O' : '.';
    text += contains(marks[0][board], spot) ? 'X' : if_not_x;
  }
  return text;
}

std::string to_text(const Position& position) {
  return fmt::format("{} {} {}", to_text(position.marks()), letter(position.to_move()),
                     target_text(position.target()));
}

std::string target_text(int target) {
  return target == Position::anywhere ? "-" : std::to_string(target);
}

Position::Marks marks_of(const WrittenMarks& written) {
  Position::Marks marks = {};
  for (Cell cell = 0; const auto [board, spot] : places) {
    if (written.x[cell]) marks[0][board] |= one_of_nine(spot);
    if (written.o[cell++]) marks[1][board] |= one_of_nine(spot);
  }
  return marks;
}

Result<void> check_marks(const Position::Marks& marks, std::optional<Mark> to_move) {
  const std::string cells = to_text(marks);
  const auto x = std::ranges::count(cells, 'X');
  const auto o = std::ranges::count(cells, 'O');
  if (x != o && x != o + 1) {
    return failure(
        fmt::format("X has {} marks and O has {}, but X begins and they take turns", x, o));
  }
  const Position position(marks, Position::anywhere);
  if (const Nine both = position.boards_of(Mark::x) & position.boards_of(Mark::o); both != 0)
    return failure(fmt::format("both sides have a line in small board {}", lowest(both)));
  const Mark mover = position.to_move();
  if (has_line(position.boards_of(mover)))
    return failure(fmt::format("{} has moved after {} won", letter(other(mover)), letter(mover)));
  if (to_move == other(mover))
    return failure(fmt::format("the marks show that {} is to move", letter(mover)));
  return {};
}

}  // namespace noughts::ultimate
