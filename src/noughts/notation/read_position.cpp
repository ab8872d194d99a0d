#include "noughts/notation/read_position.hpp"

#include <fmt/core.h>

#include "noughts/notation/plain_text.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/notation/read_grid.hpp"
#include "noughts/notation/read_literal.hpp"
#include "noughts/notation/text.hpp"

namespace noughts {

Result<Reading> read_position(std::string_view text, const ReadOptions& options) {
  const Result<std::string> plain = plain_text(text);
  if (!plain) return tl::unexpected(plain.error());
  Result<Reading> grid = read_grid(*plain, options.geometry);
  // A title may hold brackets and a literal may span lines, so both readers get their say.
  const std::optional<Result<Reading>> literal = read_literal(*plain, options);
  if (!literal || (grid && !*literal)) return grid;
  if (grid && grid->marks != (*literal)->marks) {
    return failure(fmt::format("this could be {} or {}; give one board alone",
                               to_text(options.geometry, grid->marks),
                               to_text(options.geometry, (*literal)->marks)));
  }
  return *literal;
}

}  // namespace noughts
