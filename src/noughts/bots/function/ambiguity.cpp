#include "noughts/bots/function/ambiguity.hpp"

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

// Whether the source leaves no doubt about the marks: it gives them names, or the function has them
// as strings. A bare number does not count, since it is as likely to be an index or a score.
bool source_settles(const MarkSymbols& marks, const Evidence& evidence) {
  if (marks.x.kind == Symbol::Kind::code ||
      (evidence.is_named_mark(marks.x) && evidence.is_named_mark(marks.o)))
    return true;
  return marks.x.kind == Symbol::Kind::text &&
         (evidence.function_reaches(marks.x) || evidence.function_reaches(marks.o));
}

// Whether `call` differs from the one that fits only in how the board is written, and in a way that
// legal moves do not settle.
bool is_alternative(const Call& call, const CallFit& fit, bool are_marks_settled) {
  const Call& taken = fit.call;
  // A bot that tests `if not cell` takes both null (an empty Symbol) and 0 for a free cell.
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

// Compares other conventions with a chosen one. It uses the positions of games that the function
// plays under the chosen one, because those are the positions that a trained agent knows.
class ConventionComparison {
 public:
  ConventionComparison(Convention convention, const Geometry& geometry, CallTester& tester)
      : convention_(std::move(convention)), geometry_(geometry), tester_(tester) {
    play_games();
    tester_.end_trial();
  }

  /// A position in which the function plays differently under `alternative`, and not by chance.
  std::optional<Position> difference_from(const Convention& alternative) {
    constexpr std::size_t most_suspects = 6;
    std::vector<Position> suspects;
    for (const auto& [position, move] : answers_) {
      // The empty board shows no marks, and is where a search takes longest.
      if (position.plies() == 0) continue;
      const OrFault<LegalMove> other_move = tester_.move_at(alternative, position);
      if (!other_move) break;
      if (*other_move != move) suspects.push_back(position);
      if (suspects.size() == most_suspects) break;
    }
    tester_.end_trial();

    const std::vector ours = repeated(convention_, suspects);
    const std::vector theirs = repeated(alternative, suspects);
    for (std::size_t index = 0; index < std::min(ours.size(), theirs.size()); ++index) {
      if (stands_out(ours[index], theirs[index]) || stands_out(theirs[index], ours[index]))
        return suspects[index];
    }
    return std::nullopt;
  }

 private:
  using LegalMove = std::optional<Cell>;
  using TimesPlayed = std::map<LegalMove, int>;

  // A suspect is a position in which the two conventions gave different moves. Each is asked
  // `repeats` times under both. By luck alone, a move comes `significant_gap` more times in one
  // sample than in the other about once in 100,000.
  static constexpr int repeats = 20;
  static constexpr int significant_gap = 14;

  static bool stands_out(const TimesPlayed& counts, const TimesPlayed& from) {
    return std::ranges::any_of(counts, [&](const auto& each) {
      const auto& [move, times] = each;
      return times - (from.contains(move) ? from.at(move) : 0) >= significant_gap;
    });
  }

  void play_games() {
    constexpr int games = 12;
    constexpr std::size_t most_answers = 40;
    Rng rng(0);
    for (int number = 0; number < games && answers_.size() < most_answers; ++number) {
      const Mark own = number % 2 == 0 ? Mark::o : Mark::x;
      for (Position position; geometry_.status(position) == Status::ongoing;) {
        const OrFault<LegalMove> move = position.to_move() == own
                                            ? answer_at(position)
                                            : draw_move(any_of(geometry_.free(position)), rng).cell;
        if (!move) return;
        const LegalMove cell = *move;
        if (!cell) break;
        position = position.after(*cell);
      }
    }
  }

  OrFault<LegalMove> answer_at(Position position) {
    const auto known =
        std::ranges::find(answers_, position, &std::pair<Position, LegalMove>::first);
    if (known != answers_.end()) return known->second;
    const OrFault<LegalMove> move = tester_.move_at(convention_, position);
    if (move) answers_.emplace_back(position, *move);
    return move;
  }

  // How often the function gives each move, for each position until one in which it times out.
  std::vector<TimesPlayed> repeated(const Convention& convention,
                                    const std::vector<Position>& positions) {
    std::vector<TimesPlayed> all;
    for (const Position position : positions) {
      TimesPlayed counts;
      for (int ask = 0; ask < repeats; ++ask) {
        const OrFault<LegalMove> move = tester_.move_at(convention, position);
        if (!move) return all;
        ++counts[*move];
      }
      all.push_back(counts);
    }
    tester_.end_trial();
    return all;
  }

  Convention convention_;
  const Geometry& geometry_;
  CallTester& tester_;
  std::vector<std::pair<Position, LegalMove>> answers_;
};

}  // namespace

void refuse_if_ambiguous(const CallFit& fit, const std::vector<Call>& calls,
                         const Evidence& evidence, const Geometry& geometry, CallTester& tester) {
  const bool are_marks_settled = source_settles(fit.call.marks, evidence);
  std::vector<Call> alternatives;
  std::ranges::copy_if(calls, std::back_inserter(alternatives), [&](const Call& call) {
    return is_alternative(call, fit, are_marks_settled);
  });
  // The message names only the first alternative for each pair of marks. The board as noughts.envs
  // gives it goes first, since a trained agent is likeliest to have seen that.
  const auto observation = std::ranges::find_if(alternatives, &Call::is_observation);
  if (observation != alternatives.end())
    std::rotate(alternatives.begin(), observation, observation + 1);

  const Convention taken{fit.call, fit.tally.decoder};
  std::optional<ConventionComparison> comparison;
  std::optional<Position> example;
  std::vector<MarkSymbols> marks_named;
  std::vector specs{spec_of(taken)};
  for (const Call& call : alternatives) {
    if (std::ranges::count(marks_named, call.marks) > 0) continue;
    const std::optional other_fit = tester.equal_fit(fit, call, possible_decoders());
    if (!other_fit) continue;
    if (!comparison) comparison.emplace(taken, geometry, tester);
    const Convention alternative{call, other_fit->tally.decoder};
    const std::optional position = comparison->difference_from(alternative);
    if (!position) continue;
    example = example.value_or(*position);
    marks_named.push_back(call.marks);
    specs.push_back(spec_of(alternative));
  }
  if (!example) return;
  refuse(fmt::format("more than one calling convention fits, and their moves differ, as at {}: it "
                     "may be meant for {}",
                     to_text(geometry, *example), fmt::join(specs, " or for ")),
         Error::Remedy::convention);
}

}  // namespace noughts
