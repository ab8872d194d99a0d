#include "noughts/bots/program/walk.hpp"

#include <algorithm>
#include <array>
#include <exception>
#include <mutex>

#include "noughts/analysis/summary.hpp"
#include "noughts/bots/program/coverage.hpp"
#include "noughts/os/threads.hpp"

namespace noughts {
namespace {

// The words of this file:
// - A run is one start of the program, through its menus to a game. Moves can be taken back within
//   a run, by going back to a snapshot. A game is fresh if none was.
// - To steer is to make the program's random generator give the extremes of its range often, which
//   brings out a rare branch such as `rand() % 500 == 0`.
// - A turn is unread if we could not make out from the screen what the program did.
// - A program is defeated once it has lost a game or had a fault.
//
// Times are the program's own, without its waits for a processor, so that a busy machine plays as
// many games as an idle one. The sample sizes trade seconds against the chance of a rare reply.

// A program that uses randomness but has always replied alike is sampled for this many replies for
// each side, or for this long. A reply counts only if the program had at least `fewest_free_cells`
// to choose from.
constexpr std::uint64_t enough_replies = 1000;
constexpr int fewest_free_cells = 4;
constexpr Seconds time_for_replies{10};
// Some generators cannot be reseeded, and a game that is taken back then gets the same numbers
// again. So for the first part of any sample, only replies in fresh games count.
constexpr Seconds time_for_fresh_replies{2};
// A program whose replies vary has too many games to play them all, so it gets a larger sample.
constexpr std::uint64_t enough_varying_replies = 4000;
constexpr Seconds time_for_varying_replies{25};
// The sample of a varying program when the plan asks for no sampling. Steering too starts only
// after this many replies, since a loss that comes without it is easier for a user to reproduce.
constexpr std::uint64_t few_replies = 100;
// Some things are drawn once in a run, such as who starts. If a fair coin decides that, ten runs
// miss one of the sides once in 500 walks.
constexpr std::uint64_t enough_runs = 10;
constexpr Seconds time_for_runs{60};
// The watchers of randomness pick a given extreme at least one time in eight, so fifty steered
// starts miss it once in 800 walks.
constexpr std::uint64_t enough_steered_starts = 50;
// A program that uses no randomness can still vary, through uninitialised memory or a race between
// its threads, so a few of its games are repeated.
constexpr Seconds time_for_repeats{0.1};
// An unread turn does not end the walk, since a loss elsewhere still gives a verdict. This many do.
constexpr int most_unread_turns = 100;
// To see if a loss or a fault needs luck, it is replayed with other randomness up to this many
// times, or for this long.
constexpr int most_luck_tests = 12;
constexpr Seconds time_for_luck_tests{0.3};
// A sampled game that is taken back keeps 0, 1 or 2 of our moves. The replies after more moves
// would have too few free cells to count.
constexpr std::size_t sampled_depths = 3;

// A walk has three stages. It first tries every move of ours in every position that the program
// lets us reach. If the program uses randomness, it then samples more games, which may open new
// positions. Lastly it plays the loss or fault that it will report again, in a fresh run.
//
// The first two stages run on several threads, which share the members below `mutex_` and hold it
// except while they wait for a driver. The last stage runs after those threads have ended.
class ProgramWalker {
 public:
  ProgramWalker(const DriverMaker& make_driver, const WalkPlan& plan, bool may_reuse)
      : make_driver_(make_driver), plan_(plan), may_reuse_(may_reuse) {}

