#include "noughts/notation/read/board_logs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/find_boards.hpp"
#include "noughts/notation/read/grid_lines.hpp"
#include "noughts/notation/read/prompts.hpp"
#include "noughts/notation/read/ultimate_turn.hpp"

namespace noughts {
namespace {

using Signs = BoardReading::Signs;

bool is_empty_board(const FoundBoard& found) {
  return found.reading && found.reading->marks.empty();
}

void remove_repeats(ReaderGuesses& guesses) {
  std::set<std::string> seen;
  std::erase_if(guesses, [&](const ReaderGuess& guess) { return !seen.insert(guess.text).second; });
}

// Decides which of the boards that were found in a text count, and joins them into games.
class LogReader {
 public:
  LogReader(std::string_view text, const AnyBoard& board, bool is_prompt)
      : text_(text), board_(board), is_prompt_(is_prompt) {
    for (std::size_t at = 0; (at = text.find('\n', at)) != std::string_view::npos; ++at)
      line_ends_.push_back(at);
  }

  Result<std::vector<BoardLog>> read(std::vector<FoundBoard> found_boards) {
    if (std::erase_if(found_boards,
                      [&](const FoundBoard& found) { return is_named_otherwise(found); }) > 0) {
      if (found_boards.empty())
        return failure("found no board, only what is named as scores or the like");
      guesses_.push_back({"ignored what is named as scores or the like"});
    }
    for (const FoundBoard& found : found_boards) {
      if (found.reading && !numbering_.is_known()) numbering_ = found.reading->numbering;
    }
    if (const std::optional asked =
            is_prompt_ ? find_asked_board(text_, found_boards) : std::nullopt)
      return read_asked(*asked);
    return read_as_games(std::move(found_boards));
  }

 private:
  [[nodiscard]] Result<std::vector<BoardLog>> read_asked(const AskedBoard& asked) const {
    if (asked.found == nullptr)
      return failure("the prompt draws only an example, and not the board that it asks about");
    const Result<BoardReading>& reading = asked.found->reading;
    if (!reading) return error_at(*asked.found);
    BoardLog log{{reading->marks},
                 guesses_,
                 reading->numbering.is_known() ? reading->numbering : numbering_,
                 asked.to_move};
    add_guesses(log.guesses, reading->guesses);
    log.guesses.push_back({asked.guess});
    log.follows_examples = true;
    return std::vector{std::move(log)};
  }

  Result<std::vector<BoardLog>> read_as_games(std::vector<FoundBoard> found_boards) {
    // Empty boards add nothing to a game, and may only show how cells are numbered. One is kept in
    // case there is no other board.
    const auto blank = std::ranges::find_if(found_boards, is_empty_board);
    const std::optional<FoundBoard> empty =
        blank == found_boards.end() ? std::nullopt : std::optional(*blank);
    std::erase_if(found_boards, is_empty_board);

    // Beside a board of letters, a list of numbers is more likely scores or legal moves.
    const auto is_numbers = [](const FoundBoard& found) {
      return signs_of(found) == Signs::numbers;
    };
    if (!std::ranges::all_of(found_boards, is_numbers) ||
        (empty && signs_of(*empty) != Signs::numbers)) {
      const auto numbers = std::ranges::find_if(found_boards, [&](const FoundBoard& found) {
        return is_numbers(found) && found.reading;
      });
      if (numbers == found_boards.end()) {
        std::erase_if(found_boards, is_numbers);
      } else if (!std::ranges::all_of(found_boards, is_numbers)) {
        guesses_.push_back({fmt::format("ignored the numbers in line {}", line_of(*numbers))});
        std::erase_if(found_boards, is_numbers);
      } else if (empty && signs_of(*empty) == Signs::letters) {
        return failure(fmt::format("this could be the empty board or {}; give one board alone",
                                   to_text(board_, numbers->reading->marks)));
      }
    }
    if (found_boards.empty() && empty) found_boards.push_back(*empty);

    Result<std::vector<BoardLog>> logs = follow(found_boards);
    // Lists or strings beside the drawings may be something else, so try the drawings alone.
    const auto written = std::ranges::find(found_boards, false, &FoundBoard::is_drawn);
    if (logs || written == found_boards.end() ||
        std::ranges::none_of(found_boards, &FoundBoard::is_drawn))
      return logs;
    guesses_.push_back(
        {fmt::format("read what is drawn, and not the cells in line {}", line_of(*written))});
    std::erase_if(found_boards, [](const FoundBoard& found) { return !found.is_drawn; });
    return follow(found_boards);
  }

