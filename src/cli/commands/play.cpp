#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/render/advice.hpp"
#include "cli/render/board.hpp"
#include "cli/render/faults.hpp"
#include "cli/render/words.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/analysis/summary.hpp"
#include "noughts/api/detail/entrants.hpp"
#include "noughts/base/text.hpp"
#include "noughts/match/built_in.hpp"
#include "noughts/match/seat.hpp"
#include "noughts/notation/faults.hpp"
#include "noughts/search/analyser.hpp"

namespace noughts::cli {
namespace {

// A person's games against one player.
class Sitting {
 public:
  Sitting(const Arguments& arguments, const std::stop_token& stop)
      : geometry_(arguments.board()),
        entrant_(
            api::entrant_for(arguments.text_if_given("PLAYER").value_or(strongest_on(geometry_)),
                             geometry_, arguments.bots(), stop)),
        opponent_(entrant_.make_player()),
        name_(printable(entrant_.name)),
        own_(arguments.mark("--as")),
        rng_(api::seed_or_fresh(arguments.seed())),
        analyser_(geometry_, stop),
        stop_(stop),
        input_(stop),
        game_(geometry_) {}

  void run() {
    api::require_side(entrant_, other(own_));
    fmt::print("You are {} against {}. {}\n", styled(own_), name_, help);
    const Result<void> played = attempt([&] { converse(); });
    // Ctrl-C is an ordinary way to leave, even in the midst of a search.
    if (!stop_.stop_requested()) require(played);
    if (game_.over()) score_.add(game_.status(), own_);
    print_score(score_);
  }

 private:
  static constexpr std::string_view help = "Type a cell's number, hint, undo or quit.";

  void converse() {
    carry_on();
    while (const std::optional word = ask()) {
      if (*word == "quit" || *word == "q" || *word == "exit") break;
      if (game_.over() && (*word == "n" || *word == "no")) break;
      obey(*word);
    }
  }

  std::optional<std::string> ask() {
    fmt::print("{} ",
               game_.over() ? "Again? [Y/n/undo]" : fmt::format("Your move, {}:", styled(own_)));
    const std::optional line = input_.next_line();
    // A terminal has echoed the line already. For a pipe, this keeps the dialogue readable.
    if (!line || !is_terminal(stdin)) fmt::print("{:.72}\n", printable(line.value_or("")));
    return line ? std::optional(lower_case(trimmed(*line))) : std::nullopt;
  }

  void obey(const std::string& word) {
    if (word == "undo" || word == "u") {
      undo();
    } else if (game_.over()) {
      word.empty() || word == "y" || word == "yes"
          ? start_again()
          : fmt::print("The game is over. Type y, n or undo.\n");
    } else if (word == "hint" || word == "h") {
      hint();
    } else if (const std::optional cell = parse_number<Cell>(word); !cell) {
      const bool asks = word.empty() || word == "help" || word == "?";
      fmt::print("{}{}\n", asks ? "" : quoted_excerpt(word) + " is not a cell number. ", help);
    } else if (const Result<void> played = game_.play(*cell); !played) {
      fmt::print("Try again: {}.\n", played.error().message);
    } else {
      carry_on();
    }
  }

  // Lets the opponent move if it is due to, and shows where that leaves the game.
  void carry_on() {
    if (!game_.over() && game_.position().to_move() != own_) {
      const Position before = game_.position();
      flush_output();
      const OrFault<Cell> cell = seat_.take_turn(game_, rng_);
      if (stop_.stop_requested()) return;
      if (!cell) {
        complain_of(error_of(entrant_.name, cell.error(), game_));
        print_score(score_ + Score{.wins = 1});
        throw Failure({"your opponent forfeits", Error::Cause::player});
      }
      fmt::print("{} plays {}: {}.\n", name_, *cell, reason_for(before, *cell));
    }
    const std::span moves = game_.record().moves();
    print_drawings({draw_board(geometry_, Setup{game_.position()}.marks(),
                               moves.empty() ? 0 : only(moves.back()))});
    if (game_.over()) announce_result();
  }

  [[nodiscard]] std::string reason_for(Position position, Cell cell) const {
    std::string_view rule;
    for (const WeightedMove& move :
         entrant_.policy ? entrant_.policy->choose(position) : Choice{}) {
      if (move.cell == cell) rule = move.rule;
    }
    return describe_move(geometry_, position, cell, rule);
  }

  void announce_result() {
    const std::string lines = list_lines(geometry_, game_.position().waiter);
    if (game_.status() == Status::draw) {
      fmt::print("{}\n", styled(Style::yellow, "A draw."));
    } else if (game_.status() == won_by(own_)) {
      fmt::print("{}\n", styled(Style::green, fmt::format("You win with {}!", lines)));
    } else {
      fmt::print("{} {}\n", styled(Style::red, "You lose."), losing_move());
    }
    // The game counts only once it can no longer be undone.
    Score with_this_game = score_;
    with_this_game.add(game_.status(), own_);
    print_score(with_this_game);
  }

  // The last move that gave away a game that could still be held.
  [[nodiscard]] std::string losing_move() {
    for (int ply = game_.position().plies() - 2; ply >= 0; ply -= 2) {
      const Position position = game_.rewound_to(ply).position();
      const Cell cell = game_.record().moves()[ply];
      const Result<Appraisal> appraisal = analyser_.appraise(position);
      if (!appraisal)
        return fmt::format("It was lost by move {}; before that is too deep to judge.", ply + 1);
      if (slip_of(*appraisal, cell) == Slip::loses) {
        return fmt::format("Your {} at move {} {}.", cell, ply + 1,
                           describe_slip(geometry_, position, *appraisal, cell));
      }
    }
    return "On this board the game was lost before your first move.";
  }

  void hint() {
    const Result<Appraisal> found = analyser_.appraise(game_.position());
    if (!found) {
      fmt::print("No hint yet: {}.\n", advised(found.error().message, found.error().remedy));
      return;
    }
    const Appraisal& appraisal = *found;
    print_drawings({draw_outcomes(geometry_, Setup{game_.position()}.marks(), appraisal)});
    fmt::print("Best: {} ({}).\n", list_cells(appraisal.best_cells(), "or"),
               outcome_words(appraisal.best()));
  }

  void undo() {
    const int ply = game_.position().plies() - (game_.position().to_move() == own_ ? 2 : 1);
    if (ply < 0) {
      fmt::print("There is no move of yours to undo.\n");
      return;
    }
    game_ = game_.rewound_to(ply);
    carry_on();
  }

  void start_again() {
    score_.add(game_.status(), own_);
    seat_.finish(game_, other(own_));
    game_ = Game(geometry_);
    carry_on();
  }

  static void print_score(const Score& score) {
    fmt::print("Your score: {}.\n", score_words(score));
  }

  Geometry geometry_;
  Entrant entrant_;
  std::unique_ptr<Player> opponent_;
  Seat seat_{*opponent_};
  std::string name_;
  Mark own_;
  Rng rng_;
  Analyser analyser_;
  std::stop_token stop_;
  Input input_;
  Game game_;
  Score score_;
};

ExitCode run_play(const Arguments& arguments, const std::stop_token& stop) {
  Sitting(arguments, stop).run();
  return ExitCode::good;
}

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = "Play in the terminal, with hints and the opponent's reasons",
          .example = "play clever --as O",
          .options = with_bot_options(
              {{"PLAYER", "", "Your opponent [default: perfect, or mcts on large boards]"},
               {"--as", "X|O", "Your mark; X moves first", "X"},
               board_option(),
               seed_option()}),
          .run = run_play};
}

}  // namespace noughts::cli
