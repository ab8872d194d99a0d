#include "noughts/api/check/series.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <span>
#include <unordered_map>

#include "noughts/analysis/judge.hpp"
#include "noughts/api/check/replay.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/sorting.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/search/analyser.hpp"

namespace noughts::api {
namespace {

bool is_undefeated(const SurveyedSide& side) {
  return side.check.verdict >= Verdict::no_loss_found;
}

// The games of one side that a series has yet to play, as the nodes that they pass through.
class GamesToPlay {
 public:
  GamesToPlay(const GameGraph& graph, Rng& rng) : is_played_(graph.size()) {
    for (GameGraph::Id id = 0; id < graph.size(); ++id) {
      if (!graph.is_players_turn(id)) continue;
      targets_.push_back(id);
      std::swap(targets_.back(), targets_[rng.below(targets_.size())]);
    }
    // A game through a late position covers the earlier ones on its way, so those go first.
    sort_by(targets_, [&](GameGraph::Id id) { return graph[id].position.plies(); });
  }

  void mark_played(GameGraph::Id id) { is_played_[id] = true; }

  [[nodiscard]] bool is_done() {
    while (!targets_.empty() && is_played_[targets_.back()]) targets_.pop_back();
    return targets_.empty();
  }

  // Once it is done, any game will do.
  GameGraph::Id take() {
    if (is_done()) return GameGraph::root;
    mark_played(targets_.back());
    return targets_.back();
  }

 private:
  std::vector<GameGraph::Id> targets_;
  std::vector<bool> is_played_;
};

struct SeriesGame {
  SurveyedSide* side;
  Game game;
  std::optional<Fault> fault = {};
  // Where it first gave an answer that the survey had not seen.
  std::optional<Position> departure = {};
  Draws drawn = {};

  [[nodiscard]] Mark mark() const { return side->check.side; }
  [[nodiscard]] bool is_new_defeat() const {
    return is_undefeated(*side) && (fault || game.status() == won_by(other(mark())));
  }
};

struct SeriesPlan {
  Seconds time;
  // However long they take, so that a busy machine does not empty the series.
  std::size_t least_games;
  std::size_t most_games;
  // A move that takes longer may be taken from the survey, and not asked again.
  Seconds slow_move = Seconds::max();
};

Seconds median_of(std::vector<Seconds> times) {
  std::ranges::sort(times);
  return times.empty() ? Seconds(0) : times[times.size() / 2];
}

// Whether the bot's next moves were so much quicker than the one at `id` that it must have filled a
// cache there. A plain search of 3x3 is at most 80 times as quick two moves later.
bool seems_cached(const Survey& survey, GameGraph::Id id) {
  constexpr int telling_ratio = 150;
  std::vector<Seconds> next_costs;
  for (const GameGraph::Edge& reply : survey.graph[survey.graph[id].edges.front().to].edges)
    next_costs.push_back(survey.costs[reply.to]);
  return survey.costs[id] > telling_ratio * median_of(next_costs);
}

// One process, playing game after game until its first defeat.
class Series {
 public:
  Series(const Entrant& entrant, const Geometry& geometry, const SeriesPlan& plan, Rng& rng,
         const std::stop_token& stop)
      : plan_(plan), rng_(rng), stop_(stop), witness_(entrant, rng), analyser_(geometry, stop) {}

  void play(const std::vector<SurveyedSide*>& order) {
    std::vector<GamesToPlay> to_play;
    to_play.reserve(order.size());
    for (const SurveyedSide* side : order) to_play.emplace_back(side->survey.graph, rng_);
    while (games.size() < plan_.most_games) {
      is_complete = std::ranges::all_of(to_play, &GamesToPlay::is_done);
      if (games.size() >= plan_.least_games && (is_complete || Clock::now() > ends_)) return;
      const std::size_t turn = games.size() % order.size();
      games.push_back(play_one(*order[turn], to_play[turn]));
      // A fault ends the process.
      if (games.back().fault || games.back().is_new_defeat()) return;
    }
  }

  std::vector<SeriesGame> games;
  bool has_skipped = false;
  bool is_complete = false;

 private:
  SeriesGame play_one(SurveyedSide& side, GamesToPlay& to_play) {
    const GameGraph& graph = side.survey.graph;
    const Game wanted = graph.game_along(graph.way_to(to_play.take()));
    SeriesGame played{&side, Game(graph.geometry())};
    Game& game = played.game;
    witness_.seat().leave_game();
    for (std::optional node = GameGraph::root; game.status() == Status::ongoing;) {
      const Position position = game.position();
      const OrFault<Cell> cell = position.to_move() == graph.side()
                                     ? own_move(side.survey, node, game)
                                     : reply(game, wanted, node.has_value());
      if (!cell) {
        played.fault = cell.error();
        break;
      }
      game.play_legal(*cell);
      if (!node) continue;
      to_play.mark_played(*node);
      const std::vector<GameGraph::Edge>& edges = graph[*node].edges;
      const auto edge = std::ranges::find(edges, *cell, &GameGraph::Edge::cell);
      node = edge == edges.end() ? std::nullopt : std::optional(edge->to);
      if (!node) played.departure = position;
    }
    played.drawn = witness_.take_drawn();
    return played;
  }