  // Returns nothing if a loss, fault or unread turn may have been caused by taking moves back. The
  // caller then walks again without reuse.
  std::optional<ProgramWalk> run() {
    std::vector<std::unique_ptr<Driver>> drivers(plan_.drivers);
    for (std::unique_ptr<Driver>& each : drivers) each = make_driver_(plan_.budget);
    Driver& driver = *drivers.front();
    run_on_threads(plan_.drivers, [&](unsigned number) { work(*drivers[number], number); });
    if (failure_) std::rethrow_exception(failure_);
    // X comes twice: if the program picks its side at random, a replay for O may find X's first
    // loss.
    for (const Mark side : {Mark::x, Mark::o, Mark::x}) {
      const auto found = coverages_.find(side);
      if (found == coverages_.end() || found->second.has_selection()) continue;
      Coverage& coverage = found->second;
      const std::optional shown =
          coverage.first_fault() ? coverage.first_fault() : coverage.best_loss();
      if (shown && !confirm(driver, coverage, *shown)) return std::nullopt;
    }
    if (!unread_ || is_defeated()) return report();
    if (may_reuse_ && has_taken_back_) return std::nullopt;
    throw Failure(*unread_);
  }

 private:
  using Id = GameGraph::Id;
  // Stands in place of a number of our moves to keep, and means that a new run is started. A real
  // number is at most 4, since we never make more than five moves in a game.
  static constexpr std::size_t new_game = 5;

  void work(Driver& driver, unsigned number) {
    try {
      Rng rng(plan_.seed, number);
      Replay replay;
      while (const std::optional kept = next_start(replay)) {
        play_game(driver, replay, *kept, rng);
      }
    } catch (const Failure& failure) {
      const std::scoped_lock lock(mutex_);
      if (failure.error().remedy == Error::Remedy::budget && is_covered()) {
        is_cut_short_ = true;
      } else if (!failure_) {
        failure_ = std::current_exception();
      }
    } catch (...) {
      const std::scoped_lock lock(mutex_);
      failure_ = std::current_exception();
    }
  }

  [[nodiscard]] bool any_coverage(const std::function<bool(const Coverage&)>& test) const {
    return std::ranges::any_of(coverages_, [&](const auto& entry) { return test(entry.second); });
  }
  [[nodiscard]] bool is_defeated() const { return any_coverage(&Coverage::is_defeated); }
  [[nodiscard]] bool is_open() const {
    return any_coverage([](const Coverage& coverage) { return coverage.is_open(); });
  }
  [[nodiscard]] bool varies() const {
    return any_coverage([](const Coverage& coverage) { return coverage.graph().varies(); });
  }
  // Whether every game has been played and only sampling is left, so that the verdict stands if the
  // budget runs out now. A program whose replies vary is never known to have shown them all.
  [[nodiscard]] bool is_covered() const { return sampling_since_ && !is_open() && !varies(); }
  [[nodiscard]] bool uses_chance() const { return draws_.use() != RngUse::none; }

  // Whether a program that has lost or had a fault has been played for long enough. Time for four
  // slow turns and a second more is kept back from the budget, to replay what will be reported.
  [[nodiscard]] bool is_done_with_the_defeated() const {
    return is_defeated() &&
           (spent_ > plan_.time_if_defeated || replies_ >= enough_varying_replies ||
            Clock::now() + (4 * slowest_) > plan_.budget.ends - Seconds(1));
  }

  // Whether a program whose replies vary has given the sample that the plan asks for. A plan that
  // asks for none gives it the same short time as a defeated program.
  [[nodiscard]] bool is_done_with_the_varying() const {
    if (!varies()) return false;
    if (!plan_.samples && spent_ > plan_.time_if_defeated && replies_ >= few_replies) return true;
    return runs_ >= enough_runs &&
           (replies_ >= enough_varying_replies || spent_ > time_for_varying_replies);
  }

  // Where a driver that has just played `replay` starts its next game: the number of our moves to
  // keep, or `new_game`. Returns nothing once the walk is over.
  std::optional<std::size_t> next_start(const Replay& replay) {
    const std::scoped_lock lock(mutex_);
    const bool cannot_go_on = failure_ || is_cut_short_ || has_hung_ || has_no_game_ ||
                              unread_turns_ >= most_unread_turns;
    if (cannot_go_on || is_done_with_the_defeated() || is_done_with_the_varying())
      return std::nullopt;
    // A varying program that has given enough replies lacks only runs. Those, like steered starts,
    // cannot be had by taking moves back.
    if (varies() && (replies_ >= enough_varying_replies || lacks_steered_starts())) return new_game;
    // The program has not yet played the side that is asked for. Only chance could change that. If
    // it does not, the walk has no sides, and the caller tries another setup.
    if (coverages_.empty() && plan_.side)
      return runs_ < (uses_chance() ? enough_runs : 1) ? std::optional(new_game) : std::nullopt;
    if (coverages_.empty()) return new_game;
    if (!is_open()) return next_sample(replay);
    // Back up only as far as the last position that has an untried game below it.
    for (std::size_t kept = replay.moves.size(); kept-- > 0;) {
      if (coverages_.at(replay.side).is_open(replay.moves[kept].from)) return kept;
    }
    return new_game;
  }

