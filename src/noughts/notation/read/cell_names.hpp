#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/notation/read_position.hpp"

namespace noughts {

/// A cell as someone numbered it: by one number, or by row and column.
using CellName = std::vector<int>;

/// Whether `names` count from 0 or from 1: as the options say, else as a 0 or a number that is one
/// too many shows, else from 0. Adds to `guesses` unless the answer is a sure 0.
int find_base(const std::vector<CellName>& names, const ReadOptions& options,
              std::vector<std::string>& guesses);

/// Whether `guess` is the one that `find_base` adds where nothing shows the base.
bool assumes_base(std::string_view guess);

/// Nothing if it is off the board.
std::optional<Cell> find_cell(const CellName& name, int base, const Geometry& geometry);

/// `4` or `(1,1)`.
std::string to_text(const CellName& name);

}  // namespace noughts
