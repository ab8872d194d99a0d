#pragma once

#include "noughts/api/explain/any_board.hpp"

namespace noughts::cli {

/// Adds to the report's notes and errors the options that would change them.
void add_advice(api::ExplainReport& report);
void add_advice(api::UltimateReport& report);

/// Prints the board, its verdict and the player's choice, and reviews any moves.
void print(const api::ExplainReport& report);

/// Prints the position and its verdict on one line, for `--batch`.
void print_briefly(const api::ExplainReport& report);

}  // namespace noughts::cli
