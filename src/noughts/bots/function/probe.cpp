#include "noughts/bots/function/probe.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/function/puzzles.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {
namespace {

// A wrong guess can send a bot into an endless search for a free cell, so waits start short.
constexpr Seconds first_patience{0.5};
constexpr int patience_growth = 4;
// After this many legal answers a call is likely right, and a long wait is the bot's own doing.
constexpr int promising = 3;

// A blind bot's luck varies from call to call, so noticing only a little more counts for nothing.
bool is_better(const Tally& tally, const Tally& than) {
  constexpr double margin = 0.25;
  if (std::abs(tally.share_noticed() - than.share_noticed()) >= margin &&
      std::max(tally.share_noticed(), than.share_noticed()) > 0.7) {
    return tally.share_noticed() > than.share_noticed();
  }
  return tally.illegal_in_all() == 0 && (than.illegal_in_all() > 0 || tally.is_clean());
}

// Once one call gives only legal moves, the bot has shown what a free cell is.
bool could_do_better(const Call& call, const Fit& best) {
  if (best.tally.illegal_in_all() > 0) return true;
  const Call& known = best.call;
  const bool same_free =
      call.free == known.free || (call.free.numbers_cells() && known.free.numbers_cells());
  // One that tests only whether a cell is false has not.
  const bool both_false = known.free == Symbol{} && call.free == Symbol::of(0);
  return call.is_in_rows() == known.is_in_rows() && (same_free || both_false);
}

void keep_better(std::optional<Fit>& best, Fit fit) {
  if (best && !is_better(fit.tally, best->tally)) return;
  if (best && best->tally.illegal_in_all() == 0)
    fit.passed_over = best->passed_over.value_or(best->call);
  best = std::move(fit);
}

}  // namespace

std::optional<Fit> Prober::find_fit(const std::vector<Call>& calls,
                                    const std::vector<Decoder>& decoders) {
  puzzles_ = puzzles_with_one_threat(options_.geometry);
  std::optional fit = search(calls, decoders, &Prober::try_puzzles);
  // Some bots keep count of turns, or know only the positions that they can reach.
  if (!fit) fit = search(calls, decoders, &Prober::try_games);
  return fit;
}

std::optional<Fit> Prober::search(const std::vector<Call>& calls,
                                  const std::vector<Decoder>& decoders, Test test) {
  test_ = test;
  tried_.clear();
  std::optional<Fit> best;
  // Those that were put off, cheapest first: an early one gets long waits before a late one does.
  struct Retry {
    std::size_t call;
    int rank;
    Seconds patience;
  };
  std::multimap<Seconds, Retry> put_off;
  int hung = 0;
  for (std::size_t next = 0;
       (next < calls.size() || !put_off.empty()) && !(best && best->tally.is_clean());) {
    Retry turn{next, hung + 1, first_patience};
    if (!put_off.empty() &&
        (next == calls.size() || put_off.begin()->first <= turn.rank * turn.patience)) {
      turn = put_off.extract(put_off.begin()).mapped();
    } else {
      ++next;
    }
    const Call& call = calls[turn.call];
    if (best && !could_do_better(call, *best)) continue;
    if (wasted_ > (2 * options_.times.move) + Seconds(10)) {
      throw Failure(
          {.message = "the search for a calling convention ran out of time: " + telling_.message,
           .remedy = Error::Remedy::convention_or_time});
    }
    const Seconds patience = std::max(turn.patience, patience_growth * slowest_);
    Trial trial(options_.geometry, decoders);
    if (const std::optional tally = (this->*test)(call, trial, patience)) {
      tried_.push_back({call, *tally});
      if (tally->fits(options_.geometry)) keep_better(best, {call, *tally});
      continue;
    }
    hung = std::max(hung, turn.rank);
    if (patience >= options_.times.move) continue;
    turn.patience = patience_growth * patience;
    put_off.emplace(turn.rank * turn.patience, turn);
  }
  return best;
}

std::optional<Fit> Prober::fit_beside(const Fit& fit, const Call& call,
                                      const std::vector<Decoder>& decoders) {
  const auto known = std::ranges::find(tried_, call, &Fit::call);
  Trial trial(options_.geometry, decoders);
  const std::optional tally =
      known != tried_.end()
          ? known->tally
          : (this->*test_)(call, trial, std::max(first_patience, patience_growth * slowest_));
  if (!tally || !tally->fits(options_.geometry)) return std::nullopt;
  if (is_better(fit.tally, *tally) && !is_better(*tally, fit.tally)) return std::nullopt;
  return Fit{call, *tally};
}

OrFault<std::optional<Cell>> Prober::move_at(const Convention& convention, Position position) {
  Trial trial(options_.geometry, {convention.decoder});
  return ask(convention.call, position, trial, options_.times.move);
}

std::optional<Tally> Prober::try_puzzles(const Call& call, Trial& trial, Seconds patience) {
  for (const Position position : puzzles_) {
    const bool is_promising =
        trial.best().legal_in_all() >= promising && trial.best().illegal_in_all() == 0;
    const auto move = ask(call, position, trial, is_promising ? options_.times.move : patience);
    if (!move && !is_promising) return std::nullopt;
    if (!move || trial.best().is_hopeless()) break;
  }
  loader_.close();
  return trial.best();
}

