#pragma once

#include <stop_token>
#include <vector>

#include "noughts/api/check.hpp"
#include "noughts/players/entrant.hpp"

/// A survey gives each side a process of its own, and asks once in each position. In a match one
/// process plays game after game on both sides, and what it keeps from one may spoil the next.
namespace noughts::api {

/// One side of a player that was asked.
struct SurveyedSide {
  Survey survey;
  SideCheck check;
};

/// Has a new process play the surveyed games one after another, taking the sides in turn, and
/// another do so in the other order. Lowers the verdict of a side that then plays otherwise.
void play_series(std::vector<SurveyedSide>& sides, const Entrant& entrant, const WalkLimits& limits,
                 Rng& rng, const std::stop_token& stop);

}  // namespace noughts::api