  OrFault<Cell> own_move(const Survey& survey, std::optional<GameGraph::Id> node,
                         const Game& game) {
    const bool is_slow =
        node && !survey.graph[*node].edges.empty() && survey.costs[*node] > plan_.slow_move;
    if (is_slow && !may_ask_slow_move(survey, *node)) {
      has_skipped = true;
      return survey.graph[*node].edges.front().cell;
    }
    const Deadline start = Clock::now();
    OrFault<Cell> cell = witness_.ask(game);
    throw_if_stopped(stop_);
    if (const Seconds took = Clock::now() - start; is_slow && took > plan_.slow_move) {
      ++slow_answers_[game.position()];
      time_for_slow_moves_ -= took;
    } else if (is_slow) {
      slow_answers_[game.position()] = 0;
    }
    // The first answer pays for the start.
    if (ends_ == Deadline::max()) ends_ = deadline_after(plan_.time);
    return cell;
  }

  // A bot with a cache is slow only the first time, so each move gets a second try.
  [[nodiscard]] bool may_ask_slow_move(const Survey& survey, GameGraph::Id id) const {
    const auto slow = slow_answers_.find(survey.graph[id].position);
    if (slow != slow_answers_.end()) return slow->second < 2;
    return survey.costs[id] <= time_for_slow_moves_ || seems_cached(survey, id);
  }

  // Once the bot has left the surveyed games, it gets the best play that can be found.
  Cell reply(const Game& game, const Game& wanted, bool is_surveyed) {
    const Position position = game.position();
    const int ply = position.plies();
    if (ply < wanted.position().plies() && wanted.rewound_to(ply).position() == position)
      return wanted.record().moves()[ply];
    Cells cells = game.geometry().free(position);
    if (!is_surveyed)
      cells = analyser_.appraise(position).map(&Appraisal::best_cells).value_or(cells);
    return draw_move(any_of(cells), rng_).cell;
  }

  SeriesPlan plan_;
  Rng& rng_;
  const std::stop_token& stop_;
  Witness witness_;
  Analyser analyser_;
  Deadline ends_ = Deadline::max();
  Seconds time_for_slow_moves_ = std::max(plan_.time / 2, Seconds(0.5));
  // How many times running it has been slow in each position where the survey found it so.
  std::unordered_map<Position, int> slow_answers_;
};

// Whether the bot plays `played` again, move for move, and to the same fault if it had one.
bool plays_again(Witness& witness, const SeriesGame& played, const std::stop_token& stop) {
  witness.seat().leave_game();
  const std::span moves = played.game.record().moves();
  for (std::size_t ply = played.mark() == Mark::x ? 0 : 1; ply < moves.size(); ply += 2) {
    const OrFault<Cell> cell = witness.ask(played.game.rewound_to(ply));
    throw_if_stopped(stop);
    if (!cell || *cell != moves[ply]) return false;
  }
  return !played.fault || !witness.ask(played.game);
}

std::string earlier_games_in_words(const SideCheck& check) {
  constexpr std::size_t most_listed = 4;
  if (check.earlier_games.size() > most_listed) {
    return fmt::format("this came after {} other games in the same process, which --json lists",
                       check.earlier_games.size());
  }
  std::vector<std::string> games;
  games.reserve(check.earlier_games.size());
  for (const auto& [mark, game] : check.earlier_games)
    games.push_back(fmt::format("{} as {}", fmt::join(game.record().moves(), " "), letter(mark)));
  return fmt::format("this came after the same process had played {}", fmt::join(games, ", then "));
}

class SeriesCheck {
 public:
  SeriesCheck(std::vector<SurveyedSide*> order, const Entrant& entrant, const WalkLimits& limits,
              Rng& rng, const std::stop_token& stop)
      : order_(std::move(order)), entrant_(entrant), limits_(limits), rng_(rng), stop_(stop) {
    for (const SurveyedSide* side : order_) first_answers_ += side->survey.first_answers;
  }

  // A search's first moves can take as long as all its others, so they are left out at first. Games
  // with such gaps are none that a user could play, so what they show is tried again in whole ones.
  void run() {
    const Seconds time =
        limits_.budget ? *limits_.budget / 2 : std::max(first_answers_ / 16, Seconds(0.5));
    Series quick = series({time, 16, most_games(), std::max(time / 10, 4 * median_cost())});
    quick.play(order_);
    if (!quick.has_skipped || !std::ranges::any_of(quick.games, is_news)) {
      judge_series(quick);
      return;
    }
    Series whole = series({std::max(first_answers_ / 2, Seconds(2)), 4, most_games()});
    whole.play(order_);
    judge_series(whole);
    if (!whole.is_complete) note_departures(quick);
  }

