#include "noughts/bots/program/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <tuple>

#include "noughts/analysis/summary.hpp"
#include "noughts/base/sorting.hpp"
#include "noughts/bots/program/setup_order.hpp"

namespace noughts {
namespace {

// A setup that has lost is played on for a while, since a fault would be worse. This time is shared
// by the setups of the strongest level, and as much again by the weaker ones.
constexpr Seconds time_for_the_defeated{3};
// Seldom used up, so that their reports are the same on a busy machine.
constexpr Seconds time_for_the_quick{20};

struct Toured {
  ProgramSetup setup;
  SetupCheck check;

  /// The worse side's. Nothing if it was not checked.
  [[nodiscard]] std::optional<Verdict> verdict() const {
    if (check.sides.empty()) return std::nullopt;
    return std::ranges::min_element(check.sides, {}, &SideCheck::verdict)->verdict;
  }
  [[nodiscard]] bool is_sound() const { return verdict() > Verdict::beatable; }
  [[nodiscard]] bool is_defeated() const { return verdict() && !is_sound(); }
  [[nodiscard]] bool has_replied() const {
    return std::ranges::any_of(check.sides, [](const SideCheck& side) {
      return side.sample.value_or(Sample{}).answers > 0;
    });
  }
  [[nodiscard]] std::string name() const { return setup_in_words(check); }
};

void visit(Toured& toured, const WalkPlan& plan) {
  if (const std::optional<SideCheck>& known = toured.setup.known_fault)
    toured.check.sides = {*known};
  if (!toured.setup.make_driver || toured.setup.known_fault) return;
  const auto walk = [&] { return walk_program(toured.setup.make_driver, plan); };
  Result<ProgramWalk> found = attempt(walk);
  // Another page of a class may have brought the browser down.
  if (!found && found.error().remedy == Error::Remedy::browser) found = attempt(walk);
  if (!found && found.error().cause != Error::Cause::input) throw Failure(found.error());
  if (!found) {
    toured.check.reason = found.error();
    return;
  }
  toured.check.sides = std::move(found->sides);
}

bool has_a_guess(const ProgramSetup& setup) {
  return std::ranges::any_of(setup.answers, &ProgramSetup::Answer::is_a_guess);
}

// Leaves out the setups that never play the side that is wanted.
std::vector<Toured> tour_all(const WholeProgram& program, const WalkPlan& plan) {
  std::vector<Toured> all;
  for (const ProgramSetup& setup : program.setups) {
    Toured& toured = all.emplace_back(setup, SetupCheck{.answers = {}, .reason = setup.reason});
    toured.check.is_strongest = !is_outranked(setup, program.setups);
    for (const ProgramSetup::Answer& answer : setup.answers)
      toured.check.answers.push_back(answer.words);
  }
  // The strongest go first, in case the budget runs out, and of those the likeliest to lose.
  std::vector<Toured*> order;
  order.reserve(all.size());
  for (Toured& toured : all) order.push_back(&toured);
  sort_by(order, [](const Toured* toured) {
    return std::tuple(!toured->check.is_strongest, has_a_guess(toured->setup),
                      toured->setup.moved_first);
  });
  const Seconds in_all = program.is_quick ? time_for_the_quick : time_for_the_defeated;
  bool has_lost = false;
  for (Toured* toured : order) {
    const bool is_strongest = toured->check.is_strongest;
    const auto sharers = std::ranges::count(
        all, is_strongest, [](const Toured& each) { return each.check.is_strongest; });
    WalkPlan own = plan;
    own.time_if_defeated = plan.samples ? in_all / sharers : Seconds(0);
    own.samples = plan.samples && is_strongest && !has_lost;
    if (plan.samples || is_strongest) visit(*toured, own);
    has_lost = has_lost || (toured->is_defeated() && toured->has_replied());
  }
  std::erase_if(all, [](const Toured& each) { return !each.verdict() && !each.check.reason; });
  return all;
}

// An answer that got a game in any setup, as a player's name does, is no longer a guess.
void confirm_guesses(std::vector<Toured>& all) {
  std::set<std::pair<std::string, std::string>> accepted;
  for (const Toured& toured : all) {
    for (const ProgramSetup::Answer& answer : toured.setup.answers) {
      if (toured.has_replied()) accepted.emplace(answer.words.question, answer.words.typed);
    }
  }
  for (Toured& toured : all) {
    for (ProgramSetup::Answer& answer : toured.setup.answers) {
      if (accepted.contains({answer.words.question, answer.words.typed})) answer.is_a_guess = false;
    }
  }
}

// A program is not to blame for choking on an answer that it never offered, if others get a game.
void drop_vain_guesses(std::vector<Toured>& all, std::vector<std::string>& assumptions) {
  if (std::ranges::none_of(all, &Toured::has_replied)) return;
  std::erase_if(all, [&](const Toured& toured) {
    if (!has_a_guess(toured.setup) || !toured.verdict()) return false;
    assumptions.push_back(fmt::format(
        "the setup '{}', which it does not offer and which fails at once, does not count",
        toured.name()));
    return true;
  });
}

// Where only play can show which end of a scale is the one called easy, it is the one that loses.
void settle_directions(std::vector<Toured>& all) {
  std::map<std::string, std::set<int>> losing_ends;
  for (const Toured& toured : all) {
    for (const ProgramSetup::Answer& answer : toured.setup.answers) {
      if (answer.rank.may_be_reversed && toured.is_defeated())
        losing_ends[answer.rank.scale].insert(answer.rank.value);
    }
  }
  for (Toured& toured : all) {
    for (ProgramSetup::Answer& answer : toured.setup.answers) {
      Rank& rank = answer.rank;
      const std::set<int>& ends = losing_ends[rank.scale];
      if (ends.size() == 1) rank = {ends.contains(rank.value) ? 1 : 2, rank.scale, true};
    }
  }
}

// A level that was guessed outranks nothing unless it was played. Any other level does, even one
// that was not checked, or that never plays the side that is wanted.
void mark_the_strongest(std::vector<Toured>& all, const WholeProgram& program) {
  std::vector rivals = program.setups;
  std::erase_if(rivals, [](const ProgramSetup& setup) {
    return std::ranges::any_of(setup.answers, [](const ProgramSetup::Answer& answer) {
      return answer.is_a_guess && answer.rank.value > 0;
    });
  });
  for (const Toured& toured : all) {
    if (toured.verdict()) rivals.push_back(toured.setup);
  }
  for (Toured& toured : all) toured.check.is_strongest = !is_outranked(toured.setup, rivals);
}

// Whether a setup that was not checked is a game against the computer, and so could be the worst.
// Any other way through the menus may be a game for two players, or a page of help.
bool could_decide(const Toured& unchecked, const std::vector<Toured>& all) {
  ProgramSetup offered = unchecked.setup;
  std::erase_if(offered.answers, std::mem_fn(&ProgramSetup::Answer::is_a_guess));
  const bool has_a_checked_twin = std::ranges::any_of(all, [&](const Toured& other) {
    return other.verdict() && choose_alike(offered, other.setup);
  });
  // A guess that the game does not need may only have changed how the board looks.
  if (offered.make_driver) return !has_a_guess(unchecked.setup) || !has_a_checked_twin;
  // Its twin then differs in the marks, or in who starts.
  return has_a_checked_twin ||
         std::ranges::any_of(offered.answers, &ProgramSetup::Answer::chooses_the_opponent);
}

void take_the_worst(const std::vector<Toured>& all, ProgramCheck& result) {
  for (const Mark mark : {Mark::x, Mark::o}) {
    std::optional<std::pair<Verdict, bool>> worst;
    for (const Toured& toured : all) {
      const auto side = std::ranges::find(toured.check.sides, mark, &SideCheck::side);
      if (side == toured.check.sides.end()) continue;
      const std::pair standing(side->verdict, !toured.check.is_strongest);
      const bool counts = toured.check.is_strongest || side->verdict == Verdict::faulty;
      if (!counts || (worst && standing >= *worst)) continue;
      if (!worst) result.sides.emplace_back();
      worst = standing;
      result.sides.back() = *side;
      result.seating[mark] = toured.setup.make_driver;
    }
  }
}

// Why there is no verdict, if there is none. A loss or a fault stands, whatever was not checked.
std::optional<Error> reason_of(const std::vector<Toured>& all, const std::vector<SideCheck>& sides,
                               std::optional<Mark> wanted) {
  const auto is_lost = [](const SideCheck& side) { return side.verdict <= Verdict::beatable; };
  if (std::ranges::any_of(sides, is_lost)) return std::nullopt;
  std::optional<Error> reason;
  for (const Toured& toured : all) {
    if (!toured.check.reason || !toured.check.is_strongest) continue;
    if (could_decide(toured, all)) return toured.check.reason;
    reason = toured.check.reason;
  }
  if (!sides.empty()) return std::nullopt;
  return reason.value_or(
      Error{fmt::format("it never moves {}", wanted == Mark::x ? "first" : "second")});
}

// What was taken for granted where another reading of the menus would give another verdict.
std::string doubt_between(const Toured& one, const Toured& strongest) {
  if (!one.verdict() || one.is_sound() == strongest.is_sound()) return "";
  if (!one.check.is_strongest) {
    if (ranking_below(one.setup, strongest.setup) != Ranking::assumed) return "";
    return fmt::format("'{}' is a weaker level than '{}', though no words plainly say so",
                       one.name(), strongest.name());
  }
  const bool shares_a_side = std::ranges::any_of(one.check.sides, [&](const SideCheck& side) {
    return std::ranges::count(strongest.check.sides, side.side, &SideCheck::side) > 0;
  });
  if (strongest.is_sound() || !shares_a_side || choose_alike(one.setup, strongest.setup)) return "";
  return fmt::format(
      "the setup '{}' is not meant to be weaker than '{}', which did not lose, since the program "
      "does not rank them",
      strongest.name(), one.name());
}

void add_assumptions(const std::vector<Toured>& all, std::vector<std::string>& assumptions) {
  const auto unchecked = std::ranges::find(all, std::optional<Verdict>(), &Toured::verdict);
  if (unchecked != all.end()) {
    assumptions.push_back(
        fmt::format("the setup '{}', which was not checked, {}", unchecked->name(),
                    unchecked->check.is_strongest ? "does not count" : "has no fault"));
  }
  const Toured* worst = nullptr;
  for (const Toured& toured : all) {
    if (toured.check.is_strongest && toured.verdict() &&
        (worst == nullptr || toured.verdict() < worst->verdict()))
      worst = &toured;
  }
  if (worst == nullptr || worst->verdict() == Verdict::faulty) return;
  for (const Toured& other : all) {
    if (const std::string doubt = doubt_between(other, *worst); !doubt.empty()) {
      assumptions.push_back(doubt);
      return;
    }
  }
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

ProgramCheck check_program(const WholeProgram& program, WalkPlan plan) {
  if (program.broken) return check_of_broken(*program.broken, plan.side);
  plan.budget = program.budget;
  std::vector all = tour_all(program, plan);
  ProgramCheck result;
  confirm_guesses(all);
  drop_vain_guesses(all, result.assumptions);
  settle_directions(all);
  mark_the_strongest(all, program);
  take_the_worst(all, result);
  result.reason = reason_of(all, result.sides, plan.side);
  if (result.reason) result.sides.clear();
  if (!result.reason) add_assumptions(all, result.assumptions);
  for (Toured& toured : all) result.setups.push_back(std::move(toured.check));
  return result;
}

}  // namespace noughts
