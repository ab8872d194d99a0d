#include "noughts/game/ultimate/rules.hpp"

#include <string>

#include "noughts/game/message_parts.hpp"

namespace noughts {

LegalMoves Ultimate::moves(const Position& position) {
  // Three small boards side by side are 27 cells in a row.
  std::array<Cells, 3> bands{};
  for (const int board : EachCell(position.playable_boards())) {
    const Cells free = position.free(board);
    bands[board / 3] |= ((free & 07U) | ((free & 070U) << 6U) | ((free & 0700U) << 12U))
                        << (board % 3 * 3);
  }
  LegalMoves moves;
  for (int band = 0; band < 3; ++band) {
    for (const Cell cell : EachCell(bands[band])) moves.add((27 * band) + cell);
  }
  return moves;
}

Result<void> check_move(const Ultimate& rules, const ultimate::Position& position, Cell cell) {
  if (rules.status(position) != Status::ongoing)
    return detailed_failure("the game is ", "already over");
  if (cell < 0 || cell >= Ultimate::size()) {
    return detailed_failure("there is ",
                            "no cell " + std::to_string(cell) + "; cells run from 0 to 80");
  }
  const auto [board, spot] = ultimate::place_of(cell);
  const auto is = [&](const std::string& what) {
    return detailed_failure("cell " + std::to_string(cell) + " is ", what);
  };
  if (!contains(position.free(board), spot)) return is("taken");
  if (!contains(position.open_boards(), board)) return is("in a small board that is won");
  if (contains(position.playable_boards(), board)) return {};
  return is("outside small board " + std::to_string(position.target()) + ", where " +
            letter(position.to_move()) + " must play");
}

}  // namespace noughts
