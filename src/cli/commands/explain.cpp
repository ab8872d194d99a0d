#include <fmt/format.h>

#include <algorithm>

#include "cli/command.hpp"
#include "cli/render/advice.hpp"
#include "cli/render/explanation.hpp"
#include "cli/render/faults.hpp"
#include "cli/render/ultimate.hpp"
#include "cli/requests.hpp"
#include "cli/terminal/input.hpp"
#include "cli/terminal/progress.hpp"
#include "cli/terminal/terminal.hpp"
#include "noughts/base/text.hpp"

namespace noughts::cli {
namespace {

// Whether the position is impossible, or too hard to say who wins it.
bool is_bad(const api::ExplainReport& report) {
  return !report.setup || (!report.choice.empty() && !report.appraisal);
}

bool is_bad(const api::UltimateReport& report) { return !report.game; }

// Prints one answer after another, and keeps the worst exit code.
class AnswerPrinter {
 public:
  explicit AnswerPrinter(const Arguments& arguments)
      : is_json_(arguments.json()), is_batch_(arguments.has("--batch")) {}

  // `number` is the line of a batch, or the game's place among those pasted. It counts from 1.
  template <typename Report>
  void show(Result<Report> answer, std::uint64_t number) {
    has_answer_ = true;
    answer ? show_report(*answer) : show_error(answer.error(), number);
  }

  void skip(std::string_view kind, std::uint64_t line) {
    last_skipped_ = line;
    has_text_ = has_text_ || kind != "blank";
    print_line(is_json_ ? api::skipped_json(kind, line)
                        : fmt::format("skipped line {}: {}", line, kind));
  }

  // Throws a Failure if a batch had text, but nothing to answer.
  void require_an_answer(const AnyBoard& board) const {
    if (!has_text_ || has_answer_) return;
    const Error nothing{fmt::format("found no position in any line; write one a line, {}",
                                    board.plain() != nullptr ? "like XO..X...O" : "as 81 cells")};
    if (is_json_) print_line(api::to_json(nothing, last_skipped_));
    throw Failure(nothing);
  }

  [[nodiscard]] ExitCode exit_code() const { return worst_; }

 private:
  template <typename Report>
  void show_report(Report& report) {
    add_advice(report);
    if (is_json_) {
      print_line(to_json(report));
    } else {
      is_batch_ ? print_briefly(report) : print(report);
    }
    if (is_bad(report)) worst_ = std::max(worst_, ExitCode::bad);
  }

  void show_error(Error& error, std::uint64_t number) {
    worst_ = std::max(worst_, code_of(error));
    add_advice(error);
    print_line(is_json_ ? api::to_json(error, number)
                        : fmt::format("error in {} {}: {}", is_batch_ ? "line" : "game", number,
                                      printable(error.message)));
    print_last_words(stderr, error);
  }

  bool is_json_;
  bool is_batch_;
  std::uint64_t last_skipped_ = 0;
  bool has_answer_ = false;
  bool has_text_ = false;
  ExitCode worst_ = ExitCode::good;
};

ExitCode run_batch(const auto& request, const Arguments& arguments, const std::stop_token& stop) {
  AnswerPrinter printer(arguments);
  const auto on_answer = [&](auto answer, std::uint64_t line) {
    printer.show(std::move(answer), line);
  };
  const auto on_skipped = [&](std::string_view kind, std::uint64_t line) {
    printer.skip(kind, line);
  };
  require(api::explain_batch(request, input_bytes(stop), on_answer, on_skipped, {stop}));
  printer.require_an_answer(arguments.any_board());
  return printer.exit_code();
}

ExitCode run_pasted(auto request, const Arguments& arguments, const std::stop_token& stop) {
  if (arguments.has("POSITION") || !arguments.has("--moves"))
    request.position = pasted_text(arguments.text("POSITION"), stop);
  if (arguments.has("--moves")) request.moves = pasted_text(arguments.text("--moves"), stop);

  AnswerPrinter printer(arguments);
  ProgressLine progress;
  std::uint64_t number = 0;
  const auto on_answer = [&](auto answer, std::size_t games) {
    progress.clear();
    ++number;
    if (games == 1 && !answer) throw Failure(answer.error());
    if (games > 1 && !arguments.json()) {
      const std::string title = fmt::format("Game {} of {}", number, games);
      fmt::print("{}{}\n", number > 1 ? "\n" : "", styled(Style::bold, title));
    }
    printer.show(std::move(answer), number);
  };
  require(api::explain_all(request, on_answer, progress.control(stop)));
  return printer.exit_code();
}

ExitCode run_explain(const Arguments& arguments, const std::stop_token& stop) {
  const bool is_batch = arguments.has("--batch");
  if (is_batch &&
      (arguments.text("POSITION") != "-" || arguments.has("--moves") || arguments.has("--against")))
    refuse("--batch reads positions from stdin, so it takes no POSITION, --moves or --against");
  const auto run = [&](const auto& request) {
    return is_batch ? run_batch(request, arguments, stop) : run_pasted(request, arguments, stop);
  };
  return std::visit(run, explain_request(arguments));
}

}  // namespace

Command explain_command() {
  return {.name = "explain",
          .summary = "Say who wins a position and why, or which move lost a game",
          .example = "explain \"[['X', None, None], [None, 'O', None], [None, None, 'X']]\"",
          .options = with_bot_options(
              {{"POSITION", "", "A board or a log of boards, in almost any notation; - reads stdin",
                "-"},
               {"--moves", "CELLS", "Go through a game, from POSITION if one is given"},
               {"--against", "PLAYER", "The moves are yours alone; fill in this player's replies"},
               {"--as", "X|O", "Your mark, with --against [default: the side to move]"},
               {"--first", "X|O", "Who moved first [default: X, unless the board shows O]"},
               {"--base", "0|1", "What your cells, rows and columns count from"},
               {"--player", "PLAYER", "Whose choice to explain", "clever"},
               {"--batch", "", "Read one position a line from stdin, and answer each"},
               any_board_option(),
               seed_option(),
               json_option()}),
          .run = run_explain};
}

}  // namespace noughts::cli
