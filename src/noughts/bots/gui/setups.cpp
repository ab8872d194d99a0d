#include "noughts/bots/gui/setups.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "noughts/base/sorting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/bots/gui/explorer.hpp"
#include "noughts/bots/gui/gui_driver.hpp"

namespace noughts::gui {
namespace {

using End = Exploration::End;
using Kind = Trial::Kind;

// Each cell is clicked first in two of them.
constexpr int games_to_compare = 18;

bool is_a_long_shot(const End& end) {
  return std::ranges::any_of(end.way.moves, &Way::Move::is_a_long_shot);
}

bool may_set_the_level(const Way::Move& move) {
  return move.choice.purpose == Purpose::level || move.choice.purpose == Purpose::unknown;
}

// The labels of the levels and algorithms that it plainly chooses.
Texts opponent_of(const End& end) {
  Texts labels;
  for (const Way::Move& move : end.way.moves) {
    if (move.choice.chooses_the_opponent()) labels.push_back(move.choice.control.label);
  }
  return labels;
}

Texts level_of(const End& end, bool with_long_shots) {
  Texts labels;
  for (const Way::Move& move : end.way.moves) {
    if (move.is_a_long_shot ? with_long_shots && !move.choice.is_of_seating()
                            : may_set_the_level(move))
      labels.push_back(move.choice.control.label);
  }
  return labels;
}

bool sit_alike(const End& one, const End& another) {
  const std::optional<Calibration>& a = one.trial.lesson;
  const std::optional<Calibration>& b = another.trial.lesson;
  return a && b && a->moved_first == b->moved_first && a->our_mark == b->our_mark;
}

// Whether a game needs a step that this way has left out, such as Start or a choice of level. What
// a click on the board does before that is no part of the game. A switch may be left alone.
bool stops_short_of(const End& end, const End& game) {
  const auto is_in = [](const Way& way, const Way::Move& move) {
    return std::ranges::any_of(
        way.moves, [&](const Way::Move& own) { return own.choice.key() == move.choice.key(); });
  };
  const auto is_missing = [&](const Way::Move& move) {
    const Choice& choice = move.choice;
    const bool is_a_switch =
        choice.control.kind == Control::Kind::toggle ||
        (choice.purpose == Purpose::level && choice.grade == 0 && !choice.is_an_algorithm);
    return !is_a_switch && !is_in(end.way, move);
  };
  return std::ranges::all_of(end.way.moves,
                             [&](const Way::Move& move) { return is_in(game.way, move); }) &&
         std::ranges::any_of(game.way.moves, is_missing);
}

// A page that lacks its styles from the network often sets them up in vain.
bool may_have_stopped_it(const std::string& error) { return !has(error, "tailwind"); }

// One for each level and seat. A long shot that finds a new seat is no longer one.
std::vector<End> distinct_games(std::vector<End> ends) {
  std::erase_if(ends, [](const End& end) { return end.trial.kind != Kind::game; });
  std::set<int> grades;
  for (const End& end : ends) grades.insert(end.way.grade());
  grades.erase(0);
  // The level that it starts at is one of those that it names.
  std::erase_if(ends, [&](const End& end) {
    return grades.size() > 1 && std::ranges::none_of(end.way.moves, [](const Way::Move& move) {
             return move.choice.purpose == Purpose::level;
           });
  });
  // The shortest way, but a level has surely taken effect only after a new start.
  sort_by(ends, [](const End& end) {
    const std::vector<Way::Move>& moves = end.way.moves;
    const bool is_in_doubt = std::ranges::any_of(moves, may_set_the_level) &&
                             moves.back().choice.purpose != Purpose::start;
    return std::tuple(is_a_long_shot(end), is_in_doubt, moves.size());
  });
  std::vector<End> games;
  for (End& end : ends) {
    const auto has_twin = [&](bool with_long_shots) {
      return std::ranges::any_of(games, [&](const End& other) {
        return sit_alike(end, other) &&
               level_of(end, with_long_shots) == level_of(other, with_long_shots);
      });
    };
    if (has_twin(true)) continue;
    const bool has_a_new_seat = !has_twin(false) && !games.empty();
    for (Way::Move& move : end.way.moves) {
      if (move.is_a_long_shot && has_a_new_seat)
        move = {{move.choice.control, Purpose::order}, move.place};
    }
    games.push_back(std::move(end));
  }
  return games;
}

// The moves that we made in a game that stopped at the program's turn.
std::vector<Cell> our_clicks_in(const Game& game) {
  std::vector<Cell> clicks;
  const std::span moves = game.record().moves();
  for (std::size_t ply = game.position().to_move() == Mark::x ? 1 : 0; ply < moves.size(); ply += 2)
    clicks.push_back(moves[ply]);
  return clicks;
}

class Learner {
 public:
  Learner(const AgentMaker& make, const Agent& agent, Exploration found, std::string_view code)
      : make_(make),
        agent_(agent),
        found_(std::move(found)),
        games_(distinct_games(found_.ends)),
        has_a_computer_(has_any(lower_case(code), {"comput", "minimax", "minmax", "cpu", "bot",
                                                   "aimove", "ai_", "aiplayer", "bestmove"})) {}

