#pragma once

#include <string>
#include <vector>

#include "noughts/api/check.hpp"
#include "noughts/base/json.hpp"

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
