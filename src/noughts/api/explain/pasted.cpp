#include "noughts/api/explain/pasted.hpp"

#include <fmt/format.h>

#include "noughts/base/failure.hpp"

namespace noughts::api {

void report_guesses(const ReaderGuesses& made, std::vector<Guess>& guesses) {
  for (const auto& [text, kind] : made) {
    const bool is_about_base = kind == ReaderGuess::Kind::base_zero;
    guesses.push_back({text, is_about_base ? Error::Remedy::base : Error::Remedy::none});
  }
}

void require_valid_base(std::optional<int> base) {
  if (base.value_or(0) != 0 && base != 1) refuse("cells count from 0 or from 1");
}

const PastedGame& sole_game(const std::vector<PastedGame>& games) {
  if (games.size() > 1)
    refuse(fmt::format("there are {} games here; give one alone", games.size()));
  return games.front();
}

Result<Setup> set_up_pasted(const Geometry& board, const BoardLog& log, std::optional<Mark> first,
                            std::vector<Guess>& guesses) {
  const Marks marks = log.boards.back().plain();
  // With level counts, whoever is to move also moved first.
  if (!first && log.to_move && count(marks.x) == count(marks.o)) {
    Result<Setup> stated = set_up(board, marks, log.to_move);
    if (stated) {
      guesses.push_back(
          {fmt::format("took {} to be on the move, as the text says", letter(*log.to_move))});
      return stated;
    }
  }
  Result<Setup> setup = set_up(board, marks, first);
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
