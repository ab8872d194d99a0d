#include "noughts/diagnosis/rules.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <atomic>

#include "noughts/analysis/summary.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/sorting.hpp"
#include "noughts/bots/program/setup_order.hpp"
#include "noughts/diagnosis/ending_rules.hpp"
#include "noughts/diagnosis/later_games.hpp"
#include "noughts/diagnosis/two_player_games.hpp"
#include "noughts/diagnosis/wrong_inputs.hpp"
#include "noughts/os/threads.hpp"

namespace noughts::diagnosis {
namespace {

constexpr std::size_t most_two_player_setups = 4;

// A setup whose games have been played.
struct PlayedSetup {
  const ProgramSetup* setup = nullptr;
  const GameLog* log = nullptr;
  bool has_computer = false;
  /// Whether to check the rules that need runs of their own. Setups share the code for those, so
  /// one setup of each mode is enough.
  bool is_tried_further = false;
  std::optional<Mark> unbeaten_side = {};
};

bool is_guessed(const ProgramSetup& setup) {
  return std::ranges::any_of(setup.answers, &MenuAnswer::is_a_guess);
}

// The walk of the setup whose answers are the first `length` of these.
const SetupCheck* walk_of(const ProgramSetup& setup, std::size_t length,
                          const std::vector<SetupCheck>& walked) {
  const auto found = std::ranges::find_if(walked, [&](const SetupCheck& each) {
    return std::ranges::equal(each.answers, std::span(setup.answers).first(length), {},
                              &SetupCheck::Answer::typed,
                              [](const MenuAnswer& answer) { return answer.words.typed; });
  });
  return found == walked.end() ? nullptr : &*found;
}

// A later game that differs from the first is a setup of its own, all of whose games were played.
// This compares its verdict with that of the first game.
std::optional<RuleCheck> check_later_setup(const ProgramSetup& setup,
                                           const std::vector<SetupCheck>& walked) {
  const SetupCheck* later = walk_of(setup, setup.answers.size(), walked);
  const SetupCheck* first = walk_of(setup, setup.answers_of_first_game.value_or(0), walked);
  if (later == nullptr || first == nullptr) return std::nullopt;
  for (const SideCheck& side : later->sides) {
    const auto before = std::ranges::find(first->sides, side.side, &SideCheck::side);
    if (!side.exhibit || before == first->sides.end() || before->verdict != Verdict::unbeatable)
      continue;
    const Breach breach{side.first_fault ? "The computer fails in a later game"
                                         : "The computer plays a later game worse than the first",
                        side.first_fault ? "it " + side.first_fault->first.message
                                         : "you win, which no first game allows",
                        "", "", *side.exhibit};
    return check_of(Rule::new_game, breach, {}, {});
  }
  return std::nullopt;
}

// Sound games to play again with changes: the longest, which are draws if there are any, another of
// the same length that ends on another cell, a win for the second player, and the shortest.
std::vector<const PlayedGame*> scripts_of(const EndJudge& judge) {
  std::vector games = judge.sound_games();
  std::erase_if(games,
                [](const PlayedGame* game) { return game->turn.kind != Turn::Kind::normal; });
  if (games.empty()) {
    std::ranges::copy_if(
        judge.log().ended_games(), std::back_inserter(games),
        [](const PlayedGame* game) { return game->turn.kind != Turn::Kind::faulty; });
  }
  if (games.empty()) return {};
  const PlayedGame* shortest = games.front();
  sort_by(games, [](const PlayedGame* game) {
    return std::pair(game->status() != Status::draw, -game->position.plies());
  });
  std::vector scripts{games.front()};
  const auto add_first = [&](const auto& test) {
    if (const auto found = std::ranges::find_if(games, test); found != games.end())
      scripts.push_back(*found);
  };
  add_first([&](const PlayedGame* game) {
    return game->last_move != scripts[0]->last_move &&
           (!game->computer || game->replay.moves[0].cell != scripts[0]->replay.moves[0].cell);
  });
  if (!shortest->computer)
    add_first([](const PlayedGame* game) { return game->status() == Status::o_won; });
  scripts.push_back(shortest);
  return scripts;
}

std::optional<RuleCheck> check_rule(Rule rule, const PlayedSetup& played, const EndJudge& judge,
                                    GameRun& run) {
  if (rule <= Rule::result) return check_ending_rule(rule, judge, run);
  if (rule == Rule::bad_input && run.interaction() != nullptr &&
      run.interaction()->medium() == Medium::graphics)
    return std::nullopt;
  if (run.interaction() == nullptr)
    return not_checked(rule, "it does not draw its board after each move");
  std::vector scripts = scripts_of(judge);
  if (scripts.empty()) return not_checked(rule, "no game came to its end");
  if (rule == Rule::new_game) {
    if (judge.sound_games().empty() && run.interaction()->medium() == Medium::text)
      return std::nullopt;
    return check_later_games(scripts, played.unbeaten_side, judge, run);
  }
  // Each game against the computer costs its thinking time.
  if (played.has_computer) scripts.resize(1);
  return rule == Rule::taken_cell ? check_taken_cells(scripts, judge, run)
                                  : check_bad_inputs(scripts, judge, run);
}

// Trouble with the program, or the end of the budget, leaves a rule unchecked. The verdict stands.
std::optional<RuleCheck> unless_trouble(Rule rule, const Result<std::optional<RuleCheck>>& check) {
  if (!check && check.error().cause == Error::Cause::input)
    return not_checked(rule, check.error().message);
  return require(check);
}

// Checks the rules of one setup, on threads that each have a run and a judge of their own.
std::vector<RuleCheck> check_setup(const PlayedSetup& played, const TimeBudget& budget,
                                   unsigned threads) {
  std::vector<std::string> answers;
  for (const MenuAnswer& answer : played.setup->answers) answers.push_back(answer.words.typed);
  std::vector<std::optional<RuleCheck>> checks(all_rules.size());
  // The rules that need runs of their own are the slowest, and so are started first.
  std::atomic<int> next = static_cast<int>(played.is_tried_further ? Rule::new_game : Rule::result);
  run_on_threads(played.is_tried_further ? threads : 1, [&](unsigned) {
    GameRun run(played.setup->make_driver(budget), played.has_computer);
    const EndJudge judge(*played.log, answers,
                         run.interaction() != nullptr ? run.interaction()->medium() : Medium::text);
    for (int index = next--; index >= 0; index = next--) {
      const Rule rule = all_rules[index];
      checks[index] =
          unless_trouble(rule, attempt([&] { return check_rule(rule, played, judge, run); }));
    }
  });
  std::vector<RuleCheck> found;
  for (const std::optional<RuleCheck>& check : checks) {
    if (check) found.push_back(*check);
  }
  return found;
}

// The checks of each rule in all the setups.
class RuleResults {
 public:
  void add(const RuleCheck& check, bool has_computer) {
    const auto steps_of = [](const RuleCheck& each) {
      const SideCheck::Exhibit exhibit = each.exhibit.value_or(SideCheck::Exhibit{});
      return std::tuple(each.state, exhibit.is_by_chance,
                        exhibit.keys.size() + exhibit.clicks.value_or(Moves{}).size());
    };
    const auto [known, is_new] = by_mode_.try_emplace({check.rule, has_computer}, check);
    if (steps_of(check) < steps_of(known->second)) known->second = check;
  }

