#pragma once

#include "noughts/bots/functions/convention.hpp"

namespace noughts {

struct Finding {
  Convention convention;
  /// Whether it played so poorly in every convention that it may use one that was not tried.
  bool doubtful = false;
};

/// Tries the ways to call a function on a set of puzzles, and takes the one under which it plays
/// best. Fails if the file does not load, or under none of them makes mostly legal moves.
OrFault<Finding> find_convention(Loader& loader, const Source& source, const BotOptions& options);

}  // namespace noughts
