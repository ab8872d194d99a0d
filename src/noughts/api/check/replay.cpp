#include "noughts/api/check/replay.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/analysis/judge.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/notation/print.hpp"

namespace noughts::api {
namespace {

using NodeId = GameGraph::Id;

std::optional<Cell> answer_of(const OrFault<Cell>& reply) {
  return reply ? std::optional(*reply) : std::nullopt;
}

class Confirmation {
 public:
  Confirmation(GameGraph& graph, const std::vector<Witness::Log>& logs, const Entrant& entrant,
               Rng& rng, const std::stop_token& stop)
      : graph_(graph), logs_(logs), entrant_(entrant), rng_(rng), stop_(stop) {}

  // `way` ends in a fault, or just after the last move that matters.
  void confirm(const std::vector<NodeId>& way, bool ends_in_fault) {
    // Chance would have to go one way this many times, and the other way as many.
    constexpr int rounds = 6;
    for (int round = 1;; ++round) {
      const std::optional departure = replay(way, ends_in_fault);
      if (!departure) return;
      if (!departure->expected &&
          graph_.faults().at(departure->node).kind == Fault::Kind::timeout) {
        if (graph_.varies()) return;
        refuse(fmt::format("it timed out at {}, but answered when that game was played again",
                           place_of(*departure)),
               Error::Remedy::whole_games_or_time);
      }
      if (!recurs_after_the_same_questions(*departure)) {
        if (departure->expected && departure->given)
          graph_.add_move(departure->node, *departure->given);
        return;
      }
      if (round < rounds) continue;
      refuse(fmt::format("it keeps state: what it does at {} depends on what it was asked before",
                         place_of(*departure)),
             Error::Remedy::whole_games);
    }
  }

 private:
  struct Departure {
    NodeId node;
    std::optional<Cell> expected;
    std::optional<Cell> given;
  };

  [[nodiscard]] std::string place_of(const Departure& departure) const {
    return to_text(graph_.geometry(), graph_[departure.node].position);
  }

  std::optional<Departure> replay(const std::vector<NodeId>& way, bool ends_in_fault) {
    Witness witness(entrant_, rng_);
    const Game whole = graph_.game_along(way);
    const std::span moves = whole.record().moves();
    for (std::size_t ply = 0; ply < moves.size() + (ends_in_fault ? 1 : 0); ++ply) {
      if (!graph_.is_players_turn(way[ply])) continue;
      const std::optional given = answer_of(witness.ask(whole.rewound_to(ply)));
      throw_if_stopped(stop_);
      const std::optional expected =
          ply < moves.size() ? std::optional<Cell>(moves[ply]) : std::nullopt;
      if (given != expected) return Departure{way[ply], expected, given};
    }
    return std::nullopt;
  }

  bool recurs_after_the_same_questions(const Departure& departure) {
    const auto is_it = [&](const Witness::Entry& entry) {
      return entry.answer == departure.expected &&
             replayed(Game(graph_.geometry()), entry.before).position() ==
                 graph_[departure.node].position;
    };
    for (const Witness::Log& log : logs_) {
      const auto last = std::ranges::find_if(log, is_it);
      if (last == log.end()) continue;
      Witness witness(entrant_, rng_);
      return std::all_of(log.begin(), last + 1, [&](const Witness::Entry& entry) {
        const std::optional given =
            answer_of(witness.ask(replayed(Game(graph_.geometry()), entry.before)));
        throw_if_stopped(stop_);
        return given == entry.answer;
      });
    }
    return false;
  }

  GameGraph& graph_;
  const std::vector<Witness::Log>& logs_;
  const Entrant& entrant_;
  Rng& rng_;
  const std::stop_token& stop_;
};

}  // namespace

Witness::Witness(const Entrant& entrant, Rng& rng)
    : entrant_(entrant), rng_(rng), player_(entrant.make_player()), seat_(*player_) {}

OrFault<Cell> Witness::ask(Game game) {
  constexpr std::size_t longest_log = 20'000;
  const GameRecord before = game.record();
  watch_.drawn.reset();
  OrFault<Cell> cell = seat_.take_turn(game, rng_, &watch_);
  if (watch_.drawn) drawn_.add(*watch_.drawn);
  if (logs_.back().size() < longest_log) logs_.back().push_back({before, answer_of(cell)});
  if (!cell) logs_.emplace_back();  // a fault ends the process
  return cell;
}

void Witness::renew() {
  player_ = entrant_.make_player();
  seat_ = Seat(*player_);
  logs_.emplace_back();
}

void confirm(GameGraph& graph, const std::vector<Witness::Log>& logs, const Entrant& entrant,
             Rng& rng, const std::stop_token& stop) {
  Confirmation confirmation(graph, logs, entrant, rng, stop);
  const std::optional fault =
      shallowest(graph, [&](NodeId id) { return graph.faults().contains(id); });
  const std::optional loss =
      shallowest(graph, [&](NodeId id) { return graph[id].status == won_by(other(graph.side())); });
  const std::optional fork = shallowest(
      graph, [&](NodeId id) { return graph.is_players_turn(id) && graph[id].edges.size() > 1; });
  if (fault) confirmation.confirm(graph.way_to(*fault), true);
  if (loss) confirmation.confirm(graph.way_to(*loss), false);
  for (std::size_t edge = 0; fork && !fault && !loss && edge < 2; ++edge) {
    std::vector way = graph.way_to(*fork);
    way.push_back(graph[*fork].edges[edge].to);
    confirmation.confirm(way, false);
  }
}

}  // namespace noughts::api
