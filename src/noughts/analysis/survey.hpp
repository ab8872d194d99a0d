#pragma once

#include <functional>
#include <optional>
#include <stop_token>
#include <string>
#include <vector>

#include "noughts/analysis/game_graph.hpp"
#include "noughts/game/deadline.hpp"

namespace noughts {

/// Whether a player was seen to use random numbers or the clock. `unknown` means that it could not
/// be watched. Of two findings, the greater one holds.
enum class RngUse : std::uint8_t { none, unknown, some };

/// The player in a survey: one whose moves cannot be read as a policy's can, but only asked for.
/// Only `ask` is required.
struct Subject {
  /// Returns a legal move or a fault.
  std::function<OrFault<Cell>(const Game&)> ask;
  /// Makes it forget the game. If this is given, each position is reached by playing a game from
  /// the start.
  std::function<void()> restart = {};
  /// Whether its first answer comes with no wait for it to start.
  bool is_ready = true;
  /// Whether its answer may depend on the order of the moves. `restart` implies it.
  bool sees_moves = false;
  /// Starts it in a new process, in which it may answer otherwise. Not used with `restart`.
  std::function<void()> renew = {};
  /// Whether its last answer used random numbers or the clock. Without this, that is unknown.
  std::function<RngUse()> last_rng_use = {};
  /// From now on, makes its random generators often give their least or greatest value, so that
  /// rare moves show.
  std::function<void()> steer = {};
  /// Is called once the asking is done, to play the findings again as real games. It may add moves
  /// to the graph, which the survey then follows.
  std::function<void(GameGraph&)> confirm = {};
};

struct SurveyPlan {
  /// The time for asking again in positions where the player may be random. By default it is half
  /// of what the first answers took, and more where answers are so quick that it costs little.
  std::optional<Seconds> budget = {};
  std::uint64_t most_asks_per_position = 1000;
  std::size_t position_limit = 1'000'000;
  GameGraph::Opponent opponent = {};
  std::stop_token stop = {};
  /// Is told before each question how many positions are known, and how many answers.
  std::function<void(std::uint64_t positions, std::uint64_t answers)> on_progress = {};
};

/// How much was asked.
struct Sample {
  std::uint64_t positions = 0;
  std::uint64_t answers = 0;
  std::uint64_t asked_only_once = 0;
};

struct Survey {
  GameGraph graph;
  Sample sample;
  RngUse rng_use = RngUse::unknown;
  /// What an answer takes at each node, and all the first answers together.
  std::vector<Seconds> costs = {};
  Seconds first_answers{0};
  /// If it was seen to use randomness, which kind: "it draws on the clock".
  std::string chance_in_words = {};
};

/// Asks `subject` in every position that it can be led into as `side`, following every move seen.
/// It then asks again wherever the answer may vary. It leaves nodes open after a timeout, after
/// many faults, when stopped, and where whole games vary too much to be listed. Fails beyond the
/// position limit.
Result<Survey> survey(const Subject& subject, const Geometry& geometry, Mark side,
                      const SurveyPlan& plan);

}  // namespace noughts
