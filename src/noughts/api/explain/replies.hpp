#pragma once

#include <cstdint>
#include <stop_token>
#include <vector>

#include "noughts/api/common.hpp"
#include "noughts/notation/read/moves.hpp"
#include "noughts/players/entrant.hpp"

namespace noughts::api {

struct ReplyContext {
  Geometry board;
  Setup start;
  std::uint64_t seed = 0;
  std::stop_token stop;
};

/// The whole game in which `own` makes `moves` and `opponent` replies to each, the last included.
/// Adds a guess if the opponent could have replied otherwise. Throws a Failure if the moves do not
/// fit its replies.
MoveList with_replies(const MoveList& moves, Mark own, const Entrant& opponent,
                      const ReplyContext& context, std::vector<Guess>& guesses);

}  // namespace noughts::api