  // Whether to start the program again, after `spent` on sampling. Chance may decide who moves
  // first, so a program that uses it needs its runs even if no sample `is_wanted`, or a side could
  // be missed.
  [[nodiscard]] bool lacks_runs(Seconds spent, bool is_wanted) const {
    if (!uses_chance()) return is_wanted && runs_ < enough_runs && spent < time_for_repeats;
    return (runs_ < enough_runs && spent < time_for_runs) ||
           (lacks_steered_starts() && spent < time_for_replies);
  }

  // As `next_start`, once every game that the program is known to allow has been played.
  std::optional<std::size_t> next_sample(const Replay& replay) {
    if (!sampling_since_) sampling_since_ = spent_;
    const Seconds spent = spent_ - *sampling_since_;
    const bool is_wanted = plan_.samples && (plan_.is_thorough_if_defeated || !is_defeated());
    const std::uint64_t replies = spent < time_for_fresh_replies ? fresh_replies_ : replies_;
    const bool lacks_replies =
        is_wanted && (varies() || (uses_chance() && spent < time_for_replies &&
                                   replies < enough_replies * coverages_.size()));
    if (!lacks_replies)
      return lacks_runs(spent, is_wanted) ? std::optional(new_game) : std::nullopt;
    // Each starting depth gets an equal share of the time, so cheap replies are sampled most often.
    std::size_t kept = new_game;
    for (std::size_t depth = 0; depth < std::min(replay.moves.size(), sampled_depths); ++depth) {
      if (sampling_time_[depth] < sampling_time_[kept]) kept = depth;
    }
    return kept;
  }

  // `RngUse::unknown` counts as chance elsewhere, but has no generator that could be steered.
  [[nodiscard]] bool may_steer() const {
    return plan_.steers && plan_.samples && draws_.use() == RngUse::some && !is_defeated() &&
           (sampling_since_ || (varies() && replies_ >= few_replies));
  }
  [[nodiscard]] bool lacks_steered_starts() const {
    return may_steer() && draws_at_start_ && steered_starts_ < enough_steered_starts;
  }

  void play_game(Driver& driver, Replay& replay, std::size_t kept, Rng& rng) {
    std::unique_lock lock(mutex_);
    // Half of the games are left alone, so that the program's usual replies are sampled too.
    const bool steers = may_steer() && rng.next() % 2 == 0;
    lock.unlock();
    std::optional<Id> at;
    if (kept != new_game && driver.take_back(kept)) {
      at = replay.moves[kept].from;
      replay.moves.resize(kept);
      replay.is_fresh = false;
      replay.took = Seconds(0);
    } else {
      kept = new_game;
      replay = {.seed = rng.next(), .is_start_steered = steers};
      at = begin(driver, replay, may_reuse_);
    }
    lock.lock();
    while (at) {
      const Cell cell = coverages_.at(replay.side).choose(*at, rng);
      // The lowest bit is set, since a salt of 0 means that the run's own seed is used.
      const Entropy entropy{.salt = rng.next() | 1U, .reseeds = !replay.is_fresh, .steers = steers};
      at = play(driver, replay, {.from = *at, .cell = cell, .entropy = entropy}, lock);
    }
    if (sampling_since_) sampling_time_[kept] += replay.took;
  }

