#include "cli/record.hpp"

#include "noughts/notation/print.hpp"

namespace noughts::cli {

Json record_entry(std::uint64_t number, const Geometry& geometry, std::string_view x,
                  std::string_view o, const GameRecord& game) {
  return Json::object({{"game", number},
                       {"board", to_text(geometry)},
                       {"x", x},
                       {"o", o},
                       {"moves", Json::array(game.moves())},
                       {"result", name_of(game.status())}});
}

}  // namespace noughts::cli
