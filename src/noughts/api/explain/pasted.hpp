#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/api/common.hpp"
#include "noughts/notation/read_position.hpp"

namespace noughts::api {

/// A reader's guesses, each with its remedy.
std::vector<Guess> guesses_of(const std::vector<std::string>& texts);

/// `set_up`, which also adds to `guesses` what it took of who moved first.
Result<Setup> set_up_noting(const Geometry& board, const Reading& reading,
                            std::optional<Mark> first, std::vector<Guess>& guesses);

}  // namespace noughts::api
