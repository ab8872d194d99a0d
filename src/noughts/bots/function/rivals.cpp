#include "noughts/bots/function/rivals.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>

#include "noughts/base/failure.hpp"
#include "noughts/bots/function/candidates.hpp"
#include "noughts/notation/print.hpp"
#include "noughts/strategy/policy.hpp"

namespace noughts {
namespace {

// Whether the source names the marks, or the function itself spells them. A bare number is as
// likely to be an index or a score.
bool source_settles(const MarkSymbols& marks, const Evidence& evidence) {
  if (marks.x.kind == Symbol::Kind::code || (evidence.names(marks.x) && evidence.names(marks.o)))
    return true;
  return marks.x.kind == Symbol::Kind::text &&
         (evidence.function_reaches(marks.x) || evidence.function_reaches(marks.o));
}

// Whether `call` differs from the one that fits only in how the board is written, and in a way that
// legal moves do not settle.
bool could_rival(const Call& call, const Fit& fit, bool are_marks_settled) {
  const Call& taken = fit.call;
  const bool same_free =
      call.free == taken.free || (taken.free == Symbol{} && call.free == Symbol::of(0));
  const bool same_cells =
      call.shape == taken.shape ||
      (!call.counts_from_1() && !taken.counts_from_1() &&
       (call.is_in_rows() == taken.is_in_rows() || call.is_array() || taken.is_array()));
  if (call == taken || call.arguments != taken.arguments || call.bindings != taken.bindings ||
      !same_free || !same_cells)
    return false;
  if (call.marks != taken.marks) return !are_marks_settled;
  // A table that is keyed by `str(board)` or `board.tobytes()` knows only one type of board.
  if (call.is_observation() || taken.is_observation()) return true;
  return taken.marks.x.kind == Symbol::Kind::json && !fit.tally.is_clean();
}

// Compares other conventions with one, in the games that the function plays under that one. Those
// are the positions that a trained agent knows.
class Comparison {
 public:
  Comparison(Convention convention, const Geometry& geometry, Prober& prober)
      : convention_(std::move(convention)), geometry_(geometry), prober_(prober) {
    play_games();
    prober_.end_trial();
  }

  /// A position in which it plays otherwise under `rival`, and not by chance.
  std::optional<Position> difference_from(const Convention& rival) {
    constexpr std::size_t most_suspects = 6;
    std::vector<Position> suspects;
    for (const auto& [position, move] : answers_) {
      // The empty board shows no marks, and is where a search takes longest.
      if (position.plies() == 0) continue;
      const OrFault<Move> other_move = prober_.move_at(rival, position);
      if (!other_move) break;
      if (*other_move != move) suspects.push_back(position);
      if (suspects.size() == most_suspects) break;
    }
    prober_.end_trial();

    const std::vector ours = repeated(convention_, suspects);
    const std::vector theirs = repeated(rival, suspects);
    for (std::size_t index = 0; index < std::min(ours.size(), theirs.size()); ++index) {
      if (stands_out(ours[index], theirs[index]) || stands_out(theirs[index], ours[index]))
        return suspects[index];
    }
    return std::nullopt;
  }

 private:
  using Move = std::optional<Cell>;
  using Counts = std::map<Move, int>;

  // By luck, one move comes this much more often in one of two such samples about once in 100,000.
  static constexpr int repeats = 20;
  static constexpr int telling_gap = 14;

  static bool stands_out(const Counts& counts, const Counts& from) {
    return std::ranges::any_of(counts, [&](const auto& each) {
      const auto& [move, times] = each;
      return times - (from.contains(move) ? from.at(move) : 0) >= telling_gap;
    });
  }

  void play_games() {
    constexpr int games = 12;
    constexpr std::size_t most_answers = 40;
    Rng rng(0);
    for (int number = 0; number < games && answers_.size() < most_answers; ++number) {
      const Mark own = number % 2 == 0 ? Mark::o : Mark::x;
      for (Position position; geometry_.status(position) == Status::ongoing;) {
        const OrFault<Move> move = position.to_move() == own
                                       ? answer_at(position)
                                       : draw_move(any_of(geometry_.free(position)), rng).cell;
        if (!move) return;
        const Move cell = *move;
        if (!cell) break;
        position = position.after(*cell);
      }
    }
  }

  OrFault<Move> answer_at(Position position) {
    const auto known = std::ranges::find(answers_, position, &std::pair<Position, Move>::first);
    if (known != answers_.end()) return known->second;
    const OrFault<Move> move = prober_.move_at(convention_, position);
    if (move) answers_.emplace_back(position, *move);
    return move;
  }

  // For each position, up to one in which it runs out of time.
  std::vector<Counts> repeated(const Convention& convention,
                               const std::vector<Position>& positions) {
    std::vector<Counts> all;
    for (const Position position : positions) {
      Counts counts;
      for (int ask = 0; ask < repeats; ++ask) {
        const OrFault<Move> move = prober_.move_at(convention, position);
        if (!move) return all;
        ++counts[*move];
      }
      all.push_back(counts);
    }
    prober_.end_trial();
    return all;
  }

  Convention convention_;
  const Geometry& geometry_;
  Prober& prober_;
  std::vector<std::pair<Position, Move>> answers_;
};

}  // namespace

void refuse_if_ambiguous(const Fit& fit, const std::vector<Call>& calls, const Evidence& evidence,
                         const Geometry& geometry, Prober& prober) {
  const bool are_marks_settled = source_settles(fit.call.marks, evidence);
  std::vector<Call> rivals;
  std::ranges::copy_if(calls, std::back_inserter(rivals),
                       [&](const Call& call) { return could_rival(call, fit, are_marks_settled); });
  // One is named for each pair of marks, and this is the one that a trained agent would have seen.
  const auto observation = std::ranges::find_if(rivals, &Call::is_observation);
  if (observation != rivals.end()) std::rotate(rivals.begin(), observation, observation + 1);

  const Convention taken{fit.call, fit.tally.decoder};
  std::optional<Comparison> comparison;
  std::optional<Position> example;
  std::vector<MarkSymbols> marks_named;
  std::vector specs{spec_of(taken)};
  for (const Call& call : rivals) {
    if (std::ranges::count(marks_named, call.marks) > 0) continue;
    const std::optional other_fit = prober.fit_beside(fit, call, possible_decoders());
    if (!other_fit) continue;
    if (!comparison) comparison.emplace(taken, geometry, prober);
    const Convention rival{call, other_fit->tally.decoder};
    const std::optional position = comparison->difference_from(rival);
    if (!position) continue;
    example = example.value_or(*position);
    marks_named.push_back(call.marks);
    specs.push_back(spec_of(rival));
  }
  if (!example) return;
  refuse(fmt::format("more than one calling convention fits, and their moves differ, as at {}: it "
                     "may be meant for {}",
                     to_text(geometry, *example), fmt::join(specs, " or for ")),
         Error::Remedy::convention);
}

}  // namespace noughts