  [[nodiscard]] std::size_t line_of(const FoundBoard& found) const {
    return std::ranges::lower_bound(line_ends_, found.offset) - line_ends_.begin() + 1;
  }

  // The error of a board that could not be read, with its line.
  [[nodiscard]] tl::unexpected<Error> error_at(const FoundBoard& found) const {
    Error error = found.reading.error();
    error.message = fmt::format("the board in line {}: {}", line_of(found), error.message);
    return tl::unexpected(error);
  }

  // Whether the word before this board says that it is something else, as in `scores = [...]`.
  [[nodiscard]] bool is_named_otherwise(const FoundBoard& found) const {
    constexpr std::size_t reach = 80;
    std::string_view before = text_.substr(0, found.offset);
    before.remove_prefix(before.size() - std::min(before.size(), reach));
    before = before.substr(0, before.find_last_not_of(" \t\n:=\"'") + 1);
    const std::string word = lower_case(before.substr(before.find_last_of(" \t\n,{") + 1));
    // `{1: 'X', 2: 'O'}` may only give each player its mark.
    if (found.reading && found.reading->marks.taken().count() == 2 &&
        text_.substr(found.offset).starts_with('{') &&
        has_any(word, {"player", "symbol", "mark", "token", "turn"})) {
      return true;
    }
    if (signs_of(found) != Signs::numbers) return false;
    return has_any(word,
                   {"score", "reward", "prob", "policy", "weight", "mask", "utilit", "q_val"}) &&
           !has_any(word, {"problem", "board", "("});
  }

  // Joins the boards into games, in order. Each must keep the marks of the one before, or begin a
  // new game.
  [[nodiscard]] Result<std::vector<BoardLog>> follow(
      const std::vector<FoundBoard>& found_boards) const {
    // An unreadable board is skipped unless it is the last. If more than a third are unreadable,
    // the text was most likely cut into boards wrongly.
    const auto is_unreadable = [](const FoundBoard& found) { return !found.reading; };
    if (is_unreadable(found_boards.back())) return error_at(found_boards.back());
    if (3 * std::ranges::count_if(found_boards, is_unreadable) > std::ssize(found_boards))
      return error_at(*std::ranges::find_if(found_boards, is_unreadable));
    std::vector<BoardLog> logs;
    const FoundBoard* last = nullptr;
    const FoundBoard* passed_over = nullptr;
    for (const FoundBoard& found : found_boards) {
      if (!found.reading) {
        passed_over = &found;
        continue;
      }
      const WrittenMarks marks = found.reading->marks;
      const WrittenMarks before = last != nullptr ? last->reading->marks : WrittenMarks{};
      const bool follows = marks.keeps(before);
      if (!follows && !may_restart(logs.back(), marks)) {
        return failure(fmt::format(
            "there is more than one board here, and they are not one game: {} in line {} cannot "
            "follow {}; give one board alone",
            to_text(board_, marks), line_of(found), to_text(board_, before)));
      }
      if (last == nullptr || !follows)
        logs.push_back({.guesses = guesses_, .numbering = numbering_});
      if (last == nullptr || marks != before) logs.back().boards.push_back(marks);
      logs.back().is_drawn = logs.back().is_drawn || found.is_drawn;
      std::ranges::copy(found.reading->guesses, std::back_inserter(logs.back().guesses));
      if (const FoundBoard* skipped = std::exchange(passed_over, nullptr)) {
        logs.back().guesses.push_back(
            {fmt::format("could not read the board in line {}", line_of(*skipped))});
      }
      last = &found;
    }
    add_remarks(logs);
    return logs;
  }

  // Whether `next` may begin another game. It must have at most two marks, and `log` must show a
  // game in play or one that is won.
  [[nodiscard]] bool may_restart(const BoardLog& log, const WrittenMarks& next) const {
    if (next.taken().count() > 2) return false;
    if (log.boards.size() > 1) return true;
    const Geometry* plain = board_.plain();
    return plain != nullptr &&
           (plain->has_line(log.boards[0].plain().x) || plain->has_line(log.boards[0].plain().o));
  }

