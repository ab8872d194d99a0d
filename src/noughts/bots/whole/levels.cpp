#include "noughts/bots/whole/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>
#include <tuple>

#include "noughts/analysis/summary.hpp"

namespace noughts {
namespace {

// For all the setups that turn out to lose. It goes on a while, since a fault would be worse.
constexpr Seconds time_for_the_defeated{3};
// Seldom used up, so that their reports are the same on a busy machine.
constexpr Seconds time_for_the_quick{20};

struct Toured {
  const ProgramSetup* setup = nullptr;
  SetupCheck check;
  std::set<std::string> our_marks = {};
};

using Level = std::vector<Toured*>;

bool sit_apart(const Toured& one, const Toured& another) {
  const auto shares_a_side = [&](const SideCheck& side) {
    return std::ranges::count(another.check.sides, side.side, &SideCheck::side) > 0;
  };
  const auto shares_a_mark = [&](const std::string& mark) {
    return another.our_marks.contains(mark);
  };
  if (one.check.sides.empty() || another.check.sides.empty()) return false;
  return std::ranges::none_of(one.check.sides, shares_a_side) ||
         (!one.our_marks.empty() && !another.our_marks.empty() &&
          std::ranges::none_of(one.our_marks, shares_a_mark));
}

// Those where another answer, and nothing else, changes who starts or who has which mark.
std::set<std::string> seating_questions(const std::vector<Toured>& all) {
  const auto same = [](const ProgramSetup::Answer& a, const ProgramSetup::Answer& b) {
    return a.words.typed == b.words.typed;
  };
  // Where a coin decides, two short tours may sit apart by luck.
  const bool tosses = std::ranges::any_of(all, [](const Toured& toured) {
    return toured.check.sides.size() > 1 || toured.our_marks.size() > 1;
  });
  std::set<std::string> questions;
  for (const Toured& one : all) {
    for (const Toured& another : all) {
      const std::vector<ProgramSetup::Answer>& ours = one.setup->answers;
      const std::vector<ProgramSetup::Answer>& theirs = another.setup->answers;
      const auto [fork, other_fork] = std::ranges::mismatch(ours, theirs, same);
      if (fork == ours.end() || other_fork == theirs.end() || fork->is_of_the_same_level ||
          other_fork->is_of_the_same_level)
        continue;
      const bool is_the_only_change =
          std::equal(fork + 1, ours.end(), other_fork + 1, theirs.end(), same);
      if (fork->is_of_seating || (is_the_only_change && !tosses && sit_apart(one, another)))
        questions.insert(fork->words.question);
    }
  }
  return questions;
}

// Those that may tell its level from another of the same rank.
std::vector<ProgramSetup::Answer> telling_answers(const ProgramSetup& setup) {
  std::vector answers = setup.answers;
  std::erase_if(answers, [&](const ProgramSetup::Answer& answer) {
    // What was guessed in vain makes no level of its own.
    return answer.is_of_the_same_level || (!setup.sit && answer.is_a_guess) ||
           (rank_of(setup) > 0 && !answer.is_of_its_own_level);
  });
  return answers;
}

std::vector<Level> levels_of(std::vector<Toured>& all) {
  const std::set seating = seating_questions(all);
  std::vector<std::vector<std::string>> names;
  std::vector<Level> levels;
  for (Toured& toured : all) {
    std::vector name{std::to_string(rank_of(*toured.setup))};
    for (const ProgramSetup::Answer& answer : telling_answers(*toured.setup)) {
      if (!seating.contains(answer.words.question)) name.push_back(answer.words.typed);
    }
    const auto place = std::ranges::find(names, name) - names.begin();
    if (place == std::ssize(names)) names.push_back(name);
    levels.resize(names.size());
    levels[place].push_back(&toured);
  }
  return levels;
}

// Nothing if a part of it was not checked, and the rest is sound.
std::optional<Verdict> verdict_of(const Level& level) {
  Verdict worst = Verdict::unbeatable;
  bool is_whole = true;
  for (const Toured* toured : level) {
    is_whole = is_whole && !toured->check.reason;
    for (const SideCheck& side : toured->check.sides) worst = std::min(worst, side.verdict);
  }
  return is_whole || worst <= Verdict::beatable ? std::optional(worst) : std::nullopt;
}

// Among those that lose, the label decides, and then how well they hold out.
auto strength_of(const Level& level) {
  const std::optional verdict = verdict_of(level);
  const int rank = rank_of(*level.front()->setup);
  std::uint64_t slips = 0;
  std::uint64_t positions = 1;
  bool was_played = false;
  for (const Toured* toured : level) {
    was_played = was_played || toured->setup->sit;
    for (const SideCheck& side : toured->check.sides) {
      for (const auto& [slip, found] : side.slips)
        slips += slip == Slip::loses ? found.positions : 0;
      positions += side.sample.value_or(Sample{}).positions;
    }
  }
  const int soundness =
      verdict > Verdict::beatable ? static_cast<int>(verdict.value_or(Verdict{})) : 0;
  // One that plays but could not be judged may be the best, or another seat at the best.
  return std::tuple(!verdict && was_played, soundness, rank, verdict.has_value(), positions > 1,
                    -static_cast<double>(slips) / static_cast<double>(positions));
}

std::vector<SideCheck> worst_sides(const Level& level) {
  std::vector<SideCheck> worst;
  for (const Mark mark : {Mark::x, Mark::o}) {
    const SideCheck* found = nullptr;
    for (const Toured* toured : level) {
      for (const SideCheck& side : toured->check.sides) {
        if (side.side == mark && (found == nullptr || side.verdict < found->verdict)) found = &side;
      }
    }
    if (found != nullptr) worst.push_back(*found);
  }
  return worst;
}

std::vector<std::string> guesses_of_strength(const Level& strongest,
                                             const std::vector<Level>& levels) {
  std::vector<std::string> guesses;
  const std::optional verdict = verdict_of(strongest);
  const auto is_unchecked = [](const Level& level) { return !verdict_of(level); };
  if (const auto unchecked = std::ranges::find_if(levels, is_unchecked);
      unchecked != levels.end()) {
    guesses.push_back(fmt::format("the setup '{}', which was not checked, does not count",
                                  setup_in_words(unchecked->front()->check)));
  }
  const auto differs = [&](const Level& level) {
    return !is_unchecked(level) && verdict_of(level) != verdict;
  };
  if (verdict <= Verdict::beatable && rank_of(*strongest.front()->setup) == 0 &&
      std::ranges::any_of(levels, differs)) {
    guesses.push_back(fmt::format("the setup '{}', which holds out best, is its strongest",
                                  setup_in_words(strongest.front()->check)));
  }
  return guesses;
}

void visit(Toured& toured, const TourPlan& plan) {
  if (const std::optional<SideCheck>& known = toured.setup->known_fault)
    toured.check.sides = {*known};
  if (!toured.setup->sit || toured.setup->known_fault) return;
  const auto walk = [&] { return tour(toured.setup->sit, plan); };
  Result<Tour> found = attempt(walk);
  // Another page of a class may have brought the browser down.
  if (!found && found.error().remedy == Error::Remedy::browser) found = attempt(walk);
  if (!found && found.error().cause != Error::Cause::input) throw Failure(found.error());
  if (!found) {
    toured.check.reason = found.error();
    return;
  }
  toured.check.sides = std::move(found->sides);
  toured.our_marks = std::move(found->our_marks);
}

// Whether its level is known to lose already, whatever it does itself.
bool has_a_defeated_twin(const Toured& toured, const std::vector<Toured>& all) {
  const ProgramSetup& setup = *toured.setup;
  return std::ranges::any_of(all, [&](const Toured& other) {
    if (std::ranges::none_of(other.check.sides,
                             [](const SideCheck& side) { return side.exhibit.has_value(); }))
      return false;
    const auto is_like = [&](const ProgramSetup::Answer& a, const ProgramSetup::Answer& b) {
      return a.words.typed == b.words.typed || a.is_of_seating ||
             (setup.answers.size() == 1 && !a.is_of_its_own_level &&
              setup.moved_first != other.setup->moved_first);
    };
    return rank_of(setup) == rank_of(*other.setup) &&
           std::ranges::equal(telling_answers(setup), telling_answers(*other.setup), is_like);
  });
}

bool is_long_shot(const Level& level) { return level.front()->setup->is_a_long_shot; }

bool has_a_sound_level(std::vector<Toured>& all, const WholeProgram& program) {
  return std::ranges::any_of(levels_of(all), [&](const Level& level) {
    return !is_long_shot(level) && !is_outranked(*level.front()->setup, program.setups) &&
           verdict_of(level) > Verdict::beatable;
  });
}

// It must hold wherever another level loses, and not just by having had more luck.
bool is_a_find(const Level& level, const std::vector<Toured>& all) {
  constexpr std::uint64_t many_losses = 10;
  if (verdict_of(level) <= Verdict::beatable) return false;
  const std::vector own = worst_sides(level);
  return std::ranges::all_of(all, [&](const Toured& other) {
    return other.setup->is_a_long_shot ||
           std::ranges::all_of(other.check.sides, [&](const SideCheck& side) {
             const auto held = std::ranges::find(own, side.side, &SideCheck::side);
             return side.verdict > Verdict::beatable ||
                    (held != own.end() &&
                     (held->deterministic || side.deterministic || side.losses >= many_losses));
           });
  });
}

void drop_vain_long_shots(std::vector<Toured>& all) {
  std::set<const ProgramSetup*> vain;
  for (const Level& level : levels_of(all)) {
    if (!is_long_shot(level) || is_a_find(level, all)) continue;
    for (const Toured* toured : level) vain.insert(toured->setup);
  }
  std::erase_if(all, [&](const Toured& toured) { return vain.contains(toured.setup); });
}

std::vector<Toured> tour_all(const WholeProgram& program, const TourPlan& plan) {
  std::vector<Toured> all;
  for (const ProgramSetup& setup : program.setups) {
    Toured& toured = all.emplace_back(&setup, SetupCheck{.answers = {}, .reason = setup.reason});
    for (const ProgramSetup::Answer& answer : setup.answers)
      toured.check.answers.push_back(answer.words);
  }
  const auto is_weak = [&](const ProgramSetup& setup) {
    return is_outranked(setup, program.setups);
  };
  const auto contenders = std::ranges::count_if(program.setups, [&](const ProgramSetup& setup) {
    return !is_weak(setup) && !setup.is_a_long_shot;
  });
  const Seconds in_all = program.is_quick ? time_for_the_quick : time_for_the_defeated;
  const Seconds each = plan.samples ? in_all / std::max<long>(contenders, 1) : Seconds(0);
  // The strongest go first, in case the budget runs out, and of those the likeliest to lose.
  std::vector<std::tuple<bool, bool, bool, Toured*>> order;
  order.reserve(all.size());
  for (Toured& toured : all) {
    order.emplace_back(toured.setup->is_a_long_shot, is_weak(*toured.setup),
                       toured.setup->moved_first, &toured);
  }
  std::ranges::sort(order);
  for (const auto& [is_a_long_shot, weak, moved_first, toured] : order) {
    if (is_a_long_shot && (weak || has_a_sound_level(all, program))) break;
    TourPlan own = plan;
    own.time_if_defeated = weak || is_a_long_shot ? Seconds(0) : each;
    own.samples = plan.samples && !weak && !has_a_defeated_twin(*toured, all);
    if (plan.samples || !weak) visit(*toured, own);
  }
  std::erase_if(
      all, [](const Toured& toured) { return toured.check.sides.empty() && !toured.check.reason; });
  drop_vain_long_shots(all);
  return all;
}

ProgramCheck check_of_broken(const Fault& fault, std::optional<Mark> wanted) {
  ProgramCheck result;
  for (const Mark side : {Mark::x, Mark::o}) {
    if (wanted.value_or(side) != side) continue;
    result.sides.push_back({.side = side,
                            .verdict = Verdict::faulty,
                            .complete = false,
                            .faults = 1,
                            .first_fault = std::pair(fault, Game())});
  }
  return result;
}

}  // namespace

int rank_of(const ProgramSetup& setup) {
  int rank = 0;
  for (const ProgramSetup::Answer& answer : setup.answers) rank = std::max(rank, answer.rank);
  return rank;
}

bool is_outranked(const ProgramSetup& setup, const std::vector<ProgramSetup>& all) {
  return rank_of(setup) > 0 && std::ranges::any_of(all, [&](const ProgramSetup& rival) {
           return rank_of(rival) > rank_of(setup);
         });
}

ProgramCheck check_program(const WholeProgram& program, TourPlan plan) {
  if (program.broken) return check_of_broken(*program.broken, plan.side);
  plan.allowance = program.allowance;
  std::vector all = tour_all(program, plan);
  std::vector levels = levels_of(all);
  std::erase_if(levels, [&](const Level& level) {
    return is_outranked(*level.front()->setup, program.setups);
  });
  ProgramCheck result;
  if (levels.empty()) {
    result.reason = {fmt::format("it never moves {}", plan.side == Mark::x ? "first" : "second")};
    return result;
  }
  const Level& strongest =
      *std::ranges::max_element(levels.rbegin(), levels.rend(), {}, strength_of);
  const std::optional verdict = verdict_of(strongest);
  if (verdict) result.sides = worst_sides(strongest);
  for (Toured* toured : strongest) {
    toured->check.is_strongest = true;
    if (!verdict && !result.reason) result.reason = toured->check.reason;
  }
  if (verdict) result.assumptions = guesses_of_strength(strongest, levels);
  for (Toured& toured : all) result.setups.push_back(std::move(toured.check));
  return result;
}

}  // namespace noughts
