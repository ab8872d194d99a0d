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

/// Explains games on one size of board. Bad ones are thrown as a Failure.
class Explainer {
 public:
  /// The request and the control must outlive it.
  Explainer(const ExplainRequest& request, const Geometry& board, const Control& control);

  [[nodiscard]] const Geometry& board() const { return board_; }
  ExplainReport explain(const PastedGame& game);

 private:
  Result<Setup> start_of(const PastedGame& game, std::vector<Guess>& guesses) const;
  void judge(std::vector<ReviewedMove>& moves);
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

}  // namespace noughts::api