  [[nodiscard]] WholeProgram program(const TimeBudget& budget) {
    WholeProgram program{.assumptions = found_.assumptions, .budget = budget};
    std::vector<End> ends;
    std::set<std::string> idle_controls;
    for (const End& game : games_) {
      if (is_a_long_shot(game) && changes_nothing(game, budget)) {
        for (const Way::Move& move : game.way.moves) {
          if (move.is_a_long_shot) idle_controls.insert(move.choice.control.label);
        }
        continue;
      }
      ends.push_back(game);
      if (const std::optional second = second_game_of(game, budget)) ends.push_back(*second);
    }
    if (!idle_controls.empty()) {
      program.assumptions.push_back(
          fmt::format("using '{}' never changes its play, as it did not in {} games",
                      fmt::join(idle_controls, "' or '"), games_to_compare));
    }
    for (End end : found_.ends) {
      if (is_dead_of_an_error(end)) end.trial.kind = Kind::failed;
      if (counts_without_a_game(end, ends)) ends.push_back(end);
    }
    if (std::ranges::none_of(ends, [](const End& end) { return end.trial.kind >= Kind::failed; })) {
      program.broken = fault_at_start();
      return program;
    }
    sort_by(ends, [](const End& end) {
      std::vector<std::size_t> places;
      std::ranges::transform(end.way.moves, std::back_inserter(places), &Way::Move::place);
      return places;
    });
    for (const End& end : ends) add_setup(end, program);
    if (!program.has_a_computer()) throw Failure(program.setups.back().reason.value_or(Error{}));
    const auto is_loose = [](const End& end) {
      return end.trial.lesson && end.trial.lesson->board.is_loose;
    };
    if (agent_.lacks_styles() && std::ranges::any_of(ends, is_loose)) {
      program.assumptions.emplace_back(
          "its cells lie row by row, once its styles from the network are there");
    }
    return program;
  }

 private:
  // Whether a control of unknown purpose leaves some games as they are without it. A walk of all
  // games for each such control would multiply the time that a check takes.
  [[nodiscard]] bool changes_nothing(const End& game, const TimeBudget& budget) {
    const auto plain = std::ranges::find_if(games_, [&](const End& other) {
      return !is_a_long_shot(other) && sit_alike(game, other) &&
             level_of(game, false) == level_of(other, false);
    });
    if (plain == games_.end()) return false;
    const auto replies_of = [&](const End& end) {
      return GuiDriver(make_, budget, end.trial.lesson.value_or(Calibration{}))
          .sample_replies(games_to_compare);
    };
    if (!plain_replies_.contains(&*plain)) plain_replies_[&*plain] = replies_of(*plain);
    return replies_of(game) == plain_replies_[&*plain];
  }

