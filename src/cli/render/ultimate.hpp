#pragma once

#include <span>
#include <string>

#include "cli/render/board.hpp"
#include "noughts/api/explain_ultimate.hpp"

namespace noughts::cli {

/// Draws the 9x9 grid. Only the cells that may be played show their numbers, and a small board that
/// is won is one big mark. Cells, rows and columns count from `base`.
Drawing draw_ultimate(const ultimate::Game& game, int base = 0);

/// `the top left board`, or `any open board`.
std::string small_board_name(int board);

void print_moves(std::span<const api::UltimateReport::Move> moves, int base = 0);

/// Prints the board and what each move is worth, and reviews any moves.
void print(const api::UltimateReport& report);

/// Prints the position, its worth and the best move on one line, for `--batch`.
void print_briefly(const api::UltimateReport& report);

}  // namespace noughts::cli
