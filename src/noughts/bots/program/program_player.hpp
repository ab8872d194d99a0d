#pragma once

#include <map>
#include <memory>
#include <mutex>

#include "noughts/bots/program/program.hpp"
#include "noughts/match/player.hpp"

namespace noughts {

/// A whole program at its strongest level. Threads may share one.
class PlayableProgram {
 public:
  PlayableProgram(WholeProgram program, std::uint64_t seed, std::stop_token stop)
      : program_(std::move(program)), seed_(seed), stop_(std::move(stop)) {}

  [[nodiscard]] const WholeProgram& program() const { return program_; }
  /// Where several setups could play a side, the first call finds the worst by play, since that
  /// one decides its verdict. It throws a Failure if none can be judged.
  const DriversBySide& drivers();
  /// For games, which no budget bounds.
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
  std::optional<DriversBySide> seating_;
};

/// Each game is a fresh run. It throws a Failure if given a side that it never plays, or a game
/// that the program would not have played.
std::unique_ptr<Player> make_program_player(std::shared_ptr<PlayableProgram> contender);

}  // namespace noughts