  // Where no menu gives a level's other seat, it may take turns to start.
  [[nodiscard]] std::optional<End> second_game_of(End game, const TimeBudget& budget) const {
    const Calibration lesson = game.trial.lesson.value_or(Calibration{});
    const auto makes_it_needless = [&](const End& other) {
      return level_of(other, true) == level_of(game, true) &&
             other.trial.lesson.value_or(lesson).moved_first != lesson.moved_first;
    };
    if (is_a_long_shot(game) || std::ranges::any_of(games_, makes_it_needless)) return std::nullopt;
    // A hang here is left for its tour to find.
    TimeBudget brief = budget;
    brief.move_time = std::min(brief.move_time, Seconds(5));
    GuiDriver table(make_, brief, lesson);
    // By two seeds, or it may be a coin's doing.
    game.trial.lesson = table.second_game(1) ? table.second_game(2) : std::nullopt;
    if (!game.trial.lesson) return std::nullopt;
    const Texts labels = labels_of(*game.trial.lesson);
    for (const std::string& label : std::span(labels).subspan(labels_of(lesson.steps).size()))
      game.way.moves.push_back({{{.label = label}, Purpose::order}});
    return game;
  }

  // An error as it loads is left for `fault_at_start`.
  [[nodiscard]] bool is_dead_of_an_error(const End& end) const {
    const std::string& error = end.trial.fault.message;
    return end.trial.kind == Kind::dead && !error.empty() && may_have_stopped_it(error) &&
           std::ranges::none_of(found_.first_reel.errors,
                                [&](const std::string& first) { return error.ends_with(first); }) &&
           !is_a_long_shot(end) && is_to_blame_at(end);
  }

  // Not if its games have the same error and go on, or the game may be one for two people.
  [[nodiscard]] bool is_to_blame_at(const End& end) const {
    const auto explains_it = [&](const End& game) {
      return stops_short_of(end, game) ||
             std::ranges::any_of(game.trial.errors, [&](const std::string& harmless) {
               return end.trial.fault.message.ends_with(harmless);
             });
    };
    const bool may_lack_a_computer = !has_a_computer_ || is_a_long_shot(end);
    return !(end.trial.may_be_for_two && may_lack_a_computer) &&
           std::ranges::none_of(games_, explains_it);
  }

  [[nodiscard]] bool counts_without_a_game(const End& end, const std::vector<End>& counted) const {
    const Trial& trial = end.trial;
    // A control of unknown purpose may start long work, such as training, or a game of two
    // computers.
    const bool is_a_crash = trial.kind >= Kind::failed && trial.fault.kind == Fault::Kind::crash;
    if (trial.kind == Kind::game || (is_a_long_shot(end) && !is_a_crash)) return false;
    const Texts opponent = opponent_of(end);
    const auto is_its_level = [&](const End& other) {
      const Texts own = opponent_of(other);
      return std::ranges::mismatch(opponent, own).in1 == opponent.end();
    };
    const auto repeats = [&](const End& other) {
      return other.trial.kind == trial.kind && level_of(other, false) == level_of(end, false);
    };
    if (std::ranges::any_of(counted, repeats)) return false;
    const bool is_elsewhere = std::ranges::any_of(end.way.moves, [](const Way::Move& move) {
      return move.choice.purpose == Purpose::other_game;
    });
    if (trial.kind >= Kind::failed) return !is_elsewhere && is_to_blame_at(end);
    if (trial.kind == Kind::unread) return true;
    // A level that it names must not be passed over.
    return !opponent.empty() && std::ranges::none_of(counted, is_its_level) &&
           std::ranges::none_of(found_.ends, [&](const End& other) {
             return is_its_level(other) && other.trial.kind > trial.kind && !is_a_long_shot(other);
           });
  }

