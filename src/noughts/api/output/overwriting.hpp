#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/api/common.hpp"
#include "noughts/api/output/formats.hpp"

/// api/output writes the files that verbs produce, and keeps them from destroying a user's work.
///
/// One rule covers every such file. It may replace an existing file only if that is empty, or if
/// noughts wrote it in the same format, nobody has edited it, and it is not a record of games. So
/// `check class/* --csv marks.csv` can be run again and again, but is refused once the teacher has
/// changed a mark in the sheet. Pipes and devices hold nothing to lose, and are always allowed.
///
/// This file applies the rule. formats.hpp recognises our files, checksum.hpp reveals edits, and
/// mark_sheets.hpp writes the files of a check.
namespace noughts::api {

struct Output {
  /// Nothing if this output was not asked for.
  std::optional<std::string> name;
  OutputFormat format;
};

/// What a verb reads, and so never writes.
struct Inputs {
  std::vector<PlayerSpec> players = {};
  std::vector<std::optional<std::string>> files = {};
};

/// Applies the rule to each output, unless `force` is set. Even then it refuses an output that is
/// one of `inputs`, or that has the name of another. A refusal is thrown as a Failure, so
/// call this before any work is done.
void check_outputs(const std::vector<Output>& outputs, bool force, const Inputs& inputs = {});

}  // namespace noughts::api
