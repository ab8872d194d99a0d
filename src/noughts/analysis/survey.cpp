#include "noughts/analysis/survey.hpp"

#include <algorithm>
#include <cmath>
#include <queue>
#include <utility>

namespace noughts {
namespace {

using Id = GameGraph::Id;

// Each fault costs a restart of the bot, so the survey ends after this many.
constexpr std::size_t most_faults = 10;
// A quick bot is asked again `cheap_repeats` times, so that a blunder in one move of a hundred
// comes up about fifteen times a side. It gets `time_for_cheap_repeats` for that, even if its first
// answers took less.
constexpr std::uint64_t cheap_repeats = 1500;
constexpr Seconds time_for_cheap_repeats{1};
// A bot that takes this long over any move is searching. It gets no time for cheap repeats.
constexpr Seconds sign_of_search{0.1};
// A bot that is seen to vary can only be sampled, so it gets this many times as many repeats.
constexpr unsigned more_when_varying = 6;
// A steered generator gives each extreme in one question of four, so a few dozen questions show a
// rare slip. A bot that uses randomness gets this much time for them, even if it is slow.
constexpr std::uint64_t least_steered_repeats = 60;
constexpr Seconds time_for_steered_repeats{10};
// How many further processes of the bot are asked. One always is, and the others only while that is
// quick. A bot that varies or uses randomness gets the larger number.
constexpr int most_processes = 4;
constexpr int most_varying_processes = 20;
constexpr Seconds time_for_processes{0.05};
// A bot that must play whole games and varies is stopped after this many. A 3x3 bot that does not
// vary has fewer games than this in all.
constexpr std::uint64_t most_varying_games = 1000;

// Asks once in each position, then in other processes, and then again wherever the answer may vary,
// for as long as the budget lasts.
class Surveyor {
 public:
  Surveyor(const Subject& subject, const Geometry& geometry, Mark side, const SurveyPlan& plan)
      : subject_(subject),
        plan_(plan),
        graph_(geometry, side, subject.restart || subject.sees_moves, plan.opponent) {}

  Result<Survey> run() {
    explore();
    if (subject_.steer) subject_.steer();
    if (subject_.renew && !subject_.restart && plan_.most_asks_per_position > 1 &&
        rng_use_ != RngUse::none)
      ask_other_processes();
    is_sampling_rng_ = rng_use_ == RngUse::some;
    while (!halted() && !queue_.empty() && repeating_ < budget()) {
      const Id id = queue_.top().second;
      queue_.pop();
      if (efforts_[id].asks < plan_.most_asks_per_position) repeat(id);
      explore_new_moves();
    }
    if (subject_.confirm) confirm();
    if (graph_.size() > plan_.position_limit)
      return tl::unexpected(too_many_positions(plan_.position_limit));
    sample_.asked_only_once = std::ranges::count(efforts_, 1U, &Effort::asks);
    std::vector<Seconds> costs(graph_.size());
    std::ranges::transform(efforts_, costs.begin(), &Effort::cost);
    return Survey{.graph = std::move(graph_),
                  .sample = sample_,
                  .rng_use = rng_use_,
                  .costs = std::move(costs),
                  .first_answers = first_answers_};
  }

 private:
  // What has been spent on one node. `cost` is the time of its latest answer.
  struct Effort {
    std::uint64_t asks = 0;
    Seconds cost{0};
    // Asking again is of use only where the bot may have used randomness.
    bool may_vary = false;
  };

  [[nodiscard]] bool halted() const {
    return timed_out_ || graph_.faults().size() >= most_faults ||
           graph_.size() > plan_.position_limit || plan_.stop.stop_requested() ||
           (graph_.varies() && games_ >= most_varying_games);
  }

  // Nodes are made in the order of their depth, so the shortest way to a fault comes first.
  void explore() {
    for (; explored_ < graph_.size() && !halted(); ++explored_) {
      // A bot that varies may leave the path to this node, so try up to three games.
      for (int tries = 0; tries < 3 && graph_.is_open(explored_) && !halted(); ++tries)
        visit(explored_);
    }
  }

  void confirm() {
    while (graph_.size() <= plan_.position_limit && !plan_.stop.stop_requested()) {
      const Id known = graph_.size();
      subject_.confirm(graph_);
      if (graph_.size() == known || halted()) return;
      explore();
    }
  }

  // Some randomness is fixed when a process starts, such as the order of a Python set or a list
  // that is shuffled once. Only another process can show it.
  void ask_other_processes() {
    const auto wants_another = [&](int done) {
      if (graph_.varies() || rng_use_ == RngUse::some)
        return done < most_varying_processes && repeating_ < budget() / 2;
      return done < most_processes && repeating_ < time_for_processes;
    };
    for (int done = 0; !halted() && (done == 0 || wants_another(done)); ++done) {
      const Deadline start = Clock::now();
      subject_.renew();
      ask_everywhere(plan_.budget.value_or(std::max(first_answers_ / 2, time_for_cheap_repeats)) /
                     2);
      repeating_ += Clock::now() - start;
      explore_new_moves();
    }
  }

  // Asks again in each known position while `time` lasts, deepest first, where a search is
  // quickest. The time starts after the first answer, which includes the process's start-up.
  void ask_everywhere(Seconds time) {
    std::optional<Deadline> end;
    for (Id id = efforts_.size(); id-- > 0 && !halted();) {
      const Effort effort = efforts_[id];
      if (effort.asks == 0 || effort.asks >= plan_.most_asks_per_position ||
          graph_.faults().contains(id))
        continue;
      if (end && deadline_after(effort.cost) > *end) continue;
      const Seconds slowest = slowest_;
      visit(id);
      ++repeats_;
      efforts_[id].cost = effort.cost;
      slowest_ = slowest;
      if (!end) end = deadline_after(time);
    }
  }

