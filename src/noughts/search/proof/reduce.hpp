#pragma once

#include <array>
#include <cstdint>

#include "noughts/search/proof/contest.hpp"
#include "noughts/search/proof/numbers.hpp"
#include "noughts/search/pruning.hpp"

namespace noughts::proof {

/// How the live lines lie over the free cells. The arrays mean nothing at other cells.
struct Survey {
  /// The weight of all the attacker's lines.
  std::uint32_t potential;
  /// The weight of the attacker's lines through each cell, and of the defender's.
  std::array<std::uint32_t, max_cells> attack;
  std::array<std::uint32_t, max_cells> defence;
  /// The free cells that are in every line through this one, itself included.
  std::array<Cells, max_cells> companions;
};

/// Makes forced moves and removes what cannot matter, which leaves the answer as it was. Unless
/// that settles it, the contest is left with a live line through every free cell, no line for the
/// mover to complete, and its `survey`.
Verdict reduce(Contest& contest, const Pruning& pruning, Survey& survey);

/// Of a contest as it stands.
Survey survey_of(const Contest& contest);

}  // namespace noughts::proof
