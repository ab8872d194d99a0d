#include <fmt/core.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/entrant.hpp"
#include "cli/explanation.hpp"
#include "cli/fault_report.hpp"
#include "cli/input.hpp"
#include "cli/pasted.hpp"
#include "noughts/game/game.hpp"
#include "noughts/notation/read_moves.hpp"
#include "noughts/search/appraiser.hpp"

namespace noughts::cli {
namespace {

class Explainer {
 public:
  explicit Explainer(const Arguments& arguments)
      : options_{.geometry = arguments.board()},
        entrant_(entrant_for("--player", arguments, {})),
        player_(entrant_.make_player()),
        seed_(arguments.seed()),
        appraiser_(options_.geometry) {
    if (arguments.has("--base")) options_.base = arguments.number("--base", 0, 1);
    if (arguments.has("--first")) first_ = arguments.mark("--first");
  }

  [[nodiscard]] Explanation of_position(std::string_view text) const {
    Explanation explanation = judged(require(read_position(text, options_)), first_);
    look_ahead(explanation);
    return explanation;
  }

  // The moves start from `start`, or from the empty board.
  [[nodiscard]] Explanation of_game(const std::optional<std::string>& start,
                                    std::string_view text) const {
    const MoveList list = require(read_moves(text, options_));
    Reading reading = start ? require(read_position(*start, options_)) : Reading{};
    reading.guesses.insert(reading.guesses.end(), list.guesses.begin(), list.guesses.end());
    const bool level = count(reading.marks.x) == count(reading.marks.o);
    Explanation explanation = judged(reading, level && !first_ ? list.first : first_);
    if (!explanation.setup) return explanation;

    Setup& setup = *explanation.setup;
    if (list.first.value_or(setup.to_move()) != setup.to_move()) {
      refuse(fmt::format("move 1 is marked {}, but it is {}'s turn", letter(other(setup.to_move())),
                         letter(setup.to_move())));
    }
    std::vector<ReviewedMove>& moves = explanation.moves.emplace();
    for (const Cell cell : list.cells) {
      if (const Result<void> legal = check_move(options_.geometry, setup.position, cell); !legal) {
        refuse(fmt::format("move {} ({} at {}) is illegal: {}", moves.size() + 1,
                           letter(setup.to_move()), cell, legal.error().message));
      }
      moves.push_back({.before = setup, .cell = cell, .appraisal = {}});
      setup.position = setup.position.after(cell);
    }
    // Backwards, because once a position is out of reach so are those before it.
    for (std::size_t left = moves.size(); left > 0; --left) {
      ReviewedMove& move = moves[left - 1];
      Result<Appraisal> appraisal = appraiser_.appraise(move.before.position);
      if (!appraisal) break;
      move.appraisal = std::move(*appraisal);
    }
    explanation.marks = setup.marks();
    look_ahead(explanation);
    return explanation;
  }

 private:
  [[nodiscard]] Explanation judged(Reading reading, std::optional<Mark> first) const {
    const Result<Setup> setup = set_up_noting(options_.geometry, reading, first);
    return {.geometry = options_.geometry,
            .marks = reading.marks,
            .guesses = std::move(reading.guesses),
            .setup = setup};
  }

  void look_ahead(Explanation& explanation) const {
    if (!explanation.setup || !is_ongoing(*explanation.setup)) return;
    explanation.appraisal = appraiser_.appraise(explanation.setup->position);
    explanation.choice = choice_in(explanation.setup->position);
  }

  // A player that is no policy can only be asked, once.
  [[nodiscard]] Choice choice_in(Position position) const {
    if (entrant_.policy) return entrant_.policy->choose(position);
    Game game = game_leading_to(options_.geometry, position);
    Rng rng(seed_);
    const OrFault<Cell> cell = take_turn(*player_, game, rng);
    if (cell) return {{.cell = *cell}};
    print_last_words(stderr, cell.error());
    throw Failure(ExitCode::bad, entrant_.name + ": " + fault_headline(cell.error(), game));
  }

  [[nodiscard]] bool is_ongoing(const Setup& setup) const {
    return options_.geometry.status(setup.position) == Status::ongoing;
  }

  ReadOptions options_;
  Entrant entrant_;
  std::unique_ptr<Player> player_;
  std::uint64_t seed_;
  Appraiser appraiser_;
  std::optional<Mark> first_;
};

ExitCode code_of(const Explanation& explanation) {
  const bool unknown = !explanation.choice.empty() && !explanation.appraisal;
  return explanation.setup && !unknown ? ExitCode::good : ExitCode::bad;
}

ExitCode run_batch(const Explainer& explainer, bool json) {
  Input input;
  ExitCode worst = ExitCode::good;
  for (std::uint64_t number = 1; const std::optional line = input.next_line(); ++number) {
    try {
      const Explanation explanation = explainer.of_position(*line);
      json ? print_json(to_json(explanation)) : print_briefly(explanation);
      worst = std::max(worst, code_of(explanation));
    } catch (const Failure& failure) {
      json ? print_json(Json::object({{"error", failure.what()}, {"line", number}}))
           : fmt::print("error in line {}: {}\n", number, failure.what());
      worst = std::max(worst, failure.code());
    }
  }
  return worst;
}

ExitCode run(const Arguments& arguments) {
  const Explainer explainer(arguments);
  const std::string& position = arguments.text("POSITION");
  if (arguments.has("--batch")) {
    if (position != "-" || arguments.has("--moves"))
      refuse("--batch reads positions from stdin, so it takes no POSITION or --moves");
    return run_batch(explainer, arguments.json());
  }
  const Explanation explanation = [&] {
    if (!arguments.has("--moves")) return explainer.of_position(pasted_text(position));
    const auto start =
        arguments.has("POSITION") ? std::optional(pasted_text(position)) : std::nullopt;
    return explainer.of_game(start, pasted_text(arguments.text("--moves")));
  }();
  arguments.json() ? print_json(to_json(explanation))
                   : print(explanation, arguments.text("--player"));
  return code_of(explanation);
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "Say whether a position is legal, who wins and why",
          .example = "explain \"[['X', None, None], [None, 'O', None], [None, None, 'X']]\"",
          .options = with_bot_options(
              {{"POSITION", "", "A board in almost any notation; - reads stdin", "-"},
               {"--moves", "CELLS", "Go through a game, from POSITION if one is given"},
               {"--first", "X|O", "Who moved first [default: X, unless the board shows O]"},
               {"--base", "0|1", "What your cells, rows and columns count from"},
               {"--player", "PLAYER", "Whose choice to explain", "clever"},
               {"--batch", "", "Read one position a line from stdin, and answer each"},
               board_option(),
               seed_option(),
               json_option()}),
          .run = run};
}

}  // namespace noughts::cli