  // If the bot sees the order of the moves, each new move opens more games than can be listed.
  // Their time is then charged to the budget for repeats.
  void explore_new_moves() {
    const Seconds before = first_answers_;
    explore();
    if (subject_.sees_moves) repeating_ += std::exchange(first_answers_, before) - before;
  }

  [[nodiscard]] Seconds budget() const {
    if (plan_.budget) return *plan_.budget;
    if (is_sampling_rng_ && steered_repeats_ < least_steered_repeats)
      return std::max(first_answers_ / 2, time_for_steered_repeats);
    const unsigned scale = graph_.varies() ? more_when_varying : 1;
    const bool has_enough = repeats_ >= scale * cheap_repeats;
    return has_enough || slowest_ > sign_of_search
               ? first_answers_ / 2
               : std::max(first_answers_ / 2, (graph_.varies() ? 3 : 1) * time_for_cheap_repeats);
  }

  void repeat(Id id) {
    if (repeating_ + efforts_[id].cost > budget()) return;
    const Deadline start = Clock::now();
    const Seconds first_answers_before = first_answers_;
    visit(id);
    repeating_ += Clock::now() - start - (first_answers_ - first_answers_before);
    ++repeats_;
    ++steered_repeats_;
    enqueue(id);
  }

  // Queues a position to be asked again. One that costs a hundred times as much as another is asked
  // a tenth as often.
  void enqueue(Id id) {
    const Effort& effort = efforts_[id];
    if (effort.asks >= plan_.most_asks_per_position || graph_.faults().contains(id)) return;
    queue_.emplace(std::sqrt(effort.cost.count()) * static_cast<double>(effort.asks), id);
  }

  // Asks at `target`: directly if the bot allows that, and otherwise in a game that leads there.
  void visit(Id target) {
    const std::vector way = graph_.way_to(target);
    if (!subject_.restart) {
      ask(target, graph_.game_along(way));
      return;
    }
    subject_.restart();
    ++games_;
    std::vector played{GameGraph::root};
    while (graph_[played.back()].status == Status::ongoing && !halted()) {
      const Id here = played.back();
      if (graph_.is_players_turn(here)) {
        const std::optional next = ask(here, graph_.game_along(played));
        if (!next) return;
        played.push_back(*next);
      } else {
        const bool on_the_way = played.size() < way.size() && way[played.size() - 1] == here;
        played.push_back(on_the_way ? way[played.size()] : least_known_reply(here));
      }
    }
  }

  // Each game costs a restart, so a game is played to its end, through open positions if possible.
  [[nodiscard]] Id least_known_reply(Id id) const {
    const std::vector<GameGraph::Edge>& edges = graph_[id].edges;
    const auto open = std::ranges::find_if(
        edges, [&](const GameGraph::Edge& edge) { return graph_.is_open(edge.to); });
    return (open != edges.end() ? *open : edges[games_ % edges.size()]).to;
  }

  std::optional<Id> ask(Id id, const Game& game) {
    if (plan_.on_progress) plan_.on_progress(sample_.positions, sample_.answers);
    const Deadline start = Clock::now();
    const OrFault<Cell> cell = subject_.ask(game);
    const Seconds took = Clock::now() - start;
    if (plan_.stop.stop_requested()) return std::nullopt;
    if (!cell) {
      timed_out_ = cell.error().kind == Fault::Kind::timeout;
      graph_.add_fault(id, cell.error());
    }
    efforts_.resize(graph_.size());
    Effort& effort = efforts_[id];
    // The very first answer may be mostly start-up. It must not make the opening look expensive,
    // because openings vary most and should be asked often.
    const bool is_mostly_start_up =
        sample_.answers == 0 && !subject_.is_ready && took < time_for_cheap_repeats;
    effort.cost = is_mostly_start_up ? Seconds(0) : took;
    slowest_ = std::max(slowest_, effort.cost);
    ++sample_.answers;
    if (++effort.asks == 1) {
      ++sample_.positions;
      first_answers_ += took;
    }
    const RngUse use = subject_.last_rng_use ? subject_.last_rng_use() : RngUse::unknown;
    rng_use_ = std::max(rng_use_, use);
    if (use != RngUse::none && !std::exchange(effort.may_vary, true)) enqueue(id);
    return cell ? std::optional(graph_.add_move(id, *cell)) : std::nullopt;
  }

  const Subject& subject_;
  const SurveyPlan& plan_;
  GameGraph graph_;
  Sample sample_;
  std::vector<Effort> efforts_;
  std::priority_queue<std::pair<double, Id>, std::vector<std::pair<double, Id>>, std::greater<>>
      queue_;
  Id explored_ = 0;
  RngUse rng_use_ = RngUse::none;

  Seconds slowest_{0};
  Seconds first_answers_{0};
  Seconds repeating_{0};
  std::uint64_t repeats_ = 0;
  // Those repeats that were asked where the bot may use randomness.
  std::uint64_t steered_repeats_ = 0;
  bool is_sampling_rng_ = false;
  std::uint64_t games_ = 0;
  bool timed_out_ = false;
};

}  // namespace

Result<Survey> survey(const Subject& subject, const Geometry& geometry, Mark side,
                      const SurveyPlan& plan) {
  return Surveyor(subject, geometry, side, plan).run();
}

}  // namespace noughts
