#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <stop_token>
#include <utility>

#include "noughts/game/any_game.hpp"
#include "noughts/game/deadline.hpp"
#include "noughts/game/fault.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {

struct RngWatch;

/// What comes with the request for one move.
struct MoveRequest {
  struct Clocks {
    /// X's and O's.
    std::array<Seconds, 2> left;
    Seconds increment;
  };

  Rng& rng;
  /// A move that takes longer forfeits the game.
  std::optional<Seconds> limit = {};
  std::optional<Clocks> clocks = {};

  /// For one that searches: how long to think, how many nodes to visit, and a call to move now.
  std::optional<Seconds> think = {};
  std::optional<std::uint64_t> nodes = {};
  std::stop_token hurry = {};

  /// The player may set this, if only a part of the call is to be charged to it.
  std::optional<Seconds> taken = {};
  /// During a check: where an outside bot tells what it drew on.
  RngWatch* watch = nullptr;

  /// For one that searches ply by ply: how deep to go at most.
  std::optional<int> depth = {};
  /// One that searches may tell here how many nodes it has visited.
  std::uint64_t nodes_visited = 0;
};

/// Something that plays games one after another. Unlike a policy it may remember, and may fail.
///
/// `play_game` and every verb tell it of the game's start and of all its moves before they next
/// call `move` or `review`. A game that is taken back, or jumped into, is told as a new one.
class Player {
 public:
  /// What its move may depend on, besides its dice. Each includes those before it.
  enum class Depends : std::uint8_t { on_position, on_game, on_match };

  virtual ~Player() = default;

  /// A promise, which decides how it is checked. The default promises nothing.
  [[nodiscard]] virtual Depends move_depends() const { return Depends::on_match; }

  /// Whether being told of a move of its side is as good as having chosen it. If not, and its move
  /// depends on the game, a check reaches every position by playing from the start.
  [[nodiscard]] virtual bool can_be_led() const { return false; }

  virtual void on_new_game(Mark /*own*/) {}

  /// Of either side's, in order.
  virtual void on_move_made(Mark /*mover*/, Cell /*cell*/) {}

  /// Requires an unfinished game. The caller checks that the move is legal. After a fault the
  /// player must still be fit to ask again.
  virtual OrFault<Cell> move(const Game& game, Rng& rng) = 0;

  /// The same in either game, and perhaps on a clock. By default it calls `move`, and throws
  /// std::logic_error in ultimate.
  virtual OrFault<Cell> move_for(const AnyGame& game, MoveRequest& request);

  /// Does ahead what would make the first move slow. False if it cannot tell that from moving.
  virtual bool get_ready() { return true; }

  /// Shows it a W,H,K game that has ended, by a forfeit too, in which it played `own`.
  virtual void review(const Game& /*game*/, Mark /*own*/) {}
};

/// A player that is written once for both games, in `move_for`.
class AnyGamePlayer : public Player {
 public:
  OrFault<Cell> move(const Game& game, Rng& rng) final {
    MoveRequest request{rng};
    return move_for(game, request);
  }

  OrFault<Cell> move_for(const AnyGame& game, MoveRequest& request) override = 0;
};

/// Makes a player that has seen no game yet. Threads may share one.
using PlayerFactory = std::function<std::unique_ptr<Player>()>;

class PolicyPlayer final : public Player {
 public:
  explicit PolicyPlayer(SharedPolicy policy) : policy_(std::move(policy)) {}

  [[nodiscard]] Depends move_depends() const override { return Depends::on_position; }

  /// A choice that breaks its contract is an illegal move.
  OrFault<Cell> move(const Game& game, Rng& rng) override;
  OrFault<Cell> move_for(const AnyGame& game, MoveRequest& request) override;

 private:
  SharedPolicy policy_;
};

}  // namespace noughts
