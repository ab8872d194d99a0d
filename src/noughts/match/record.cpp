#include "noughts/match/record.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "noughts/base/json.hpp"
#include "noughts/notation/print.hpp"

namespace noughts {

RecordLines::RecordLines(const Geometry& geometry, std::string_view x, std::string_view o) {
  const std::string object = json_line({{"board", to_text(geometry)}, {"x", x}, {"o", o}});
  shared_ = object.substr(1, object.size() - 2);
}

// Records run to millions of lines, and the JSON library takes five times as long over each. What
// is added here is numbers and fixed words, which need no escaping.
std::string RecordLines::line(std::uint64_t number, const PlayedGame& game) const {
  const std::string fault =
      game.fault ? fmt::format(R"(,"fault":"{}")", name_of(game.fault->kind)) : "";
  return fmt::format(R"({{"game":{},{},"moves":[{}],"result":"{}"{}}})", number, shared_,
                     fmt::join(game.record.moves(), ","), name_of(game.record.status()), fault);
}

}  // namespace noughts