  void charge(const Turn& turn, Deadline start, Replay& replay) {
    const Seconds by_the_clock = Clock::now() - start;
    slowest_ = std::max(slowest_, by_the_clock);
    replay.took += turn.took.value_or(by_the_clock);
    spent_ += turn.took.value_or(by_the_clock) / plan_.drivers;
    draws_.add(turn.draws);
  }

  // Starts a run. Returns the position from which we move, or nothing if there is no game to play.
  std::optional<Id> begin(Driver& driver, Replay& replay, bool may_reuse) {
    const Deadline start = Clock::now();
    if (replay.is_start_steered) driver.steer_next_start();
    const Turn turn = driver.begin(replay.seed, may_reuse);
    const std::scoped_lock lock(mutex_);
    charge(turn, start, replay);
    ++runs_;
    steered_starts_ += replay.is_start_steered ? 1 : 0;
    draws_at_start_ = draws_at_start_ || turn.draws.use() == RngUse::some;
    // A later start that works, on any thread, clears `has_no_game_` again.
    has_no_game_ = turn.kind == Turn::Kind::faulty && replies_ == 0 &&
                   (!uses_chance() || runs_ >= enough_runs);
    replay.side = turn.reply ? Mark::x : Mark::o;
    if (turn.kind == Turn::Kind::faulty) replay.side = plan_.side.value_or(Mark::x);
    if (turn.kind == Turn::Kind::unread) note_unread(turn, driver);
    if (turn.kind == Turn::Kind::unread || plan_.side.value_or(replay.side) != replay.side)
      return std::nullopt;
    coverages_.try_emplace(replay.side, replay.side, plan_.opponent);
    return note(GameGraph::root, turn, replay, driver);
  }

  std::optional<Id> play(Driver& driver, Replay& replay, const Replay::OurMove& move,
                         std::unique_lock<std::mutex>& lock) {
    const Id at = coverages_.at(replay.side).try_move(move.from, move.cell);
    replay.moves.push_back(move);
    lock.unlock();
    const Deadline start = Clock::now();
    const Turn turn = driver.play(move.cell, move.entropy);
    lock.lock();
    charge(turn, start, replay);
    if (turn.kind == Turn::Kind::unread) note_unread(turn, driver);
    return note(at, turn, replay, driver);
  }

  std::optional<Id> note(Id at, const Turn& turn, const Replay& replay, const Driver& driver) {
    Coverage& coverage = coverages_.at(replay.side);
    const bool has_choice = 9 - coverage.graph()[at].position.plies() >= fewest_free_cells;
    if (turn.reply && has_choice) {
      ++replies_;
      fresh_replies_ += replay.is_fresh ? 1 : 0;
    }
    has_taken_back_ = has_taken_back_ || !replay.is_fresh;
    has_hung_ =
        has_hung_ || (turn.kind == Turn::Kind::faulty && turn.fault.kind == Fault::Kind::timeout);
    if (plan_.on_turn) {
      const Id from = replay.moves.empty() ? GameGraph::root : replay.moves.back().from;
      plan_.on_turn(replay, coverage.graph()[from].position, turn, driver);
    }
    const std::optional next = coverage.add(at, turn, replay, driver);
    if (plan_.on_progress) plan_.on_progress(replay.side, coverage.sample());
    return next;
  }

  void note_unread(const Turn& turn, const Driver& driver) {
    if (++unread_turns_ == 1) unread_ = why_unread(turn, driver.exhibit());
  }

  // Whether a fresh run with the moves of `replay` comes to the same loss or fault at `end`. With a
  // `seed`, the run gets other randomness than the original had.
  bool comes_again(Driver& driver, const Replay& replay, Id end,
                   std::optional<std::uint64_t> seed) {
    Replay again{.seed = seed.value_or(replay.seed),
                 .is_start_steered = replay.is_start_steered && !seed};
    const Coverage& coverage = coverages_.at(replay.side);
    const bool was_fault = coverage.graph().faults().contains(end);
    const std::uint64_t before = coverage.times_seen(end, was_fault);
    std::optional at = begin(driver, again, /*may_reuse=*/false);
    for (Replay::OurMove move : replay.moves) {
      if (again.side != replay.side || at != move.from) return false;
      if (seed) move.entropy = {};
      std::unique_lock lock(mutex_);
      at = play(driver, again, move, lock);
    }
    return coverage.times_seen(end, was_fault) > before;
  }

