#include "noughts/diagnosis/two_player_games.hpp"

#include <algorithm>
#include <atomic>
#include <mutex>
#include <span>

#include "noughts/os/threads.hpp"

namespace noughts::diagnosis {
namespace {

// Builds the two lists of games as one tree.
class GameTree {
 public:
  GameTree() {
    find_ends({});
    for (const Position end : ends_) {
      if (board_.status(end) == Status::draw) add(key_games, end, board_.all());
    }
    for (const Cells line : board_.lines()) {
      for (const int plies : {5, 6, 8, 9}) add_first_end(line, plies, line);
    }
    for (const Cells line : board_.lines()) {
      for (const Cell cell : EachCell(line)) {
        if (!completions_.contains({line, cell})) add_first_end(line, 0, only(cell));
      }
    }
    for (const Position end : ends_) {
      if (holds_a_new_triple(end)) add(key_games, end, board_.all());
    }
    // The longest games come first, since the shorter ones can then branch off them late.
    for (int plies = 9; plies > 0; --plies) {
      for (const Position end : ends_) {
        if (end.plies() == plies && !ways_.contains(end)) add(remaining_games, end, board_.all());
      }
    }
    std::ranges::sort(key_games);
    std::ranges::sort(remaining_games);
  }

  std::vector<Moves> key_games;
  std::vector<Moves> remaining_games;

 private:
  void find_ends(Position position) {
    if (!reachable_.insert(position).second) return;
    if (board_.status(position) != Status::ongoing) {
      ends_.insert(position);
      return;
    }
    for (const Cell cell : EachCell(board_.free(position))) find_ends(position.after(cell));
  }

  // Adds a new game that `line` alone wins, by a move on one of `last`. `plies` is 0 for any
  // length.
  void add_first_end(Cells line, int plies, Cells last) {
    const auto end = std::ranges::find_if(ends_, [&](Position each) {
      return (plies == 0 || each.plies() == plies) && !ways_.contains(each) &&
             board_.lines_within(each.waiter) == std::vector{line};
    });
    if (end != ends_.end()) add(key_games, *end, last);
  }

  // The loser's cells were all held while the game went on.
  [[nodiscard]] bool holds_a_new_triple(Position end) const {
    return !ways_.contains(end) && std::ranges::any_of(triples_in(end.mover), [&](Cells triple) {
      return !held_triples_.contains({end.to_move(), triple});
    });
  }

  // The moves to `position` that add the fewest positions to the tree, and how many they add. The
  // last is on one of `last`.
  [[nodiscard]] std::pair<int, Moves> cheapest_way(Position position, Cells last, int most) const {
    if (const auto known = ways_.find(position); known != ways_.end()) return {0, known->second};
    std::pair<int, Moves> best{most + 1, {}};
    for (const Cell cell : EachCell(position.waiter & last)) {
      const Position before{.mover = position.waiter & ~only(cell), .waiter = position.mover};
      if (best.first <= 1 || !reachable_.contains(before) || ends_.contains(before)) continue;
      auto [cost, moves] = cheapest_way(before, board_.all(), best.first - 2);
      moves.push_back(cell);
      if (cost + 1 < best.first) best = {cost + 1, std::move(moves)};
    }
    return best;
  }

  void add(std::vector<Moves>& games, Position end, Cells last) {
    const Moves& game = games.emplace_back(cheapest_way(end, last, end.plies()).second);
    Position position;
    for (auto move = game.begin(); move != game.end(); ++move) {
      for (const Cells triple : triples_in(position.waiter))
        held_triples_.emplace(other(position.to_move()), triple);
      position = position.after(*move);
      ways_.try_emplace(position, game.begin(), move + 1);
    }
    for (const Cells line : board_.lines_within(end.waiter))
      completions_.emplace(line, game.back());
  }

  Geometry board_;
  std::set<Position> reachable_;
  std::set<Position> ends_;
  /// The positions of the tree, and the moves to each.
  std::map<Position, Moves> ways_{{}};
  std::set<std::pair<Cells, Cell>> completions_;
  std::set<std::pair<Mark, Cells>> held_triples_;
};

const GameTree& game_tree() {
  static const GameTree tree;
  return tree;
}

std::size_t shared_moves(const Moves& one, const Moves& another) {
  return std::ranges::mismatch(one, another).in1 - one.begin();
}

// Plays games on one driver, and takes moves back to get from each to the next if it can.
class TwoPlayerWalker {
 public:
  TwoPlayerWalker(std::unique_ptr<Driver> driver, std::uint64_t seed)
      : driver_(std::move(driver)), seed_(seed) {}

