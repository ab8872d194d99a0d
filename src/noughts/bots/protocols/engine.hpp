#pragma once

#include <memory>
#include <span>
#include <stop_token>
#include <string_view>

#include "noughts/game/setup.hpp"
#include "noughts/match/seat.hpp"

namespace noughts {

/// A built-in player as the bot's end of a protocol. The line protocol sends only positions, while
/// the player `learner` learns from whole games, so the engine reconstructs games from consecutive
/// positions.
class Engine {
 public:
  /// The limits of one search. Each has the meaning that it has in a MoveRequest.
  struct Limits {
    std::optional<Seconds> think;
    std::optional<std::uint64_t> nodes;
    std::optional<int> depth;
    std::stop_token hurry;
  };

  /// `player` must be one that never faults.
  Engine(const AnyBoard& board, std::unique_ptr<Player> player, Rng rng, std::stop_token stop)
      : board_(board), player_(std::move(player)), rng_(rng), stop_(std::move(stop)) {}

  [[nodiscard]] const AnyBoard& board() const { return board_; }

  /// The player's move. Only the position of `shown` matters, and not the moves that led to it.
  /// Throws a Failure if the game is over, or a stop has been requested.
  Cell move(const AnyGame& shown, const Limits& limits = {});

  /// How many nodes the search for the last move visited. 0 for a player that does not count them.
  [[nodiscard]] std::uint64_t nodes_visited() const { return nodes_visited_; }

  /// Makes a player of ultimate forget its searches. On other boards, `move` finds for itself where
  /// a game begins.
  void begin_game() {
    if (board_.ultimate() != nullptr) player_->on_new_game(Mark::x);
  }

  [[nodiscard]] bool is_stopped() const { return stop_.stop_requested(); }

 private:
  Cell move_in_reconstructed_game(const Game& shown, MoveRequest& request);

  AnyBoard board_;
  std::unique_ptr<Player> player_;
  Seat seat_{*player_};
  Rng rng_;
  std::stop_token stop_;
  /// The game that is being reconstructed, up to the engine's own last move.
  Game game_{board_.plain() != nullptr ? *board_.plain() : Geometry()};
  Mark own_ = Mark::x;
  /// Whether `game_` was followed from its start. The player learns only from such games.
  bool from_the_start_ = true;
  std::uint64_t nodes_visited_ = 0;
};

/// A position that the referee has sent, as a game that leads to it. Inside `game` the first mover
/// is always X. `first` is that player's real mark, and the two functions answer in real marks.
struct RefereePosition {
  AnyGame game;
  Mark first = Mark::x;

  [[nodiscard]] Mark to_move() const { return Setup{.first = first}.shown(game.to_move()); }
  [[nodiscard]] Status status() const { return Setup{.first = first}.shown(game.status()); }
};

/// The position with these marks. `mover` is the referee's word for the side to move, which matters
/// only where both sides have as many marks. Throws a Failure if no game reaches the position.
RefereePosition position_with(const Geometry& geometry, Marks marks, std::string_view mover);

/// Reads a position, which may be followed by the mark to move. In ultimate it must be followed by
/// the small board to play in.
Result<RefereePosition> read_setup(const AnyBoard& board, std::span<const std::string_view> words);

}  // namespace noughts
