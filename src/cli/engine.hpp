#pragma once

#include <memory>
#include <span>
#include <string_view>

#include "cli/input.hpp"
#include "noughts/game/setup.hpp"
#include "noughts/match/player.hpp"

namespace noughts::cli {

/// A player that is shown positions, and pieces games together from them for one that learns.
class Engine {
 public:
  Engine(const Geometry& geometry, std::unique_ptr<Player> player, Rng rng)
      : player_(std::move(player)), rng_(rng), game_(geometry) {}

  [[nodiscard]] const Geometry& geometry() const { return game_.geometry(); }

  /// Requires an unfinished position.
  Cell move(Position position) {
    const Cell reply = lowest((position.taken() & ~game_.position().taken()) | only(max_cells - 1));
    if (position.plies() == 0 || game_.position().after(reply) != position || !game_.play(reply)) {
      if (from_the_start_) player_->review(game_, own_);
      game_ = game_leading_to(geometry(), position);
      from_the_start_ = position.plies() <= 1;
    }
    own_ = position.to_move();
    const Cell cell = player_->move(game_, rng_).value();
    game_.play(cell);
    return cell;
  }

 private:
  std::unique_ptr<Player> player_;
  Rng rng_;
  Game game_;
  Mark own_ = Mark::x;
  bool from_the_start_ = true;
};

/// A position, perhaps followed by the mark to move.
Result<Setup> read_setup(const Geometry& geometry, std::span<const std::string_view> words);

// Each answers on stdout until the input ends.
void speak_line(Engine& engine, Input& input);
void speak_codingame(Engine& engine, Input& input);
void speak_ugi(Engine& engine, Input& input);

}  // namespace noughts::cli
