#pragma once

#include <functional>

#include "noughts/analysis/judge.hpp"
#include "noughts/api/check.hpp"
#include "noughts/api/check/series.hpp"
#include "noughts/bots/program/walk.hpp"
#include "noughts/players/entrant.hpp"

namespace noughts::api {

/// Walks players' games in the way that each says it needs, within limits and telling its progress.
/// Too many positions, or a stop, is thrown as a Failure.
class Walker {
 public:
  /// `control` must outlive it.
  Walker(const Geometry& board, const WalkLimits& limits, std::optional<std::uint64_t> seed,
         const Control& control);

  /// Asks it, wherever `opponent` can lead it.
  [[nodiscard]] Survey survey(const Entrant& entrant, Mark side,
                              const GameGraph::Opponent& opponent = {});

  /// Leaves bots' generators alone from now on, so that each move is seen as often as it is played.
  void stop_steering() { steers_ = false; }

  /// Surveys and judges each side, and then has an outside bot play them game after game.
  [[nodiscard]] std::vector<SurveyedSide> survey_sides(const Entrant& entrant,
                                                       const std::vector<Mark>& sides);

  /// Of any player but a whole program.
  [[nodiscard]] std::vector<SideCheck> check(const Entrant& entrant,
                                             const std::vector<Mark>& sides);

  /// Of a whole program, at every setup. Adds to `report`, even where it throws.
  void check_program(const Entrant& entrant, std::optional<Mark> side, bool has_all_cores,
                     CheckReport& report);
  /// Of one side of a whole program, at its strongest level. Requires a side that it plays.
  [[nodiscard]] ProgramWalk walk_program(const Entrant& entrant, Mark side,
                                         const GameGraph::Opponent& opponent = {});

  /// Requires policies.
  [[nodiscard]] Odds odds(const Entrant& x, const Entrant& o) const;

  [[nodiscard]] Rng& rng() { return rng_; }

 private:
  WalkPlan walk_plan(const Entrant& entrant, std::optional<Mark> side, bool has_all_cores);
  [[nodiscard]] SideCheck check_policy(const Entrant& entrant, Mark side) const;
  Survey survey_once(const Entrant& entrant, Mark side, const GameGraph::Opponent& opponent);
  [[nodiscard]] std::size_t position_limit(bool slow) const;
  [[nodiscard]] Watch watch(const Entrant& entrant, Mark side) const;

  Geometry board_;
  WalkLimits limits_;
  Rng rng_;
  const Control& control_;
  bool steers_ = true;
};

}  // namespace noughts::api
