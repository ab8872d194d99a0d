#pragma once

#include <utility>
#include <vector>

#include "noughts/analysis/game_graph.hpp"
#include "noughts/bots/draws.hpp"
#include "noughts/match/seat.hpp"
#include "noughts/players/entrant.hpp"

/// A bot is asked about positions out of order, which its own program would never do. What that
/// finds counts only if it does not come from the asking.
namespace noughts::api {

/// A player in one process after another, with a log of what each was asked and what it drew on.
class Witness {
 public:
  struct Entry {
    GameRecord before;
    /// Nothing for a fault.
    std::optional<Cell> answer;
  };
  using Log = std::vector<Entry>;

  Witness(const Entrant& entrant, Rng& rng);

  OrFault<Cell> ask(Game game);
  /// Puts a new player in its place.
  void renew();
  /// From now on, its generators often give their extremes.
  void steer() { watch_.is_steered = true; }

  [[nodiscard]] Player& player() { return *player_; }
  [[nodiscard]] Seat& seat() { return seat_; }
  [[nodiscard]] const std::vector<Log>& logs() const { return logs_; }
  /// All that it has drawn on since the last call.
  Draws take_drawn() { return std::exchange(drawn_, {}); }
  [[nodiscard]] RngUse last_rng_use() const {
    return watch_.drawn ? watch_.drawn->use() : RngUse::unknown;
  }

 private:
  const Entrant& entrant_;
  Rng& rng_;
  std::unique_ptr<Player> player_;
  Seat seat_;
  std::vector<Log> logs_{1};
  RngWatch watch_;
  Draws drawn_;
};

/// Plays the first fault and the first loss in `graph` again, as real games in a new process. If
/// they go otherwise by chance, that is added to the graph. If they go otherwise because the bot
/// keeps state, that is thrown as a Failure.
void confirm(GameGraph& graph, const std::vector<Witness::Log>& logs, const Entrant& entrant,
             Rng& rng, const std::stop_token& stop);

}  // namespace noughts::api
