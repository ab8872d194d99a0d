#pragma once

#include <map>
#include <string>
#include <unordered_map>
#include <vector>

#include "cli/check_report.hpp"
#include "cli/json.hpp"

namespace noughts::cli {

/// All that the page knows of one player.
struct PagePlayer {
  CheckReport report;
  std::string summary;
  /// Null for a player that was asked; its answers are then in `answers`.
  SharedPolicy policy = nullptr;
  std::unordered_map<Position, Choice> answers = {};
  std::map<Position, Fault> faults = {};
};

/// The data of a page, as web/page.js describes it.
Json page_facts(const std::vector<PagePlayer>& players);

}  // namespace noughts::cli