  // Notes how many boards each game has. If the last game is a lone board, also takes the side to
  // move from the words round it, and notes the prose that was ignored.
  void add_remarks(std::vector<BoardLog>& logs) const {
    for (BoardLog& log : logs) {
      remove_repeats(log.guesses);
      if (log.boards.size() > 1)
        log.guesses.push_back({fmt::format("read {} boards as one game", log.boards.size())});
    }
    // A printed game may say `X to move` or `O to move` at every board, so such words count only
    // beside a lone board.
    BoardLog& log = logs.back();
    if (log.boards.size() > 1) return;
    log.to_move = stated_turn(text_, is_prompt_);
    if (!log.to_move && log.boards[0].lead() == 0) log.to_move = stated_opener(text_, board_);
    if (is_prompt_ || (!log.is_drawn && !has(trimmed(text_), "\n"))) return;
    const std::vector lines = split(text_, '\n');
    const auto is_words = [](std::string_view line) {
      return grid::is_prose(line) && line.find_first_of("[{") == std::string_view::npos;
    };
    if (const auto prose = std::ranges::find_if(lines, is_words); prose != lines.end()) {
      const bool more = std::any_of(prose + 1, lines.end(), is_words);
      log.guesses.push_back(
          {"ignored " + quoted_excerpt(trimmed(*prose)) + (more ? " and other text" : ""),
           ReaderGuess::Kind::ignored_words});
    }
  }

  std::string_view text_;
  const AnyBoard& board_;
  bool is_prompt_;
  std::vector<std::size_t> line_ends_;
  ReaderGuesses guesses_;
  Numbering numbering_;
};

Result<std::vector<BoardLog>> logs_in(std::string_view text, const ReadSettings& settings,
                                      bool is_prompt) {
  return find_boards(text, settings).and_then([&](std::vector<FoundBoard> found_boards) {
    return LogReader(text, settings.board, is_prompt).read(std::move(found_boards));
  });
}

bool reads_one_as_x(const ReaderGuess& guess) {
  using enum ReaderGuess::Kind;
  return guess.kind == one_is_x || guess.kind == one_is_x_and_zero_is_o;
}

// Applies a key such as `X = -1` to boards that were read with 1 for X.
Result<std::vector<BoardLog>> keyed(std::vector<BoardLog> logs, const NumberKey& key) {
  const bool is_swapped = key.o == 1 || key.x.value_or(1) != 1;
  for (BoardLog& log : logs) {
    if ((key.x && key.o && key.x != 1 && key.o != 1) ||
        (key.x == 0 || key.o == 0) !=
            has_guess(log.guesses, ReaderGuess::Kind::one_is_x_and_zero_is_o)) {
      return failure(
          "cannot read the marks as the numbers that the text gives them; write X and O");
    }
    if (!is_swapped) continue;
    for (WrittenMarks& marks : log.boards) std::swap(marks.x, marks.o);
    std::erase_if(log.guesses, reads_one_as_x);
    log.guesses.push_back({"read 1 as O, as the text says"});
  }
  return logs;
}

// Reads the logs, and follows any key in the text that says which numbers are X and O.
Result<std::vector<BoardLog>> keyed_logs_in(std::string_view text, const ReadSettings& settings,
                                            bool is_prompt) {
  if (const NumberKey key = number_key_in(text); key.x || key.o) {
    Result<std::vector<BoardLog>> logs = logs_in(key.rest, settings, is_prompt);
    if (logs && std::ranges::any_of(logs->front().guesses, reads_one_as_x))
      return keyed(std::move(*logs), key);
  }
  return logs_in(text, settings, is_prompt);
}

}  // namespace

std::optional<Mark> opener_of(const BoardLog& log) {
  for (const WrittenMarks& marks : log.boards) {
    if (marks.lead() != 0) return marks.lead() > 0 ? Mark::x : Mark::o;
  }
  return std::nullopt;
}

Result<std::vector<BoardLog>> read_board_logs(std::string_view text, const ReadSettings& settings,
                                              bool is_prompt) {
  if (settings.board.ultimate() == nullptr) return keyed_logs_in(text, settings, is_prompt);
  const UltimateTurn turn = take_ultimate_turn(text);
  Result<std::vector<BoardLog>> logs = keyed_logs_in(turn.rest, settings, is_prompt);
  if (!logs) return logs;
  if (!turn.unknown.empty()) {
    return failure(
        "after the 81 cells come the side to move, and its small board from 0 to 8 or -, not " +
        quoted_excerpt(turn.unknown));
  }
  if (turn.to_move) logs->back().to_move = turn.to_move;
  logs->back().target = turn.target;
  return logs;
}

}  // namespace noughts
