#include "cli/engine.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "cli/failure.hpp"
#include "noughts/notation/cell_names.hpp"
#include "noughts/notation/text.hpp"

namespace noughts::cli {
namespace {

Cell move_in(Engine& engine, Position position) {
  if (engine.geometry().status(position) != Status::ongoing)
    refuse("asked for a move in a finished game");
  return engine.move(position);
}

}  // namespace

Result<Setup> read_setup(const Geometry& geometry, std::span<const std::string_view> words) {
  if (words.empty()) return failure("a position is missing");
  return read_position(words[0], {.geometry = geometry}).and_then([&](const Reading& reading) {
    const bool o_begins = words.size() > 1 && lower_case(words[1]) == "o" &&
                          count(reading.marks.x) == count(reading.marks.o);
    return set_up(geometry, reading.marks, o_begins ? std::optional(Mark::o) : std::nullopt);
  });
}

void speak_line(Engine& engine, Input& input) {
  while (const std::optional line = input.next_line()) {
    const std::vector words = split_words(*line);
    if (!words.empty())
      fmt::print("{}\n", move_in(engine, require(read_setup(engine.geometry(), words)).position));
  }
}

void speak_codingame(Engine& engine, Input& input) {
  const auto numbers = [&](std::optional<std::string_view> line, std::size_t wanted) {
    CellName found;
    for (const std::string_view word : split_words(line.value_or("")))
      found.push_back(parse_number<int>(word).value_or(-2));
    if (found.size() != wanted || std::ranges::min(found) < -1)
      refuse("not a line of the CodinGame protocol: " + quoted_excerpt(line.value_or("")));
    return found;
  };
  const Geometry& geometry = engine.geometry();
  Game game(geometry);
  while (const std::optional line = input.next_line()) {
    const CellName last = numbers(line, 2);
    if (last[0] >= 0) require(game.play(find_cell(last, 0, geometry).value_or(-1)));
    Cells offered = 0;
    for (int left = numbers(input.next_line(), 1)[0]; left > 0; --left) {
      const Cell cell = find_cell(numbers(input.next_line(), 2), 0, geometry).value_or(-1);
      require(check_move(geometry, game.position(), cell));
      offered |= only(cell);
    }
    Cell cell = move_in(engine, game.position());
    if (offered != 0 && !contains(offered, cell)) cell = lowest(offered);
    game.play(cell);
    fmt::print("{} {}\n", cell / geometry.width(), cell % geometry.width());
  }
}

}  // namespace noughts::cli
