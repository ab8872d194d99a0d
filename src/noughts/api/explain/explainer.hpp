#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "noughts/api/explain.hpp"
#include "noughts/match/seat.hpp"
#include "noughts/notation/read/games.hpp"
#include "noughts/players/entrant.hpp"
#include "noughts/search/analyser.hpp"

namespace noughts::api {

/// Explains games on one size of board, with one player. A game that cannot be explained, as one
/// with an illegal move cannot, is thrown as a Failure.
class BoardExplainer {
 public:
  /// The request and the control must outlive it.
  BoardExplainer(const ExplainRequest& request, const Geometry& board, const Control& control);

  [[nodiscard]] const Geometry& board() const { return board_; }
  ExplainReport explain(const PastedGame& game);

 private:
  /// The position before the game's moves, or why it is impossible.
  Result<Setup> start_of(const PastedGame& game, std::vector<Guess>& guesses) const;
  void judge(std::vector<ReviewedMove>& moves);
  /// Asks a player that is no policy, such as a bot, for its move in the report's position.
  Cell ask(const ExplainReport& report, std::vector<Guess>& guesses);

  const ExplainRequest& request_;
  const Control& control_;
  Geometry board_;
  Entrant entrant_;
  std::unique_ptr<Player> player_;
  Seat seat_{*player_};
  std::optional<Entrant> opponent_;
  std::uint64_t seed_;
  Analyser analyser_;
};

/// Explains games on any W,H,K board. A record names its own size, so this keeps a BoardExplainer,
/// and with it the player, for as long as the size stays the same.
class PlainExplainer {
 public:
  /// The request and the control must outlive it.
  PlainExplainer(const ExplainRequest& request, const Control& control);

  [[nodiscard]] ReadSettings settings() const { return {request_.board, request_.base}; }

  /// The games in the request's position and moves.
  [[nodiscard]] std::vector<PastedGame> read() const;

  /// Starts the player for this board, unless it is running already.
  BoardExplainer& prepare(const AnyBoard& board);

  ExplainReport explain(const PastedGame& game) { return prepare(game.board).explain(game); }

 private:
  const ExplainRequest& request_;
  const Control& control_;
  std::unique_ptr<BoardExplainer> current_;
};

}  // namespace noughts::api
