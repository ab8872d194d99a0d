#pragma once

#include "noughts/bots/function/convention.hpp"
#include "noughts/bots/function/loader.hpp"

namespace noughts {

struct FoundConvention {
  Convention convention;
  /// The convention in words, and what was assumed in choosing it.
  BotFacts facts;
  /// Whether the convention was found by trying calls, as opposed to being named or recognised.
  bool is_guess = false;
};

/// Decides how to call a function. The user's `--convention` comes first. Next, a model trained in
/// noughts.envs or a solution of the CS50 AI exercise gets its known convention. Otherwise calls
/// are tried. Returns a fault if the file fails to load through its own bug. Throws a Failure if no
/// call fits, or if several fit and their moves differ.
OrFault<FoundConvention> find_convention(const Source& source, Loader& loader,
                                         const BotOptions& options);

}  // namespace noughts
