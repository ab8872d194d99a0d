#pragma once

#include <cstddef>
#include <map>
#include <string>
#include <vector>

#include "noughts/api/check.hpp"

namespace noughts::cli {

/// A row for each report as it comes, with what it assumes and any cause of trouble beneath.
class ClassTable {
 public:
  explicit ClassTable(const api::CheckRequest& request);

  void add(const api::CheckReport& report);

  /// Counts the verdicts, if there were rows.
  void finish() const;

 private:
  [[nodiscard]] std::string line_of(const std::vector<std::string>& cells) const;

  std::vector<std::string> headings_{"Player", "Verdict"};
  std::size_t name_width_ = headings_.front().size();
  std::map<std::optional<Verdict>, std::size_t> counts_;
};

}  // namespace noughts::cli
