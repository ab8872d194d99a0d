#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "noughts/api/check.hpp"
#include "noughts/api/output/checksum.hpp"
#include "noughts/os/output_file.hpp"

namespace noughts::api {

/// Writes the reports of a check to files for a teacher, as they come.
/// docs/reference/formats.md has the formats. Trouble is thrown as a Failure.
class MarkSheets {
 public:
  struct Paths {
    std::optional<std::string> csv;
    std::optional<std::string> junit;
    std::optional<std::string> gradescope;
    /// A folder.
    std::optional<std::string> feedback;
    /// Write even where that replaces something that is not an earlier sheet or page.
    bool force = false;
  };

  MarkSheets(const Paths& paths, const CheckRequest& request, const std::stop_token& stop);

  void add(const CheckReport& report);

  /// Puts the three sheets in place, unless they have no rows.
  void commit();

 private:
  std::vector<Mark> sides_;
  std::optional<OutputFile> csv_;
  std::optional<OutputFile> junit_;
  std::optional<OutputFile> gradescope_;
  Checksum csv_checksum_;
  Checksum junit_checksum_;
  Checksum gradescope_checksum_;
  int suites_ = 0;
  /// The feedback pages that are still to be written, by player. A player may be named twice.
  std::multimap<std::string, std::string> pages_;
  bool has_rows_ = false;
};

}  // namespace noughts::api
