#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

#include "noughts/api/entrants.hpp"
#include "noughts/api/output/overwriting.hpp"
#include "noughts/match/schedule.hpp"

namespace noughts::api {

/// What a match and a tournament share: the players, the conditions and the forfeits. Bad input is
/// thrown as a Failure.
class Contest {
 public:
  /// `request` is that of either, and `control` must outlive it. The request's record is
  /// checked as an output of `record_format`, before any player is made.
  template <typename Request>
  Contest(const Request& request, const std::vector<PlayerSpec>& players, const Control& control,
          OutputFormat record_format, bool force)
      : board_(request.ultimate ? AnyBoard(*request.ultimate) : request.board),
        conditions_(request.conditions),
        think_(request.bots.think),
        threads_(request.threads),
        control_(control),
        forfeits_(players.size()) {
    enter(players, request.bots, {request.record, record_format}, force);
  }

  [[nodiscard]] const AnyBoard& board() const { return board_; }
  /// By their short names, where they were given any.
  [[nodiscard]] const std::vector<Entrant>& entrants() const { return entrants_; }
  [[nodiscard]] const Forfeits& forfeits(std::size_t player) const { return forfeits_[player]; }

  /// Whether games start from the empty board, and are not timed.
  [[nodiscard]] bool is_plain() const { return !openings_.are_used() && !timing().is_on(); }

  /// Those in use that could change a game, for a record.
  [[nodiscard]] std::map<std::string, std::string> conditions_in_words() const;

  /// `on_game` is called as a SchedulePlan's is, until it returns false.
  void play(const Schedule& schedule, std::uint64_t seed,
            const std::function<bool(std::uint64_t, const RefereedGame&)>& on_game,
            GameNumbers played = {});

 private:
  void enter(std::vector<PlayerSpec> players, const BotSettings& bots, const Output& record,
             bool force);
  [[nodiscard]] BotOptions options_for(const std::vector<PlayerSpec>& players,
                                       const BotSettings& bots) const;
  [[nodiscard]] Timing timing() const;
  [[nodiscard]] unsigned games_at_once() const;
  [[nodiscard]] Forfeits first_forfeit(const Schedule& schedule, std::uint64_t game,
                                       const RefereedGame& played) const;

  AnyBoard board_;
  Conditions conditions_;
  std::optional<Seconds> think_;
  unsigned threads_;
  const Control& control_;
  Openings openings_;
  std::shared_ptr<Host> host_;
  std::vector<Entrant> entrants_;
  std::vector<Forfeits> forfeits_;
};

}  // namespace noughts::api
