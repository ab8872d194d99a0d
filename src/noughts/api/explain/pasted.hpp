#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/api/common.hpp"
#include "noughts/notation/read/games.hpp"

namespace noughts::api {

/// Appends the guesses that a reader `made` to those of a report, each with its remedy.
void report_guesses(const ReaderGuesses& made, std::vector<Guess>& guesses);

/// Throws a Failure unless `base` is 0, 1 or not given.
void require_valid_base(std::optional<int> base);

/// The one game of `games`. Throws a Failure if there are several.
const PastedGame& sole_game(const std::vector<PastedGame>& games);

/// Sets up the last board of `log`. If `first` does not say who moved first, the text or the marks
/// decide, and a guess says so.
Result<Setup> set_up_pasted(const Geometry& board, const BoardLog& log, std::optional<Mark> first,
                            std::vector<Guess>& guesses);

}  // namespace noughts::api
