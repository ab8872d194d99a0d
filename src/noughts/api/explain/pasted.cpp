#include "noughts/api/explain/pasted.hpp"

#include <fmt/format.h>

#include "noughts/notation/read/cell_names.hpp"

namespace noughts::api {

std::vector<Guess> guesses_of(const std::vector<std::string>& texts) {
  std::vector<Guess> guesses;
  guesses.reserve(texts.size());
  for (const std::string& text : texts)
    guesses.push_back({text, assumes_base(text) ? Error::Remedy::base : Error::Remedy::none});
  return guesses;
}

Result<Setup> set_up_noting(const Geometry& board, const Reading& reading,
                            std::optional<Mark> first, std::vector<Guess>& guesses) {
  // With level counts, whoever is to move also moved first.
  if (!first && reading.to_move && count(reading.marks.x) == count(reading.marks.o)) {
    Result<Setup> stated = set_up(board, reading.marks, reading.to_move);
    if (stated) {
      guesses.push_back(
          {fmt::format("took {} to be on the move, as the text says", letter(*reading.to_move))});
      return stated;
    }
  }
  Result<Setup> setup = set_up(board, reading.marks, first);
  if (!setup || first) return setup;
  const Position position = setup->position;
  if (setup->first == Mark::o) {
    guesses.push_back({"O moved first", Error::Remedy::first_x});
  } else if (position.taken() != 0 && position.to_move() == Mark::x &&
             board.status(position) == Status::ongoing) {
    guesses.push_back({"took X to have moved first", Error::Remedy::first});
  }
  return setup;
}

}  // namespace noughts::api
