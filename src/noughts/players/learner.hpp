#pragma once

#include <memory>
#include <optional>
#include <string_view>

#include "noughts/bots/bot.hpp"
#include "noughts/players/entrant.hpp"
#include "noughts/strategy/learner.hpp"

namespace noughts {

/// The player `learner`, which reviews each game to learn what its opponent falls for.
class LearningPlayer final : public Player {
 public:
  explicit LearningPlayer(std::shared_ptr<const SafeMoves> safe_moves)
      : safe_moves_(std::move(safe_moves)) {}

  [[nodiscard]] Depends move_depends() const override { return Depends::on_match; }

  OrFault<Cell> move(const Game& game, Rng& /*rng*/) override {
    return learner().choose(game.position());
  }
  void review(const Game& game, Mark own) override { learner().learn(game.record(), own); }

 private:
  // The learner is made at its first use, so that a server's idle clients cost no memory for it.
  Learner& learner() { return learner_ ? *learner_ : learner_.emplace(safe_moves_); }

  std::shared_ptr<const SafeMoves> safe_moves_;
  std::optional<Learner> learner_;
};

inline Result<Entrant> make_learner(std::string_view /*name*/, const BotOptions& options) {
  const auto safe_moves = std::make_shared<const SafeMoves>(options.geometry, options.stop_making);
  return Entrant{
      .make_player = [safe_moves] { return std::make_unique<LearningPlayer>(safe_moves); },
      .safe_moves = safe_moves};
}

}  // namespace noughts
