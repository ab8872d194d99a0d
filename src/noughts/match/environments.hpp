#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "noughts/match/seat.hpp"

namespace noughts {

/// The games behind Python's reinforcement-learning environments. Each `step` makes the learner's
/// move in every game, and then the opponent's. Errors, including an opponent's fault, are thrown
/// as a Failure.
class Environments {
 public:
  enum class Restart : std::uint8_t {
    /// A game that has ended must be reset.
    never,
    /// The step after its end begins a new one, whatever the action.
    next_step,
    /// The step that ends it also begins a new one.
    same_step
  };

  struct Plan {
    Geometry geometry = {};
    std::size_t count = 1;
    /// With neither of these, the learner moves for both sides.
    SharedPolicy policy = nullptr;
    PlayerFactory make_player = nullptr;
    std::string opponent = {};
    /// The learner's side. By default it is chosen at random for each game.
    std::optional<Mark> side = {};
    Restart restart = Restart::never;
    /// Whether a move on a taken cell loses the game. If not, the step is refused and no game
    /// changes.
    bool illegal_loses = true;
    /// Called before an opponent is asked. By throwing, it ends the step.
    std::function<void()> on_ask = [] {};
  };

  /// What the last step left: a value, or a row of cells, for each game.
  struct State {
    /// 0 for a free cell, 1 for X and 2 for O.
    std::vector<std::int8_t> boards;
    /// 1 for a legal move.
    std::vector<std::int8_t> masks;
    /// The mark that the learner places next, as on a board.
    std::vector<std::int8_t> marks;
    /// For the side that made the action: 1 for a win and -1 for a loss.
    std::vector<float> rewards;
    std::vector<std::uint8_t> ended;
    std::vector<std::uint8_t> illegal;
    /// With `same_step`, the last boards of the games that ended.
    std::vector<std::int8_t> final_boards;
  };

  /// All that later steps depend on, but for what an opponent has learnt.
  struct SavedGames {
    /// As in State.
    std::vector<std::int8_t> boards;
    std::vector<std::int8_t> marks;
    std::vector<std::uint8_t> ended;
    /// The moves of each game. They are kept only for an opponent that is not a policy, since its
    /// move may depend on their order.
    std::vector<std::vector<Cell>> moves;
    Rng::State rng;
    bool is_consistent;
  };

  explicit Environments(Plan plan);

  /// Begins every game anew. With a seed, all that follows depends on that and the actions alone.
  void reset(std::optional<std::uint64_t> seed);
  void step(std::span<const std::int64_t> actions);

  [[nodiscard]] SavedGames snapshot() const;
  /// Restores the games and the generator from a snapshot that was made under the same plan. An
  /// opponent that learns begins anew.
  void restore(const SavedGames& snapshot);

  [[nodiscard]] const Plan& plan() const { return plan_; }
  [[nodiscard]] const State& state() const { return state_; }

 private:
  struct Seated {
    std::unique_ptr<Player> player;
    Seat seat{*player};
  };

  struct Remembered {
    std::optional<Position> position;
    Choice choice;
  };

  void check(std::span<const std::int64_t> actions) const;
  void seat_opponents();
  void begin(std::size_t game);
  void act(std::size_t game, Cell cell);
  void end(std::size_t game, float reward);
  /// Makes a move, and returns whether it wins.
  bool play(std::size_t game, Cell cell);
  Cell reply(std::size_t game);
  Seat& seat_at(std::size_t game) { return seated_[game % seated_.size()]->seat; }
  [[nodiscard]] bool has_opponent() const { return plan_.policy || plan_.make_player; }

  Plan plan_;
  std::size_t cells_;
  State state_;
  std::vector<Position> positions_;
  /// These two are used only for an opponent that is not a policy. Each game has its own player,
  /// unless the move depends on the position alone, when all share one.
  std::vector<Game> games_;
  std::vector<std::unique_ptr<Seated>> seated_;
  /// A policy's choices, by the hash of their positions.
  std::vector<Remembered> choices_;
  Rng rng_{system_seed()};
  /// False before the first reset, and after a step that failed halfway.
  bool is_consistent_ = false;
};

}  // namespace noughts
