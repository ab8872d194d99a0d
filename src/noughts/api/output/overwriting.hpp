#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/api/common.hpp"
#include "noughts/api/output/formats.hpp"

/// The one rule for every file that a verb writes. A file may be replaced only if it is empty, or
/// if noughts wrote it in the same format, nobody has edited it, and it is not a record of games.
/// Pipes and devices hold nothing to lose. A refusal is thrown as a Failure.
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
/// one of `inputs`, or that has the name of another. Call it before any work is done.
void check_outputs(const std::vector<Output>& outputs, bool force, const Inputs& inputs = {});

}  // namespace noughts::api
