#include "noughts/bots/program/walk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <exception>
#include <mutex>

#include "noughts/analysis/summary.hpp"
#include "noughts/bots/program/coverage.hpp"
#include "noughts/os/threads.hpp"

namespace noughts {
namespace {

// Times are those that the program is charged, so a busy machine plays as many games as an idle
// one. A program that draws on chance but has not varied is asked for so many replies with a real
// choice.
constexpr std::uint64_t enough_replies = 1000;
constexpr int least_choice = 4;
constexpr Seconds time_for_replies{10};
// A game that was taken back repeats a generator that cannot be reseeded, so for this long only the
// replies of fresh runs count.
constexpr Seconds time_for_fresh_replies{2};
// A program that varies has too many games to list, so it gets a larger sample.
constexpr std::uint64_t enough_varying_replies = 4000;
constexpr Seconds time_for_varying_replies{25};
// Where its level has lost already, or only the best of several is wanted. Steering also waits for
// so many, since a loss that comes by itself is easier to see again.
constexpr std::uint64_t few_replies = 100;
// Some chance is cast once a run, such as who starts. With a coin, it misses a side in 1 of 500.
constexpr std::uint64_t runs_for_a_coin = 10;
constexpr Seconds time_for_a_coin{60};
// Each gives a certain extreme one time in eight or more, so it is missed in 1 tour of 800.
constexpr std::uint64_t enough_steered_starts = 50;
// A program that draws on nothing can still vary, by memory that it never set or by its threads.
constexpr Seconds time_for_a_second_look{0.1};
constexpr int most_unread_turns = 100;

class ProgramWalker {
 public:
  ProgramWalker(const DriverMaker& make_driver, const WalkPlan& plan, bool keeps)
      : make_driver_(make_driver), plan_(plan), keeps_(keeps) {}

  /// Nothing if what it found in games that were taken back does not come again in a fresh run.
  std::optional<ProgramWalk> run() {
    std::vector<std::unique_ptr<Driver>> drivers(plan_.drivers);
    for (std::unique_ptr<Driver>& each : drivers) each = make_driver_(plan_.budget);
    Driver& driver = *drivers.front();
    run_on_threads(plan_.drivers, [&](unsigned number) { work(*drivers[number], number); });
    if (failure_) std::rethrow_exception(failure_);
    // A replay may stumble on the other side's first loss.
    for (const Mark side : {Mark::x, Mark::o, Mark::x}) {
      const auto found = coverages_.find(side);
      if (found == coverages_.end() || found->second.is_presented()) continue;
      Coverage& coverage = found->second;
      const std::optional shown =
          coverage.first_fault() ? coverage.first_fault() : coverage.best_loss();
      if (shown && !confirm(driver, coverage, *shown)) return std::nullopt;
    }
    if (unread_ && !is_defeated()) return keeps_ && has_taken_back_ ? std::nullopt : fail(*unread_);
    return report();
  }

 private:
  using Id = GameGraph::Id;
  // To start a game anew, in place of a number of moves to keep.
  static constexpr std::size_t anew = 5;

  [[noreturn]] static std::optional<ProgramWalk> fail(const Error& error) { throw Failure(error); }