std::optional<Tally> Prober::try_games(const Call& call, Trial& trial, Seconds patience) {
  constexpr int games = 8;
  const Geometry& geometry = options_.geometry;
  Rng rng(0);
  for (int number = 0; number < games && trial.best().illegal_in_all() == 0; ++number) {
    const Mark own = number % 2 == 0 ? Mark::o : Mark::x;
    for (Position position; geometry.status(position) == Status::ongoing;) {
      Cell cell = draw_move(any_of(geometry.free(position)), rng).cell;
      if (position.to_move() == own) {
        const auto move = ask(call, position, trial, patience);
        if (!move) return std::nullopt;
        const std::optional<Cell> legal = *move;
        if (!legal) break;
        cell = *legal;
      }
      position = position.after(cell);
    }
    loader_.close();
  }
  // Early in a game, luck is legal too often for any mistake to be overlooked.
  return trial.best().illegal_in_all() == 0 ? trial.best() : Tally{};
}

OrFault<Json> Prober::try_out(const Call& call, Position position, Seconds limit) {
  // The budget runs by the clock, so it takes the place of a limit that would outlast it.
  const Seconds left = std::max<Seconds>(options_.times.probing_ends - Clock::now(), Seconds(0));
  OrFault<Json> answer =
      loader_.try_out(request_for(call, source_, options_.geometry, position, true),
                      {limit, left < limit ? std::optional(left) : std::nullopt});
  throw_if_stopped(options_.stop);
  const bool is_cut_short = left < limit && !answer && answer.error().kind == Fault::Kind::timeout;
  if (is_cut_short || Clock::now() >= options_.times.probing_ends) {
    refuse("the budget ran out in the search for a calling convention" +
               (telling_.message.empty() ? "" : ": " + telling_.message),
           Error::Remedy::budget);
  }
  return answer;
}

// Fails only by a timeout, which is not tallied.
OrFault<std::optional<Cell>> Prober::ask(const Call& call, Position position, Trial& trial,
                                         Seconds patience) {
  const Seconds limit = std::min(patience, options_.times.move);
  const OrFault<void> loaded = loader_.load();
  const Deadline start = Clock::now();
  const OrFault<Json> answer = loaded.and_then([&] { return try_out(call, position, limit); });
  throw_if_stopped(options_.stop);
  const bool timed_out = !answer && answer.error().kind == Fault::Kind::timeout;
  if (timed_out) wasted_ += limit;
  if (answer) slowest_ = std::max<Seconds>(slowest_, Clock::now() - start);

  const std::optional reply =
      answer ? std::optional(reply_of(*answer, options_.geometry, position)) : std::nullopt;
  const std::optional move = timed_out ? std::nullopt : trial.add(position, reply);
  // An answer says more than a hang, and that more than an exception.
  const int rank = reply ? 2 + trial.best().legal_in_all() : static_cast<int>(timed_out);
  if (!move && rank > telling_rank_) {
    telling_rank_ = rank;
    telling_ = reply ? Fault{Fault::Kind::illegal_move,
                             "answered " + quoted_excerpt(json_line(reply->value))}
                     : loader_.end_with(answer.error());
    telling_.message =
        fmt::format("at {} it {}", to_text(options_.geometry, position), telling_.message);
  }
  if (timed_out) return tl::unexpected(answer.error());
  return move;
}

Allegiance Prober::allegiance(const Convention& convention) {
  const Geometry& geometry = options_.geometry;
  // By the side to move, and then by whose line it completed or whose mark it wrote.
  using Counts = std::array<std::array<int, 2>, 2>;
  Counts completed{};
  Counts written{};
  const std::vector puzzles = puzzles_with_two_threats(geometry);
  for (const Position position : puzzles) {
    if (options_.settings.whole_games) loader_.close();
    const OrFault<Json> answer = try_out(convention.call, position, options_.times.move);
    if (!answer && answer.error().kind == Fault::Kind::timeout) break;
    if (!answer) continue;
    const Reply reply = reply_of(*answer, geometry, position);
    const std::optional cell = reply.decode(convention.decoder, geometry);
    const auto side = static_cast<std::size_t>(position.to_move());
    for (const Mark mark : {Mark::x, Mark::o}) {
      const Cells wins = geometry.winning_cells(position.held_by(mark), geometry.free(position));
      completed[side][static_cast<std::size_t>(mark)] += cell && wins == only(*cell) ? 1 : 0;
      written[side][static_cast<std::size_t>(mark)] +=
          cell && reply.change && reply.change->mark == mark ? 1 : 0;
    }
  }
  loader_.close();

  const int mostly = static_cast<int>(puzzles.size()) / 2 * 3 / 4;
  const auto favourite = [&](const Counts& counts) -> std::optional<Mark> {
    if (std::min(counts[0][0], counts[1][0]) >= mostly) return Mark::x;
    return std::min(counts[0][1], counts[1][1]) >= mostly ? std::optional(Mark::o) : std::nullopt;
  };
  return {.always = favourite(completed),
          .to_the_mover = std::min(completed[0][0], completed[1][1]) >= mostly,
          .to_the_waiter = std::min(completed[0][1], completed[1][0]) >= mostly,
          .writes = favourite(written)};
}

}  // namespace noughts