 private:
  static bool is_news(const SeriesGame& played) {
    return played.is_new_defeat() ||
           (played.departure && played.side->check.verdict == Verdict::unbeatable);
  }

  [[nodiscard]] Series series(const SeriesPlan& plan) const {
    return {entrant_, order_.front()->survey.graph.geometry(), plan, rng_, stop_};
  }

  // The survey has asked once in each position, and each game asks once more.
  [[nodiscard]] std::size_t most_games() const { return (limits_.repeats - 1) * order_.size(); }

  [[nodiscard]] Seconds median_cost() const {
    std::vector<Seconds> costs;
    for (const SurveyedSide* side : order_) {
      std::ranges::copy_if(side->survey.costs, std::back_inserter(costs),
                           [](Seconds cost) { return cost > Seconds(0); });
    }
    return median_of(std::move(costs));
  }

  void judge_series(const Series& series) {
    for (const SeriesGame& played : series.games) ++played.side->check.games_running;
    if (!series.games.empty() && series.games.back().is_new_defeat()) add_defeat(series.games);
    for (const SeriesGame& played : series.games) {
      SideCheck& check = played.side->check;
      if (played.drawn.use() != RngUse::some || check.verdict != Verdict::unbeatable) continue;
      check.rng_use = RngUse::some;
      doubt(check, played.drawn.in_words() + ", in later games of one process");
    }
    note_departures(series);
  }

  static void note_departures(const Series& series) {
    for (const SeriesGame& played : series.games) {
      SideCheck& check = played.side->check;
      if (!is_news(played) || check.verdict != Verdict::unbeatable) continue;
      check.deterministic = false;
      doubt(check, fmt::format("at {} it did otherwise when one process played game after game",
                               to_text(played.game.geometry(),
                                       played.departure.value_or(played.game.position()))));
    }
  }

  static void doubt(SideCheck& check, std::string reason) {
    check.verdict = Verdict::no_loss_found;
    check.odds.reset();
    check.doubt = std::move(reason);
  }

  void add_defeat(std::span<const SeriesGame> games) {
    const SeriesGame& defeat = games.back();
    SideCheck& check = defeat.side->check;
    check.deterministic = check.complete = false;
    check.odds.reset();
    ++check.games;
    if (defeat.fault) {
      check.verdict = Verdict::faulty;
      check.first_fault = {*defeat.fault, defeat.game};
      ++check.faults;
    } else {
      add_loss(defeat.game, check);
      ++check.losses;
    }
    const std::size_t needed = games_needed(games);
    for (const SeriesGame& earlier : games.first(needed))
      check.earlier_games.emplace_back(earlier.mark(), earlier.game);
    std::vector<std::string> notes;
    if (check.rng_use == RngUse::some) notes.push_back(check.doubt);
    if (needed > 0) notes.push_back(earlier_games_in_words(check));
    if (needed > 0 && (check.rng_use == RngUse::none || needed + 1 < games.size())) {
      notes.emplace_back(
          "what it keeps from one game spoils another, as a cache does whose key leaves out the "
          "mark. If its own program plays only one side, add --side, and if that starts it afresh "
          "for each game, add --whole-games");
    }
    if (notes.empty()) notes.emplace_back("its move depends on more than the position");
    check.doubt = fmt::format("{}", fmt::join(notes, "; "));
  }

  // How many of the first games are enough to bring on the last, as tried in new processes.
  [[nodiscard]] std::size_t games_needed(std::span<const SeriesGame> games) const {
    const Deadline ends = deadline_after(std::max(first_answers_ / 2, Seconds(2)));
    const std::size_t all = games.size() - 1;
    for (std::size_t count = 1; count < all && Clock::now() < ends; count *= 2) {
      Witness witness(entrant_, rng_);
      const auto recurs = [&](const SeriesGame& game) { return plays_again(witness, game, stop_); };
      if (std::ranges::all_of(games.first(count), recurs) && recurs(games.back())) return count;
    }
    return all;
  }

  std::vector<SurveyedSide*> order_;
  const Entrant& entrant_;
  const WalkLimits& limits_;
  Rng& rng_;
  const std::stop_token& stop_;
  Seconds first_answers_{0};
};

}  // namespace

void play_series(std::vector<SurveyedSide>& sides, const Entrant& entrant, const WalkLimits& limits,
                 Rng& rng, const std::stop_token& stop) {
  std::vector<SurveyedSide*> order;
  for (SurveyedSide& side : sides) {
    if (side.check.verdict != Verdict::faulty) order.push_back(&side);
  }
  for (std::size_t turn = 0; turn < order.size() && limits.repeats > 1; ++turn) {
    if (std::ranges::none_of(sides, is_undefeated)) return;
    SeriesCheck(order, entrant, limits, rng, stop).run();
    std::ranges::reverse(order);
  }
}

}  // namespace noughts::api
