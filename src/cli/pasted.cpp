#include "cli/pasted.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "cli/failure.hpp"
#include "cli/input.hpp"
#include "cli/terminal.hpp"

namespace noughts::cli {

std::string pasted_text(const std::string& argument) {
  if (argument == "-") {
    if (is_terminal(stdin)) fmt::print(stderr, "Paste it, then press Enter and Ctrl-D:\n");
    return Input().rest();
  }
  std::error_code ignored;
  if (argument.size() > 1 && std::filesystem::is_regular_file(argument, ignored) &&
      !read_position(argument)) {
    refuse(fmt::format("'{0}' is a file; to read it, give - and add: < {0}", argument));
  }
  return argument;
}

Result<Setup> set_up_noting(const Geometry& geometry, Reading& reading, std::optional<Mark> first) {
  // With level counts, whoever is to move also moved first.
  if (!first && reading.to_move && count(reading.marks.x) == count(reading.marks.o)) {
    Result<Setup> stated = set_up(geometry, reading.marks, reading.to_move);
    if (stated) {
      reading.guesses.push_back(
          fmt::format("took {} to be on the move, as the text says", letter(*reading.to_move)));
      return stated;
    }
  }
  Result<Setup> setup = set_up(geometry, reading.marks, first);
  if (!setup || first) return setup;
  const Position position = setup->position;
  if (setup->first == Mark::o) {
    reading.guesses.emplace_back("O moved first");
  } else if (position.taken() != 0 && position.to_move() == Mark::x &&
             geometry.status(position) == Status::ongoing) {
    reading.guesses.emplace_back("took X to have moved first (--first O if it was O)");
  }
  return setup;
}

}  // namespace noughts::cli