  void work(Driver& driver, unsigned number) {
    try {
      Rng rng(plan_.seed, number);
      Route route;
      while (const std::optional kept = next_start(route)) {
        play_game(driver, route, *kept, rng);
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
  [[nodiscard]] bool is_covered() const { return sampling_since_ && !is_open() && !varies(); }
  [[nodiscard]] bool uses_chance() const { return draws_.use() != RngUse::none; }

  // How many moves of its last game a driver should keep. Nothing once the tour is over.
  std::optional<std::size_t> next_start(const Route& route) {
    const std::scoped_lock lock(mutex_);
    if (failure_ || is_cut_short_ || has_hung_ || has_no_game_ ||
        unread_turns_ >= most_unread_turns)
      return std::nullopt;
    if (is_defeated() && (spent_ > plan_.time_if_defeated || replies_ >= enough_varying_replies ||
                          Clock::now() + (4 * slowest_) > plan_.budget.ends - Seconds(1))) {
      return std::nullopt;
    }
    if (varies() && !plan_.samples && spent_ > plan_.time_if_defeated && replies_ >= few_replies)
      return std::nullopt;
    if (varies() && runs_ >= runs_for_a_coin &&
        (replies_ >= enough_varying_replies || spent_ > time_for_varying_replies)) {
      return std::nullopt;
    }
    if (varies() && (replies_ >= enough_varying_replies || lacks_steered_starts())) return anew;
    if (coverages_.empty() && plan_.side)
      return runs_ < (uses_chance() ? runs_for_a_coin : 1) ? std::optional(anew) : std::nullopt;
    if (coverages_.empty()) return anew;
    if (!is_open()) return next_sample(route);
    for (std::size_t kept = route.steps.size(); kept-- > 0;) {
      if (coverages_.at(route.side).is_open(route.steps[kept].from)) return kept;
    }
    return anew;
  }

  // Every game that it was seen to allow has been played.
  std::optional<std::size_t> next_sample(const Route& route) {
    if (!sampling_since_) sampling_since_ = spent_;
    const Seconds spent = spent_ - *sampling_since_;
    const bool is_wanted = plan_.samples && (plan_.is_thorough_if_defeated || !is_defeated());
    const std::uint64_t replies = spent < time_for_fresh_replies ? fresh_replies_ : replies_;
    const bool lacks_replies =
        is_wanted && (varies() || (uses_chance() && spent < time_for_replies &&
                                   replies < enough_replies * coverages_.size()));
    if (!lacks_replies) {
      const bool lacks_runs =
          uses_chance() ? (runs_ < runs_for_a_coin && spent < time_for_a_coin) ||
                              (lacks_steered_starts() && spent < time_for_replies)
                        : is_wanted && runs_ < runs_for_a_coin && spent < time_for_a_second_look;
      return lacks_runs ? std::optional(anew) : std::nullopt;
    }
    // Each depth gets the same time, so the cheap replies are asked for most often.
    std::size_t kept = anew;
    for (std::size_t depth = 0; depth < std::min<std::size_t>(route.steps.size(), 3); ++depth) {
      if (sampling_time_[depth] < sampling_time_[kept]) kept = depth;
    }
    return kept;
  }

  [[nodiscard]] bool may_steer() const {
    return plan_.steers && plan_.samples && draws_.use() == RngUse::some && !is_defeated() &&
           (sampling_since_ || (varies() && replies_ >= few_replies));
  }
  [[nodiscard]] bool lacks_steered_starts() const {
    return may_steer() && draws_at_start_ && steered_starts_ < enough_steered_starts;
  }

  void play_game(Driver& driver, Route& route, std::size_t kept, Rng& rng) {
    std::unique_lock lock(mutex_);
    const bool steers = may_steer() && rng.next() % 2 == 0;
    lock.unlock();
    std::optional<Id> at;
    if (kept != anew && driver.take_back(kept)) {
      at = route.steps[kept].from;
      route.steps.resize(kept);
      route.is_fresh = false;
      route.took = Seconds(0);
    } else {
      kept = anew;
      route = {.seed = rng.next(), .is_start_steered = steers};
      at = begin(driver, route, keeps_);
    }
    lock.lock();
    while (at) {
      const Cell cell = coverages_.at(route.side).choose(*at, rng);
      at = play(driver, route, {*at, cell, {rng.next() | 1U, !route.is_fresh, steers}}, lock);
    }
    if (sampling_since_) sampling_time_[kept] += route.took;
  }

  void charge(const Turn& turn, Deadline start, Route& route) {
    const Seconds by_the_clock = Clock::now() - start;
    slowest_ = std::max(slowest_, by_the_clock);
    route.took += turn.took.value_or(by_the_clock);
    spent_ += turn.took.value_or(by_the_clock) / plan_.drivers;
    draws_.add(turn.draws);
  }

  std::optional<Id> begin(Driver& driver, Route& route, bool keeps) {
    const Deadline start = Clock::now();
    if (route.is_start_steered) driver.steer_next_start();
    const Turn turn = driver.begin(route.seed, keeps);
    const std::scoped_lock lock(mutex_);
    charge(turn, start, route);
    ++runs_;
    steered_starts_ += route.is_start_steered ? 1 : 0;
    draws_at_start_ = draws_at_start_ || turn.draws.use() == RngUse::some;
    has_no_game_ = turn.kind == Turn::Kind::faulty && replies_ == 0 &&
                   (!uses_chance() || runs_ >= runs_for_a_coin);
    route.side = turn.reply ? Mark::x : Mark::o;
    if (turn.kind == Turn::Kind::faulty) route.side = plan_.side.value_or(Mark::x);
    if (turn.kind == Turn::Kind::unread) note_unread(turn, driver);
    if (turn.kind == Turn::Kind::unread || plan_.side.value_or(route.side) != route.side)
      return std::nullopt;
    coverages_.try_emplace(route.side, route.side, plan_.opponent);
    return note(GameGraph::root, turn, route, driver);
  }

  std::optional<Id> play(Driver& driver, Route& route, const Route::Step& step,
                         std::unique_lock<std::mutex>& lock) {
    const Id at = coverages_.at(route.side).try_move(step.from, step.cell);
    route.steps.push_back(step);
    lock.unlock();
    const Deadline start = Clock::now();
    const Turn turn = driver.play(step.cell, step.entropy);
    lock.lock();
    charge(turn, start, route);
    if (turn.kind == Turn::Kind::unread) note_unread(turn, driver);
    return note(at, turn, route, driver);
  }

  std::optional<Id> note(Id at, const Turn& turn, const Route& route, const Driver& driver) {
    Coverage& coverage = coverages_.at(route.side);
    const bool has_choice = 9 - coverage.graph()[at].position.plies() >= least_choice;
    if (turn.reply && has_choice) {
      ++replies_;
      fresh_replies_ += route.is_fresh ? 1 : 0;
    }
    has_taken_back_ = has_taken_back_ || !route.is_fresh;
    has_hung_ =
        has_hung_ || (turn.kind == Turn::Kind::faulty && turn.fault.kind == Fault::Kind::timeout);
    const std::optional next = coverage.add(at, turn, route, driver);
    if (plan_.on_progress) plan_.on_progress(route.side, coverage.sample());
    return next;
  }

  void note_unread(const Turn& turn, const Driver& driver) {
    if (++unread_turns_ == 1) unread_ = why_unread(turn, driver.exhibit());
  }

  // Whether a new run with the moves of `route` takes its course as far as `end`.
  bool comes_again(Driver& driver, const Route& route, Id end, std::optional<std::uint64_t> seed) {
    Route again{.seed = seed.value_or(route.seed),
                .is_start_steered = route.is_start_steered && !seed};
    const Coverage& coverage = coverages_.at(route.side);
    const bool was_fault = coverage.graph().faults().contains(end);
    const std::uint64_t before = coverage.sightings_of(end, was_fault);
    std::optional at = begin(driver, again, false);
    for (Route::Step step : route.steps) {
      if (again.side != route.side || at != step.from) return false;
      if (seed) step.entropy = {};
      std::unique_lock lock(mutex_);
      at = play(driver, again, step, lock);
    }
    return coverage.sightings_of(end, was_fault) > before;
  }

  bool confirm(Driver& driver, Coverage& coverage, Id end) {
    const Route route = coverage.witness_of(end).route;
    const auto fault = coverage.graph().faults().find(end);
    // A hang costs its whole wait each time.
    const bool hangs =
        fault != coverage.graph().faults().end() && fault->second.kind == Fault::Kind::timeout;
    const bool has_come_again =
        (hangs && route.is_fresh) || comes_again(driver, route, end, std::nullopt);
    // Chance that cannot be pinned may never bring it back, but a fresh run is its own proof.
    if (!has_come_again && !route.is_fresh) return false;
    const std::string picture = has_come_again && !hangs ? driver.picture() : "";
    bool is_steady = has_come_again;
    Rng rng(route.seed);
    const Seconds enough = spent_ + Seconds(0.3);
    for (int tries = 0; uses_chance() && is_steady && !hangs && tries < 12; ++tries) {
      if (spent_ > enough) break;
      is_steady = comes_again(driver, route, end, rng.next());
    }
    coverage.present(end, !is_steady, picture);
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
      if (side.verdict == Verdict::unbeatable) side.doubt = doubt;
      side.verdict = std::min(side.verdict, Verdict::no_loss_found);
      side.odds.reset();
    }
    return found;
  }

  const DriverMaker& make_driver_;
  const WalkPlan& plan_;
  bool keeps_;

  std::mutex mutex_;
  std::map<Mark, Coverage> coverages_;
  std::uint64_t runs_ = 0;
  std::uint64_t replies_ = 0;
  std::uint64_t fresh_replies_ = 0;
  std::uint64_t steered_starts_ = 0;
  Draws draws_;
  /// By the clock, which the budget goes by.
  Seconds slowest_{0};
  /// What the program was charged at each driver, on average. And that when sampling began.
  Seconds spent_{0};
  std::optional<Seconds> sampling_since_;
  std::array<Seconds, anew + 1> sampling_time_{};
  std::optional<Error> unread_;
  int unread_turns_ = 0;
  std::exception_ptr failure_;
  bool draws_at_start_ = false;
  /// It breaks at every start, so its first position would stay open for ever.
  bool has_no_game_ = false;
  bool has_hung_ = false;
  bool has_taken_back_ = false;
  bool is_cut_short_ = false;
};

}  // namespace

ProgramWalk walk_program(const DriverMaker& make_driver, const WalkPlan& plan) {
  std::optional found = ProgramWalker(make_driver, plan, true).run();
  if (!found) found = ProgramWalker(make_driver, plan, false).run();
  return std::move(found).value_or(ProgramWalk{});
}

}  // namespace noughts
