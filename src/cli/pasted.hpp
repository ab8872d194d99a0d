#pragma once

#include <optional>
#include <string>

#include "noughts/notation/read_position.hpp"

namespace noughts::cli {

/// The text of an argument that holds a position or moves, where `-` stands for stdin.
std::string pasted_text(const std::string& argument);

/// `set_up`, which also adds to the reading's guesses what it took of who moved first.
Result<Setup> set_up_noting(const Geometry& geometry, Reading& reading, std::optional<Mark> first);

}  // namespace noughts::cli
