#include <fmt/format.h>

#include "cli/command.hpp"
#include "cli/render/board.hpp"
#include "cli/render/commentary.hpp"
#include "cli/render/faults.hpp"
#include "cli/render/words.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/terminal.hpp"
#include "cli/terminal/typed_cell.hpp"
#include "noughts/api/entrants.hpp"
#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/match/seat.hpp"
#include "noughts/notation/faults.hpp"
#include "noughts/players/registry.hpp"

namespace noughts::cli {
namespace {

// Returns nothing if the opponent is a second person.
std::optional<Entrant> opponent_of(const Arguments& arguments, const std::stop_token& stop) {
  const AnyBoard board = arguments.any_board();
  const std::string typed = arguments.text_if_given("PLAYER").value_or(strongest_for(board));
  // A file called `easy`, say, is taken as a program and not as a level.
  const std::string level = place_of_player(typed) ? "" : lower_case(typed);
  if (level == "human") return std::nullopt;
  std::string name = typed;
  if (level == "easy") name = "random";
  if (level == "medium") name = board.plain() != nullptr ? "win,block,random" : "mcts:100";
  if (level == "hard") name = strongest_for(board);
  Entrant entrant = api::entrant_for(name, board, arguments.bots(), stop);
  entrant.name = typed;
  return entrant;
}

// A person's games against one player, or against another person.
class PlaySession {
 public:
  PlaySession(const Arguments& arguments, const std::stop_token& stop)
      : board_(arguments.any_board()),
        base_(static_cast<int>(arguments.number("--base", 0, 1))),
        own_(arguments.mark("--as")),
        rng_(api::seed_or_fresh(arguments.seed())),
        commentary_(commentary_for(board_, base_, stop)),
        stop_(stop),
        input_(stop),
        game_(board_) {
    if (std::optional entrant = opponent_of(arguments, stop)) {
      api::require_side(*entrant, other(own_));
      opponent_ = std::make_unique<SeatedOpponent>(*entrant, entrant->make_player());
    }
  }

  void run() {
    fmt::print("{} {}\n",
               opponent_ ? fmt::format("You are {} against {}.", styled(own_),
                                       printable(opponent_->entrant.name))
                         : "Two people take turns.",
               help);
    const Result<void> played = attempt([&] { converse(); });
    // Ctrl-C is an ordinary way to leave, even in the midst of a search.
    if (!stop_.stop_requested()) require(played);
    if (game_.over()) score_.add(game_.status(), own_);
    print_score(score_);
  }

 private:
  struct SeatedOpponent {
    SeatedOpponent(Entrant found, std::unique_ptr<Player> made)
        : entrant(std::move(found)), player(std::move(made)) {}

    Entrant entrant;
    std::unique_ptr<Player> player;
    Seat seat{*player};
  };

  static constexpr std::string_view help = "Type a cell, hint, undo or quit.";

  void converse() {
    carry_on();
    while (const std::optional word = ask()) {
      if (*word == "quit" || *word == "q" || *word == "exit") break;
      if (game_.over() && (*word == "n" || *word == "no")) break;
      obey(*word);
    }
  }

  std::optional<std::string> ask() {
    fmt::print("{} ", game_.over() ? "Again? [Y/n/undo]"
                                   : fmt::format("Your move, {}:", styled(game_.to_move())));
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
      commentary_->hint(game_);
    } else if (word.empty() || word == "help" || word == "?") {
      fmt::print("{} A cell is its number, its row and column from {}, or a name such as b1.\n",
                 help, base_);
    } else if (const Result<Cell> cell = typed_cell(word, base_, board_); !cell) {
      fmt::print("{}. {}\n", printable(cell.error().message), help);
    } else if (const Result<void> played = game_.play(*cell); !played) {
      fmt::print("Try again: cell {} is {}.\n", *cell + base_, played.error().detail);
    } else {
      carry_on();
    }
  }

  // Lets the opponent move if it is due to, and shows where that leaves the game.
  void carry_on() {
    if (opponent_ && !game_.over() && game_.to_move() != own_) {
      flush_output();
      MoveRequest request{rng_};
      const OrFault<Cell> cell = opponent_->seat.ask(game_, request);
      if (stop_.stop_requested()) return;
      if (!cell) {
        complain_of(error_of(opponent_->entrant.name, cell.error(), game_));
        print_score(score_ + Score{.wins = 1});
        throw Failure({"your opponent forfeits", Error::Cause::player});
      }
      fmt::print("{} plays {}: {}.\n", printable(opponent_->entrant.name), *cell + base_,
                 commentary_->describe(game_, *cell, opponent_->entrant.policy));
      require(game_.play(*cell));
    }
    print_drawings({commentary_->draw(game_)});
    if (game_.over()) announce_result();
  }

  void announce_result() {
    const Mark winner = game_.status() == Status::x_won ? Mark::x : Mark::o;
    if (game_.status() == Status::draw) {
      fmt::print("{}\n", styled(Style::yellow, "A draw."));
    } else if (!opponent_) {
      fmt::print("{} wins with {}! {}\n", styled(winner), commentary_->means_of_win(game_),
                 commentary_->losing_move(game_, styled(other(winner)) + "'s"));
    } else if (winner == own_) {
      fmt::print("{}\n", styled(Style::green,
                                fmt::format("You win with {}!", commentary_->means_of_win(game_))));
    } else {
      fmt::print("{} {}\n", styled(Style::red, "You lose."),
                 commentary_->losing_move(game_, "Your"));
    }
    // The game counts only once it can no longer be undone.
    Score with_this_game = score_;
    with_this_game.add(game_.status(), own_);
    print_score(with_this_game);
  }

  void undo() {
    const int ply = game_.plies() - (opponent_ && game_.to_move() == own_ ? 2 : 1);
    if (ply < 0) {
      fmt::print("There is no move of yours to undo.\n");
      return;
    }
    game_ = game_.rewound_to(ply);
    carry_on();
  }

  void start_again() {
    score_.add(game_.status(), own_);
    if (opponent_) opponent_->seat.finish(game_, other(own_));
    game_ = AnyGame(board_);
    carry_on();
  }

  void print_score(const Score& score) const {
    fmt::print("{} score: {}.\n", opponent_ ? "Your" : styled(own_) + "'s", score_words(score));
  }

  AnyBoard board_;
  int base_;
  std::unique_ptr<SeatedOpponent> opponent_;
  Mark own_;
  Rng rng_;
  std::unique_ptr<Commentary> commentary_;
  std::stop_token stop_;
  Input input_;
  AnyGame game_;
  Score score_;
};

ExitCode run_play(const Arguments& arguments, const std::stop_token& stop) {
  PlaySession(arguments, stop).run();
  return ExitCode::good;
}

}  // namespace

Command play_command() {
  return {.name = "play",
          .summary = "Play in the terminal, with hints and the opponent's reasons",
          .example = "play clever --as O",
          .options = with_bot_options(
              {{"PLAYER", "",
                "easy, medium, hard, human for two people, or any player [default: hard]"},
               {"--as", "X|O", "Your mark; X moves first", "X"},
               {"--base", "0|1", "What cells, rows and columns count from", "0"},
               any_board_option(),
               seed_option()}),
          .run = run_play};
}

}  // namespace noughts::cli
