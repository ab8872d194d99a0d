#include "noughts/match/schedule.hpp"

#include <algorithm>
#include <optional>

#include "noughts/base/ordered_jobs.hpp"

namespace noughts {

Schedule::Schedule(std::size_t players, std::uint64_t games_per_pair, Sides sides,
                   std::vector<std::optional<Mark>> only_sides)
    : games_per_pair_(games_per_pair), sides_(sides), only_sides_(std::move(only_sides)) {
  only_sides_.resize(players);
  for (std::size_t first = 0; first < players; ++first) {
    for (std::size_t second = first + 1; second < players; ++second)
      pairs_.push_back({first, second});
  }
}

Schedule::Fixture Schedule::fixture(std::uint64_t game) const {
  const Fixture pair = pairs_[game / games_per_pair_];
  bool swapped = sides_ == Sides::alternating && game % games_per_pair_ % 2 == 1;
  if (only_sides_[pair.x] || only_sides_[pair.o])
    swapped = only_sides_[pair.x] == Mark::o || only_sides_[pair.o] == Mark::x;
  return swapped ? Fixture{.x = pair.o, .o = pair.x} : pair;
}

void play_schedule(const std::vector<Competitor>& competitors, const Schedule& schedule,
                   const SchedulePlan& plan) {
  constexpr std::uint64_t longest_free_job = 4096;
  const auto job_size = [&](std::uint64_t first) {
    const auto [x, o] = schedule.fixture(first);
    const std::uint64_t per_pair = schedule.games_per_pair();
    const std::uint64_t left_of_pair = per_pair - (first % per_pair);
    if (competitors[x].plays_in_order || competitors[o].plays_in_order) return left_of_pair;
    return std::min({left_of_pair, 1 + (per_pair / 256), longest_free_job});
  };
  OrderedJobs<PlayedGame> jobs({.all = {plan.first_game, schedule.games()},
                                .job_size = job_size,
                                .threads = plan.threads,
                                .most_waiting = 50'000,
                                .stop = plan.stop,
                                .deliver = plan.on_game});
  jobs.run([&](OrderedJobs<PlayedGame>::Job job) {
    const Schedule::Fixture pair = schedule.fixture(job.first);
    const std::array players{competitors[pair.x].make_player(), competitors[pair.o].make_player()};
    const std::stop_token ending = jobs.ending();
    for (std::uint64_t game = job.first; game < job.end; ++game) {
      const std::size_t x = schedule.fixture(game).x == pair.x ? 0 : 1;
      Rng rng(plan.seed, game);
      std::optional played = play_game(plan.geometry, *players[x], *players[1 - x], rng, ending);
      // A bot may notice the request to stop before `ending` has heard of it.
      if (!played || plan.stop.stop_requested()) return;
      jobs.submit(game, std::move(*played));
    }
  });
}

}  // namespace noughts
