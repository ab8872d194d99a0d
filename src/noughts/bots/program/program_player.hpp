#pragma once

#include <memory>
#include <mutex>

#include "noughts/bots/program/program.hpp"
#include "noughts/match/player.hpp"

namespace noughts {

/// A whole program that is to play matches, at its strongest level. Threads may share one.
class PlayableProgram {
 public:
  PlayableProgram(WholeProgram program, std::uint64_t seed, std::stop_token stop)
      : program_(std::move(program)), seed_(seed), stop_(std::move(stop)) {}

  [[nodiscard]] const WholeProgram& program() const { return program_; }
  /// The setup to use for each side. If several of the strongest setups play one side, the first
  /// call checks them and takes the worst, which is the one that decides the program's verdict.
  /// Throws a Failure if none of them can be judged.
  const DriversBySide& drivers();
  /// The limits for a match: those on each move, and none on the whole job.
  [[nodiscard]] TimeBudget budget() const {
    return {.move_time = program_.budget.move_time,
            .start_time = program_.budget.start_time,
            .stop = stop_};
  }

 private:
  WholeProgram program_;
  std::uint64_t seed_;
  std::stop_token stop_;
  std::mutex mutex_;
  std::optional<DriversBySide> drivers_;
};

/// A player that starts a new run of the program for each game. It throws a Failure if it is given
/// a side that the program never plays, or a game in which the program's earlier moves were made
/// for it.
std::unique_ptr<Player> make_program_player(std::shared_ptr<PlayableProgram> program);

}  // namespace noughts
