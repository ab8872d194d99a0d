#include "cli/record.hpp"

#include "noughts/notation/print.hpp"

namespace noughts::cli {

Json record_entry(std::uint64_t number, const Geometry& geometry, std::string_view x,
                  std::string_view o, const PlayedGame& game) {
  Json entry = Json::object({{"game", number},
                             {"board", to_text(geometry)},
                             {"x", x},
                             {"o", o},
                             {"moves", Json::array(game.record.moves())},
                             {"result", name_of(game.record.status())}});
  if (game.fault) entry.set("fault", name_of(game.fault->kind));
  return entry;
}

}  // namespace noughts::cli