  // Selects the loss or fault at `end` for the report, and finds out whether it needs luck. Returns
  // false if it has been seen only after taking moves back.
  bool confirm(Driver& driver, Coverage& coverage, Id end) {
    const Replay replay = coverage.occurrence_of(end).replay;
    const auto fault = coverage.graph().faults().find(end);
    // A hang is not repeated needlessly, since each one costs the whole time limit.
    const bool hangs =
        fault != coverage.graph().faults().end() && fault->second.kind == Fault::Kind::timeout;
    const bool has_come_again =
        (hangs && replay.is_fresh) || comes_again(driver, replay, end, std::nullopt);
    // Randomness that we cannot fix may never bring the loss or fault back. The report may still
    // show it if the original game was itself a fresh run.
    if (!has_come_again && !replay.is_fresh) return false;
    const std::string screenshot = has_come_again && !hangs ? driver.picture() : "";
    bool needs_luck = !has_come_again;
    Rng rng(replay.seed);
    const Seconds enough = spent_ + time_for_luck_tests;
    for (int tests = 0; uses_chance() && !needs_luck && !hangs && tests < most_luck_tests;
         ++tests) {
      if (spent_ > enough) break;
      needs_luck = !comes_again(driver, replay, end, rng.next());
    }
    coverage.select(end, needs_luck, screenshot);
    return true;
  }

  [[nodiscard]] std::string doubt() const {
    if (unread_) return "some of its turns could not be read";
    return uses_chance() ? draws_.in_words() : "";
  }

  ProgramWalk report() {
    ProgramWalk found;
    const std::string doubt = this->doubt();
    for (const auto& [mark, coverage] : coverages_) {
      SideCheck& side = found.sides.emplace_back(coverage.judged());
      found.graphs.push_back(coverage.graph());
      side.complete = side.complete && !unread_;
      side.rng_use = draws_.use();
      if (doubt.empty()) continue;
      if (side.verdict == Verdict::unbeatable) {
        side.doubt = doubt;
        side.verdict = Verdict::no_loss_found;
      }
      side.odds.reset();
    }
    return found;
  }

  const DriverMaker& make_driver_;
  const WalkPlan& plan_;
  bool may_reuse_;

  std::mutex mutex_;
  std::map<Mark, Coverage> coverages_;
  std::uint64_t runs_ = 0;
  std::uint64_t replies_ = 0;
  std::uint64_t fresh_replies_ = 0;
  std::uint64_t steered_starts_ = 0;
  Draws draws_;
  // The longest turn by the clock, which is what the budget counts.
  Seconds slowest_{0};
  // The time charged so far, divided by the number of drivers, and its value when sampling began.
  Seconds spent_{0};
  std::optional<Seconds> sampling_since_;
  // The time spent in sampling, by the number of moves that were kept.
  std::array<Seconds, new_game + 1> sampling_time_{};
  std::optional<Error> unread_;
  int unread_turns_ = 0;
  std::exception_ptr failure_;
  // Whether the program has used randomness before our first move, so that starts need steering.
  bool draws_at_start_ = false;
  // Whether the program fails at every start. Its first position would otherwise stay open for
  // ever.
  bool has_no_game_ = false;
  bool has_hung_ = false;
  bool has_taken_back_ = false;
  bool is_cut_short_ = false;
};

}  // namespace

ProgramWalk walk_program(const DriverMaker& make_driver, const WalkPlan& plan) {
  std::optional found = ProgramWalker(make_driver, plan, /*may_reuse=*/true).run();
  // Without reuse no move is taken back, so this walk always gives a result.
  if (!found) found = ProgramWalker(make_driver, plan, /*may_reuse=*/false).run();
  return std::move(found).value_or(ProgramWalk{});
}

}  // namespace noughts