  [[nodiscard]] Error why_no_game(Kind kind, const Texts& errors) const {
    if (const std::optional excuse = agent_.excuse(errors)) return *excuse;
    const std::string said = fmt::format("{}", fmt::join(found_.first_reel.words, "\n"));
    Error error{.message = {}, .remedy = Error::Remedy::clicks, .said = said.substr(0, 1000)};
    if (kind == Kind::no_board) {
      error.message = "no board of three by three cells was found in it";
      error.remedy = Error::Remedy::cells;
    } else if (kind == Kind::dead) {
      error.message = "its board took no click";
    } else if (kind == Kind::unread) {
      error.message = "its moves could not be made out";
      error.remedy = Error::Remedy::cells;
    } else {
      error.message = "no computer player answered a click on its board";
    }
    if (!errors.empty()) error.message += ", and it threw " + errors.front();
    return error;
  }

  // Or else why it was not learnt, as a Failure.
  [[nodiscard]] Fault fault_at_start() const {
    Texts errors = found_.first_reel.errors;
    const Trial furthest =
        found_.ends.empty() ? Trial{} : std::ranges::max(found_.ends, {}, [](const End& end) {
                                          return end.trial.kind;
                                        }).trial;
    const bool is_the_cause =
        !errors.empty() && (errors.front().starts_with("SyntaxError") ||
                            (furthest.kind == Kind::dead && may_have_stopped_it(errors.front())));
    if (is_the_cause && !agent_.excuse(errors))
      return at_phase(Fault::Phase::start, {Fault::Kind::crash, "threw " + errors.front()});
    std::ranges::copy(furthest.errors, std::back_inserter(errors));
    throw Failure(why_no_game(furthest.kind, errors));
  }

  void add_setup(const End& end, WholeProgram& program) const {
    WholeProgram::Answers answers;
    for (const Way::Move& move : end.way.moves) {
      const Choice& choice = move.choice;
      const bool may_matter =
          move.is_a_long_shot ? !move.choice.is_of_seating() : may_set_the_level(move);
      answers.push_back(
          {.words = {choice.control.question, choice.control.label},
           .rank = choice.rank,
           .is_a_guess = choice.is_a_guess || (move.is_a_long_shot && end.trial.lesson),
           .keeps_the_level = !may_matter,
           .chooses_the_opponent = choice.chooses_the_opponent()});
    }
    const Trial& trial = end.trial;
    const bool may_be_excused =
        trial.kind >= Kind::failed && trial.fault.kind != Fault::Kind::timeout;
    if (trial.lesson) {
      program.add_game(answers, trial.lesson->moved_first,
                       [make = make_, lesson = *trial.lesson](const TimeBudget& time) {
                         return std::make_unique<GuiDriver>(make, time, lesson);
                       });
    } else if (trial.kind < Kind::failed ||
               (may_be_excused && agent_.excuse({trial.fault.message}))) {
      program.add_unlearnt(
          answers,
          why_no_game(trial.kind, may_be_excused ? Texts{trial.fault.message} : trial.errors));
    } else {
      program.add_faulty(answers, trial.fault, trial.game,
                         {.keys = labels_of(end.way.steps()), .clicks = our_clicks_in(trial.game)});
    }
  }

  const AgentMaker& make_;
  const Agent& agent_;
  Exploration found_;
  std::vector<End> games_;
  bool has_a_computer_;
  std::map<const End*, std::vector<Cell>> plain_replies_;
};

}  // namespace

WholeProgram learn_setups(const AgentMaker& make, std::string_view code, const BotOptions& options,
                          const TimeBudget& budget) {
  GuiSession stage(make, budget);
  Exploration found = explore(stage, read_hints(options.settings), calibration_seed);
  return Learner(make, stage.agent(), std::move(found), code).program(budget);
}

}  // namespace noughts::gui