  /// Plays the first of these games, which are sorted, and takes snapshots where the others leave
  /// it.
  void play(std::span<const Moves> games, const std::function<void(const PlayedGame&)>& on_turn) {
    const Moves& moves = games.front();
    std::size_t shared = std::min(shared_moves(moves, played_), games_.size() - 1);
    // The program has ended a game that begins with these moves.
    if (!played_.empty() && !games_[shared].is_in_play()) return;
    const bool is_back = !played_.empty() && driver_->take_back(shared);
    if (!is_back) shared = 0;
    if (!is_back && (played_.empty() || !driver_->take_back(0))) {
      lacks_snapshots = !played_.empty();
      games_ = {PlayedGame::begun({.seed = seed_}, driver_->begin(seed_, true), false, *driver_)};
      on_turn(games_.back());
    }
    games_.resize(shared + 1);
    played_ = moves;
    std::set<std::size_t> branches{0};
    for (const Moves& later : games.subspan(1)) branches.insert(shared_moves(moves, later));
    for (; shared < moves.size() && games_.back().is_in_play(); ++shared) {
      if (branches.contains(shared)) driver_->take_snapshot();
      const Cell cell = moves[shared];
      games_.push_back(games_.back().after({.cell = cell}, driver_->play(cell, {}), *driver_));
      took += games_.back().turn.took.value_or(Seconds(0));
      on_turn(games_.back());
    }
  }

  bool lacks_snapshots = false;
  /// The time that the program was charged.
  Seconds took{0};

 private:
  std::unique_ptr<Driver> driver_;
  std::uint64_t seed_;
  /// The moves that were meant for the present game, and that game at its start and after each.
  Moves played_;
  std::vector<PlayedGame> games_{1};
};

}  // namespace

const std::vector<Moves>& key_games() { return game_tree().key_games; }
const std::vector<Moves>& remaining_games() { return game_tree().remaining_games; }

std::vector<Cells> triples_in(Cells cells) {
  std::vector<Cells> triples;
  for (Cells part = cells; part != 0; part = (part - 1) & cells) {
    if (count(part) == 3) triples.push_back(part);
  }
  return triples;
}

Moves game_to_hold(Cells cells, Mark mark) {
  const Geometry board;
  const std::vector triples = triples_in(board.all() & ~cells);
  std::array<Cells, 2> left{
      cells, *std::ranges::find_if(triples.rbegin(), triples.rend(),
                                   [&](Cells triple) { return !board.has_line(triple); })};
  Moves moves;
  for (std::size_t side = mark == Mark::x ? 0 : 1; left[0] != 0; side = 1 - side) {
    moves.push_back(lowest(left[side]));
    left[side] &= ~only(moves.back());
  }
  return moves;
}

GameLog play_two_player_games(const DriverMaker& make_driver, const TwoPlayerPlan& plan) {
  // The remaining games have about seven times the moves of the key games, and are played only if
  // those took less than this.
  constexpr Seconds time_for_key_games{2};
  // Each hang costs the whole time limit, so no more games are started after this many. One that
  // follows the result is waited out only once, and does not count.
  constexpr int most_hangs = 2;
  GameLog log;
  std::mutex mutex;
  std::atomic<int> hangs = 0;
  const auto on_turn = [&](const PlayedGame& game) {
    const Turn& turn = game.turn;
    if (turn.kind == Turn::Kind::faulty && turn.fault.kind == Fault::Kind::timeout &&
        (game.status() == Status::ongoing || turn.words.empty()))
      ++hangs;
    const std::scoped_lock lock(mutex);
    log.add(game);
  };
  std::vector<TwoPlayerWalker> walkers;
  walkers.reserve(plan.threads);
  for (unsigned number = 0; number < plan.threads; ++number)
    walkers.emplace_back(make_driver(plan.budget), plan.seed);
  const auto play_all = [&](const std::vector<Moves>& games) {
    run_on_threads(plan.threads, [&](unsigned number) {
      const std::size_t end = games.size() * (number + 1) / plan.threads;
      for (std::size_t at = games.size() * number / plan.threads; at < end && hangs < most_hangs;
           ++at)
        walkers[number].play(std::span(games).first(end).subspan(at), on_turn);
    });
  };
  play_all(key_games());
  Seconds took{0};
  for (const TwoPlayerWalker& walker : walkers) took += walker.took;
  if (plan.seeks_all_ends && took < time_for_key_games &&
      std::ranges::none_of(walkers, &TwoPlayerWalker::lacks_snapshots))
    play_all(remaining_games());
  return log;
}

}  // namespace noughts::diagnosis
