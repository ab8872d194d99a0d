#pragma once

#include "noughts/bots/function/convention.hpp"
#include "noughts/bots/function/loader.hpp"

namespace noughts {

struct Finding {
  Convention convention;
  BotFacts facts;
  /// Whether it was found by trial.
  bool is_guess = false;
};

/// Decides how a function is to be called: as is pinned, else by evidence and legal answers. It is
/// a fault if the file does not load by its own doing. If no call fits, or several do that
/// differ, that is thrown as a Failure.
OrFault<Finding> find_convention(const Source& source, Loader& loader, const BotOptions& options);

}  // namespace noughts
