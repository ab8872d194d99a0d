#include <array>
#include <optional>

#include "cli/command.hpp"
#include "cli/entrant.hpp"
#include "cli/fault_report.hpp"
#include "cli/interrupt.hpp"
#include "cli/match_report.hpp"
#include "cli/output_file.hpp"
#include "cli/progress.hpp"
#include "cli/record.hpp"

namespace noughts::cli {
namespace {

// Odds over this many positions take a few hundredths of a second.
constexpr std::size_t cheap_position_limit = 20'000;

std::optional<Odds> cheap_odds(const Entrant& x, const Entrant& o) {
  if (!x.policy || !o.policy || x.is_slow() || o.is_slow()) return std::nullopt;
  Result<Odds> odds = exact_odds(*x.policy, *o.policy, cheap_position_limit);
  return odds ? std::optional(std::move(*odds)) : std::nullopt;
}

class Match {
 public:
  Match(const Arguments& arguments, const std::stop_token& stop)
      : geometry_(arguments.board()),
        plan_{.games = arguments.number("--games", 1),
              .seed = arguments.seed(),
              .threads = arguments.threads(),
              .stop = stop},
        entrants_{entrant_for("A", arguments, stop), entrant_for("B", arguments, stop)},
        swap_(arguments.has("--swap")) {
    if (arguments.has("--record")) record_.emplace(arguments.text("--record"));
  }

  MatchReport play() {
    const auto& [first, second] = entrants_;
    const MatchScore score = first.policy && second.policy ? simulate() : referee();
    progress_.clear();
    if (record_) record_->commit();
    for (const std::size_t player : {0, 1}) forfeits_[player].report(entrants_[player].name);
    return {.first = first.name,
            .second = second.name,
            .swap = swap_,
            .planned = plan_.games,
            .seed = plan_.seed,
            .odds_as_x = cheap_odds(first, second),
            .odds_as_o = swap_ ? cheap_odds(second, first) : std::nullopt,
            .score = score,
            .faults = {forfeits_[0].count(), forfeits_[1].count()}};
  }

 private:
  // Which of the two is X.
  [[nodiscard]] std::size_t x_in(std::uint64_t game) const { return swap_ ? game % 2 : 0; }

  MatchScore simulate() {
    MatchPlan plan = plan_;
    plan.on_progress = [&](std::uint64_t played) { progress_.show(played, plan_.games, "game"); };
    if (record_) plan.on_game = [&](const GameRecord& game) { write({game}); };
    return Simulation(*entrants_[0].policy, *entrants_[1].policy,
                      swap_ ? Sides::alternating : Sides::fixed)
        .run(plan);
  }

  // One game after another, since a player may remember.
  MatchScore referee() {
    const std::array players{entrants_[0].make_player(), entrants_[1].make_player()};
    MatchScore score;
    for (std::uint64_t game = 0; game < plan_.games; ++game) {
      const std::size_t x = x_in(game);
      Rng rng(plan_.seed, game);
      const std::optional played =
          play_game(geometry_, *players[x], *players[1 - x], rng, plan_.stop);
      if (!played) break;
      const Status result = played->record.status();
      (x == 0 ? score.as_x : score.as_o).add(result, x == 0 ? Mark::x : Mark::o);
      if (played->fault) forfeits_[result == Status::o_won ? x : 1 - x].add(geometry_, *played);
      write(*played);
      progress_.show(game + 1, plan_.games, "game");
    }
    return score;
  }

  void write(const PlayedGame& game) {
    if (!record_) return;
    const std::size_t x = x_in(recorded_);
    record_->write(
        record_entry(++recorded_, geometry_, entrants_[x].name, entrants_[1 - x].name, game)
            .text() +
        '\n');
  }

  Geometry geometry_;
  MatchPlan plan_;
  std::array<Entrant, 2> entrants_;
  bool swap_;
  std::optional<OutputFile> record_;
  std::uint64_t recorded_ = 0;
  std::array<Forfeits, 2> forfeits_;
  Progress progress_;
};

ExitCode run(const Arguments& arguments) {
  const Interrupt interrupt;
  const MatchReport report = Match(arguments, interrupt.token()).play();
  arguments.json() ? print_json(to_json(report)) : print(report);
  return report.interrupted() ? ExitCode::unfinished : ExitCode::good;
}

}  // namespace

Command match_command() {
  return {.name = "match",
          .summary = "Play games between two players and count the results",
          .example = "match clever random --games 1000000 --swap",
          .options = with_bot_options({{"A", "", "The player of X; 'noughts players' lists them",
                                        "", Option::Count::required},
                                       {"B", "", "The player of O", "", Option::Count::required},
                                       {"--games", "N", "How many games", "10000"},
                                       {"--swap", "", "Change sides after every game"},
                                       {"--record", "FILE", "Write every game as a line of JSON"},
                                       board_option(),
                                       seed_option(),
                                       threads_option(),
                                       json_option()}),
          .run = run};
}

}  // namespace noughts::cli
