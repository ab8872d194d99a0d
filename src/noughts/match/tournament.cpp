#include "noughts/match/tournament.hpp"

#include <algorithm>
#include <condition_variable>
#include <map>
#include <mutex>
#include <optional>

#include "noughts/match/threads.hpp"

namespace noughts {
namespace {

// Games that may wait for an earlier one to end, which bounds memory.
constexpr std::uint64_t most_waiting_games = 50'000;

class Tournament {
 public:
  Tournament(const std::vector<Competitor>& competitors, const Schedule& schedule,
             const TournamentPlan& plan)
      : competitors_(competitors),
        schedule_(schedule),
        plan_(plan),
        next_to_play_(plan.first_game),
        next_to_deliver_(plan.first_game) {}

  void work() {
    const std::stop_callback forward(plan_.stop, [this] { ended_.request_stop(); });
    try {
      while (const std::optional job = take_job()) play(job->first, job->second);
    } catch (...) {
      ended_.request_stop();
      throw;
    }
  }

 private:
  // The first game of a run that one thread plays, and the one after its last.
  std::optional<std::pair<std::uint64_t, std::uint64_t>> take_job() {
    const std::scoped_lock lock(mutex_);
    if (next_to_play_ >= schedule_.games() || ended_.stop_requested()) return std::nullopt;
    const std::uint64_t first = next_to_play_;
    const auto [x, o] = schedule_.fixture(first);
    const std::uint64_t left_of_pair =
        schedule_.games_per_pair() - (first % schedule_.games_per_pair());
    const bool in_order = competitors_[x].has_memory || competitors_[o].has_memory;
    next_to_play_ +=
        in_order ? left_of_pair : std::min(left_of_pair, 1 + (schedule_.games_per_pair() / 256));
    return std::pair(first, next_to_play_);
  }

  void play(std::uint64_t first, std::uint64_t end) {
    std::unique_ptr x = competitors_[schedule_.fixture(first).x].make_player();
    std::unique_ptr o = competitors_[schedule_.fixture(first).o].make_player();
    for (std::uint64_t game = first; game < end; ++game, std::swap(x, o)) {
      Rng rng(plan_.seed, game);
      std::optional played = play_game(plan_.geometry, *x, *o, rng, ended_.get_token());
      // A bot may notice the request to stop before `ended_` has heard of it.
      if (!played || plan_.stop.stop_requested()) return;
      deliver(game, std::move(*played));
    }
  }

  void deliver(std::uint64_t game, PlayedGame played) {
    std::unique_lock lock(mutex_);
    const auto has_room = [&] {
      return game == next_to_deliver_ || waiting_.size() < most_waiting_games;
    };
    if (!delivered_.wait(lock, ended_.get_token(), has_room)) return;
    waiting_.emplace(game, std::move(played));
    while (const auto next = waiting_.extract(next_to_deliver_)) {
      plan_.on_game(next.key(), next.mapped());
      ++next_to_deliver_;
    }
    delivered_.notify_all();
  }

  const std::vector<Competitor>& competitors_;
  const Schedule& schedule_;
  const TournamentPlan& plan_;
  std::stop_source ended_;
  std::mutex mutex_;
  std::condition_variable_any delivered_;
  std::uint64_t next_to_play_;
  std::uint64_t next_to_deliver_;
  std::map<std::uint64_t, PlayedGame> waiting_;
};

}  // namespace

Schedule::Schedule(std::size_t players, std::uint64_t games_per_pair)
    : games_per_pair_(games_per_pair) {
  for (std::size_t first = 0; first < players; ++first) {
    for (std::size_t second = first + 1; second < players; ++second)
      pairs_.push_back({first, second});
  }
}

Schedule::Fixture Schedule::fixture(std::uint64_t game) const {
  const Fixture pair = pairs_[game / games_per_pair_];
  return game % games_per_pair_ % 2 == 0 ? pair : Fixture{.x = pair.o, .o = pair.x};
}

void play_tournament(const std::vector<Competitor>& competitors, const Schedule& schedule,
                     const TournamentPlan& plan) {
  Tournament tournament(competitors, schedule, plan);
  run_on_threads(plan.threads != 0 ? plan.threads : available_cores(),
                 [&](unsigned) { tournament.work(); });
}

}  // namespace noughts
