#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "noughts/api/check.hpp"

namespace noughts::cli {

/// The table of a check of several players. It prints a row for each report as that arrives, with
/// the player's assumptions and faults beneath.
class ClassTable {
 public:
  explicit ClassTable(const api::CheckRequest& request);

  void add(const api::CheckReport& report);

  /// Prints how many players got each verdict, if there were any rows.
  void finish() const;

 private:
  [[nodiscard]] std::string line_of(const std::vector<std::string>& cells) const;

  std::vector<std::string> headings_{"Player", "Verdict"};
  std::size_t name_width_ = headings_.front().size();
  std::map<std::optional<Verdict>, std::size_t> counts_;
};

}  // namespace noughts::cli
