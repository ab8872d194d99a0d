#include "cli/odds_report.hpp"

#include <algorithm>

#include "cli/terminal.hpp"

namespace noughts::cli {

Json to_json(const Odds& odds) {
  return Json::object({{"x_wins", odds.x_wins.get_str()},
                       {"o_wins", odds.o_wins.get_str()},
                       {"draws", odds.draws.get_str()}});
}

std::string percent(const Fraction& chance) { return percent(chance.get_d()); }

std::string short_fraction(const Fraction& chance) {
  const std::string text = chance.get_str();
  return text.size() <= 24 ? text : "";
}

}  // namespace noughts::cli