  [[nodiscard]] std::optional<RuleCheck> of(Rule rule) const {
    const auto for_two = by_mode_.find({rule, false});
    const auto against = by_mode_.find({rule, true});
    if (for_two == by_mode_.end() || against == by_mode_.end()) {
      const auto only_one = for_two != by_mode_.end() ? for_two : against;
      return only_one != by_mode_.end() ? std::optional(only_one->second) : std::nullopt;
    }
    RuleCheck check = std::min(for_two->second, against->second,
                               [](const auto& a, const auto& b) { return a.state < b.state; });
    if (check.state != RuleCheck::State::kept) return check;
    check.words = check.words == against->second.words
                      ? check.words + ", in both modes"
                      : fmt::format("with two players, {}; against the computer, {}", check.words,
                                    against->second.words);
    return check;
  }

 private:
  /// By rule, and by whether there is a computer player: the worst, and of those the first.
  std::map<std::pair<Rule, bool>, RuleCheck> by_mode_;
};

}  // namespace

TurnObserver RuleChecker::observer() {
  return [this](std::size_t setup, const Replay& replay, Position before, const Turn& turn,
                const Driver& driver) { logs_[setup].add(replay, before, turn, driver); };
}

std::vector<RuleCheck> RuleChecker::check(const std::vector<SetupCheck>& walked) const {
  RuleResults results;
  const auto check_all = [&](const PlayedSetup& played) {
    for (const RuleCheck& check : check_setup(played, program_.budget, threads_))
      results.add(check, played.has_computer);
  };
  // An answer that the program did not offer may be one that it does not work with. Such a setup is
  // used only if there is no other, and then only the first.
  const auto is_usable = [](const ProgramSetup& setup, const std::vector<ProgramSetup>& all) {
    return !is_guessed(setup) || std::ranges::none_of(all, [&](const ProgramSetup& other) {
      return other.make_driver && (&other < &setup || !is_guessed(other));
    });
  };
  std::size_t two_player_setups = 0;
  for (const ProgramSetup& setup : program_.two_player_setups) {
    if (!is_usable(setup, program_.two_player_setups) ||
        two_player_setups == most_two_player_setups)
      continue;
    const bool is_first = two_player_setups++ == 0;
    const Result<GameLog> log = attempt([&] {
      return play_two_player_games(
          setup.make_driver,
          {seed_, threads_, is_first && !program_.has_a_computer(), program_.budget});
    });
    if (log) check_all({&setup, &*log, false, is_first});
    for (const Rule rule : {Rule::wins, Rule::draws, Rule::result, Rule::taken_cell}) {
      if (!log) results.add(*unless_trouble(rule, tl::unexpected(log.error())), false);
    }
  }

  std::vector<PlayedSetup> against_the_computer;
  for (const ProgramSetup& setup : program_.setups) {
    const SetupCheck* walk = walk_of(setup, setup.answers.size(), walked);
    const GameLog& log = logs_[&setup - program_.setups.data()];
    if (setup.answers_of_first_game) {
      if (const std::optional check = check_later_setup(setup, walked)) results.add(*check, true);
    } else if (walk != nullptr && !log.ended_games().empty() && is_usable(setup, program_.setups)) {
      PlayedSetup& played = against_the_computer.emplace_back(&setup, &log, true);
      for (const SideCheck& side : walk->sides) {
        if (side.verdict == Verdict::unbeatable) played.unbeaten_side = side.side;
      }
    }
  }
  sort_by(against_the_computer, [&](const PlayedSetup& played) {
    return std::pair(is_outranked(*played.setup, program_.setups), played.setup->moved_first);
  });
  if (!against_the_computer.empty()) against_the_computer.front().is_tried_further = true;
  for (const PlayedSetup& played : against_the_computer) check_all(played);

  std::vector<RuleCheck> checks;
  if (program_.broken) return checks;
  for (const Rule rule : all_rules) {
    const char* reason = rule == Rule::result ? "it announces no result in words"
                                              : "no game that bears on it came to its end";
    if (const std::optional check = results.of(rule)) {
      checks.push_back(*check);
    } else if (rule <= Rule::taken_cell) {
      checks.push_back(not_checked(rule, reason));
    }
  }
  return checks;
}

}  // namespace noughts::diagnosis
