#include "noughts/match/record.hpp"

#include "noughts/base/json.hpp"
#include "noughts/notation/print.hpp"

namespace noughts {

std::string record_line(std::uint64_t number, const Geometry& geometry, std::string_view x,
                        std::string_view o, const PlayedGame& game) {
  Json entry = json_object(7);
  entry["game"] = number;
  entry["board"] = to_text(geometry);
  entry["x"] = x;
  entry["o"] = o;
  entry["moves"] = Json::array_t(game.record.moves().begin(), game.record.moves().end());
  entry["result"] = name_of(game.record.status());
  if (game.fault) entry["fault"] = name_of(game.fault->kind);
  return json_line(entry);
}

}  // namespace noughts
