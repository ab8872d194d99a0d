#pragma once

#include <string>
#include <vector>

#include "noughts/api/check.hpp"
#include "noughts/base/json.hpp"

/// api/page works out the data of the page that the `page` verb writes. The page's scripts know no
/// rule of the game: they only look up these facts. For each of the 5,478 positions of 3x3, the
/// facts hold what each move leads to and why it is a mistake, if it is. For each player they hold
/// its moves, with reasons such as "blocks 2-4-6", and its verdicts.
namespace noughts::api {

/// All that the page knows of one player.
struct PagePlayer {
  CheckReport report;
  std::string short_name;
  std::string summary;
  /// Null for a player that was asked; its answers are then those in `graphs`.
  SharedPolicy policy = nullptr;
  /// One for each of the report's sides.
  std::vector<GameGraph> graphs = {};
};

/// The data of a page, as web/page/facts.js describes it.
Json page_facts(const std::vector<PagePlayer>& players);

}  // namespace noughts::api
