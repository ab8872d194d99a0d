#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "noughts/game/geometry.hpp"
#include "noughts/search/appraisal.hpp"

/// Moves and results in plain words, for every command that explains one.
namespace noughts {

/// `win`, `draw` or `loss`.
std::string_view name_of(Value value);

/// `1, 3 or 5`, with `last_joint` for the `or`.
std::string list_cells(Cells cells, std::string_view last_joint);

/// The lines that `own` holds, as `2-4-6` or `0-1-2 and 0-3-6`.
std::string list_lines(const Geometry& geometry, Cells own);

/// What playing `cell` does: "blocks 2-4-6", "forks: threatens 3 and 7". `rule` names the rule
/// of a policy that chose the move, if one did.
std::string describe_move(const Geometry& geometry, Position position, Cell cell,
                          std::string_view rule = {});

/// How a move compares with the best one. Each value is worse than the one before.
enum class Slip : std::uint8_t { none, slower_win, throws_away_win, loses };

Slip slip_of(const Appraisal& appraisal, Cell cell);

/// Why `cell` is a slip, and what would have held: "loses: it allows a fork at 6. Playing 1 or 3
/// would have held the draw". Empty if the move is no slip.
std::string describe_slip(const Geometry& geometry, Position position, const Appraisal& appraisal,
                          Cell cell);

}  // namespace noughts
