#pragma once

#include <span>
#include <string_view>

#include "noughts/game/geometry.hpp"

namespace noughts {

/// One rule of a chain such as `win,block,centre`. It proposes free cells, or none where it does
/// not apply.
struct ChainRule {
  std::string_view name;
  /// Completes "a free cell that ...".
  std::string_view summary;
  Cells (*propose)(const Geometry& geometry, Position position);
};

std::span<const ChainRule> all_chain_rules();

/// Null if there is none. Accepts `center` for `centre`.
const ChainRule* find_rule(std::string_view name);

/// The rule that ends every chain. Alone among them, it plays any proposed cell, not the lowest.
const ChainRule& random_rule();

/// Those of `open` that would leave `own` two or more different winning cells.
Cells fork_cells(const Geometry& geometry, Cells own, Cells open);

}  // namespace noughts
