#pragma once

#include <stop_token>
#include <vector>

#include "noughts/api/check/walked_side.hpp"
#include "noughts/api/common.hpp"
#include "noughts/players/entrant.hpp"

namespace noughts::api {

/// A survey gives each side a process of its own. In a match, one process plays game after game on
/// both sides, and what it keeps from one game may spoil the next: a cache whose key leaves out the
/// mark gives O the answers that it found for X.
///
/// So this has a new process play the surveyed games back to back, taking the sides in turn, and
/// another do so starting with the other side. It lowers the verdict of a side that then plays
/// otherwise than in its survey.
void play_back_to_back(std::vector<WalkedSide>& sides, const Entrant& entrant,
                       const WalkLimits& limits, Rng& rng, const std::stop_token& stop);

}  // namespace noughts::api
