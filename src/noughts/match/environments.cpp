#include "noughts/match/environments.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/failure.hpp"
#include "noughts/notation/faults.hpp"
#include "noughts/strategy/guards.hpp"

namespace noughts {

Environments::Environments(Plan plan) : plan_(std::move(plan)), cells_(plan_.geometry.size()) {
  constexpr std::size_t most_games = std::size_t{1} << 24U;
  // A single game meets few positions and is often copied, so its cache is small.
  const std::size_t remembered_choices =
      plan_.count > 1 || (plan_.policy && plan_.policy->is_slow()) ? 1U << 15U : 1U << 9U;
  const std::size_t games = plan_.count;
  if (games == 0 || games > most_games)
    refuse(fmt::format("there must be from 1 to {} games, not {}", most_games, games));
  if (has_opponent() && plan_.side != Mark::x && plan_.geometry.line_length() == 1)
    refuse("on this board the first move wins, so O never moves");
  for (std::vector<std::int8_t>* rows : {&state_.boards, &state_.masks, &state_.final_boards})
    rows->resize(games * cells_);
  state_.marks.resize(games);
  state_.rewards.resize(games);
  state_.ended.resize(games);
  state_.illegal.resize(games);
  positions_.resize(games);
  if (plan_.policy) {
    choices_.resize(plan_.policy->is_uniform() ? 0 : remembered_choices);
  } else if (plan_.make_player) {
    games_.assign(games, Game(plan_.geometry));
  }
}

Environments::SavedGames Environments::snapshot() const {
  SavedGames snapshot{state_.boards, state_.marks, state_.ended, {}, rng_.state(), is_consistent_};
  for (const Game& game : games_) {
    const GameRecord& record = game.record();
    snapshot.moves.emplace_back(record.moves().begin(), record.moves().end());
  }
  return snapshot;
}

void Environments::restore(const SavedGames& snapshot) {
  if (snapshot.boards.size() != state_.boards.size() || snapshot.marks.size() != plan_.count ||
      snapshot.ended.size() != plan_.count || snapshot.moves.size() != games_.size())
    refuse("the saved games are not those of this environment");
  is_consistent_ = false;
  state_.boards = snapshot.boards;
  state_.marks = snapshot.marks;
  state_.ended = snapshot.ended;
  for (std::size_t game = 0; game < plan_.count; ++game) {
    const bool is_over = state_.ended[game] != 0 && plan_.restart != Restart::same_step;
    Cells x = 0;
    Cells o = 0;
    for (std::size_t cell = 0; cell < cells_; ++cell) {
      const std::int8_t mark = state_.boards[(game * cells_) + cell];
      state_.masks[(game * cells_) + cell] = mark == 0 && !is_over ? 1 : 0;
      if (mark != 0) (mark == 1 ? x : o) |= only(static_cast<Cell>(cell));
    }
    positions_[game] = count(x) == count(o) ? Position{x, o} : Position{o, x};
  }
  for (std::size_t game = 0; game < games_.size(); ++game) {
    games_[game] = Game(plan_.geometry);
    for (const Cell cell : snapshot.moves[game]) require(games_[game].play(cell));
  }
  rng_ = Rng(snapshot.rng);
  seated_.clear();
  seat_opponents();
  is_consistent_ = snapshot.is_consistent;
}

void Environments::seat_opponents() {
  while (seated_.size() < games_.size() &&
         (seated_.empty() || seated_[0]->player->move_depends() != Player::Depends::on_position)) {
    seated_.push_back(std::make_unique<Seated>(Seated{plan_.make_player()}));
  }
}

void Environments::reset(std::optional<std::uint64_t> seed) {
  is_consistent_ = false;
  if (seed) rng_ = Rng(*seed);
  // For a seed to fix the games, an opponent that learns must start afresh too.
  if (seed && !seated_.empty() && seated_[0]->player->move_depends() == Player::Depends::on_match)
    seated_.clear();
  seat_opponents();
  std::ranges::fill(state_.rewards, 0);
  std::ranges::fill(state_.ended, 0);
  std::ranges::fill(state_.illegal, 0);
  for (std::size_t game = 0; game < plan_.count; ++game) begin(game);
  is_consistent_ = true;
}

void Environments::step(std::span<const std::int64_t> actions) {
  check(actions);
  is_consistent_ = false;
  std::ranges::fill(state_.rewards, 0);
  std::ranges::fill(state_.illegal, 0);
  for (std::size_t game = 0; game < actions.size(); ++game) {
    const bool has_ended = std::exchange(state_.ended[game], 0) != 0;
    has_ended&& plan_.restart == Restart::next_step ? begin(game)
                                                    : act(game, static_cast<Cell>(actions[game]));
  }
  is_consistent_ = true;
}

void Environments::check(std::span<const std::int64_t> actions) const {
  if (!is_consistent_) refuse("reset the environment before a step");
  if (actions.size() != plan_.count)
    refuse(fmt::format("there are {} games, but {} actions", plan_.count, actions.size()));
  for (std::size_t game = 0; game < actions.size(); ++game) {
    const auto action = static_cast<std::uint64_t>(actions[game]);
    const bool is_cell = action < cells_;
    if (is_cell && plan_.illegal_loses && plan_.restart != Restart::never) continue;
    if (state_.ended[game] != 0 && plan_.restart == Restart::next_step) continue;
    if (state_.ended[game] != 0 && plan_.restart == Restart::never)
      refuse("the game is over; reset the environment");
    if (is_cell && (plan_.illegal_loses || state_.masks[(game * cells_) + action] != 0)) continue;
    refuse(fmt::format("the action {}{} is {}", actions[game],
                       plan_.count > 1 ? fmt::format(" in game {}", game) : "",
                       is_cell ? "a cell that is taken"
                               : fmt::format("no cell; they run from 0 to {}", cells_ - 1)));
  }
}

void Environments::begin(std::size_t game) {
  positions_[game] = {};
  std::fill_n(&state_.boards[game * cells_], cells_, 0);
  std::fill_n(&state_.masks[game * cells_], cells_, 1);
  state_.marks[game] = 1;
  if (!games_.empty()) {
    games_[game] = Game(plan_.geometry);
    seat_at(game).leave_game();
  }
  if (has_opponent() && (plan_.side ? plan_.side == Mark::o : rng_.below(2) == 1))
    play(game, reply(game));
}

void Environments::act(std::size_t game, Cell cell) {
  const std::int8_t own = state_.marks[game];
  const auto is_full = [&] { return plan_.geometry.free(positions_[game]) == 0; };
  float reward = 0;
  if (contains(positions_[game].taken(), cell)) {
    state_.illegal[game] = 1;
    reward = -1;
  } else if (play(game, cell)) {
    reward = 1;
  } else if (has_opponent() && !is_full() && play(game, reply(game))) {
    reward = -1;
  }
  if (reward == 0 && !is_full()) return;
  state_.marks[game] = own;
  end(game, reward);
}

void Environments::end(std::size_t game, float reward) {
  state_.rewards[game] = reward;
  state_.ended[game] = 1;
  if (!games_.empty())
    seat_at(game).finish(games_[game], state_.marks[game] == 1 ? Mark::o : Mark::x);
  std::fill_n(&state_.masks[game * cells_], cells_, 0);
  if (plan_.restart != Restart::same_step) return;
  std::copy_n(&state_.boards[game * cells_], cells_, &state_.final_boards[game * cells_]);
  begin(game);
}

bool Environments::play(std::size_t game, Cell cell) {
  const std::int8_t mark = state_.marks[game];
  const Position next = positions_[game] = positions_[game].after(cell);
  state_.boards[(game * cells_) + cell] = mark;
  state_.masks[(game * cells_) + cell] = 0;
  state_.marks[game] = static_cast<std::int8_t>(3 - mark);
  // If this is the opponent's move, its Seat has already made it in `games_`.
  if (!games_.empty() && games_[game].position() != next) games_[game].play_legal(cell);
  return plan_.geometry.has_line(next.waiter);
}

Cell Environments::reply(std::size_t game) {
  const Position position = positions_[game];
  if (!plan_.policy) {
    plan_.on_ask();
    const OrFault<Cell> cell = seat_at(game).take_turn(games_[game], rng_);
    if (!cell) throw Failure(error_of(plan_.opponent, cell.error(), games_[game]));
    return *cell;
  }
  if (choices_.empty()) {
    // Drawing until a cell is free is fair, and quicker than counting the free ones.
    for (;;) {
      if (const auto cell = static_cast<Cell>(rng_.below(cells_));
          !contains(position.taken(), cell))
        return cell;
    }
  }
  Remembered& known = choices_[std::hash<Position>()(position) & (choices_.size() - 1)];
  if (known.position != position) {
    if (plan_.policy->is_slow()) plan_.on_ask();
    known = {position, checked_choice(*plan_.policy, position)};
  }
  return draw_move(known.choice, rng_).cell;
}

}  // namespace noughts
