#include "noughts/notation/read/prompts.hpp"

#include <algorithm>
#include <functional>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/statements.hpp"

namespace noughts {
namespace {

// A board in a prompt. `before` is the prompt, in lower case, from the start of the previous board
// to the start of this one.
struct ShownBoard {
  const FoundBoard* found = nullptr;
  std::string_view before;
  /// Whether a line such as `Answer: 4` comes between this board and the next.
  bool is_answered = false;

  [[nodiscard]] bool is_legend() const { return signs_of(*found) == BoardReading::Signs::legend; }

  [[nodiscard]] bool is_empty() const { return found->reading && found->reading->marks.empty(); }

  // Whether the last paragraph before the board has the word `example`.
  [[nodiscard]] bool is_called_example() const {
    const auto last_word = std::ranges::adjacent_find(
        before.rbegin(), before.rend(),
        [](char one, char next) { return is_ascii_letter(one) && is_ascii_letter(next); });
    const std::string_view words(before.begin(), last_word.base());
    return has(words.substr(words.rfind("\n\n") + 1), "example");
  }

  [[nodiscard]] bool is_example() const { return is_answered || is_called_example(); }

  // Where the words about this board begin in `before`. The words about the previous board end with
  // a blank line or with its answer.
  [[nodiscard]] std::size_t own_words() const {
    const auto place_of = [&](std::string_view end) {
      return has(before, end) ? before.find(end) : 0;
    };
    return std::max(place_of("\n\n"), place_of("answer"));
  }
};

bool gives_an_answer(std::string_view text) {
  constexpr std::string_view label = "\nanswer: ";
  const std::size_t at = text.find(label);
  return at != std::string_view::npos && at + label.size() < text.size() &&
         is_digit(text[at + label.size()]);
}

// Keeps the boards and legends, and drops what only looks like one, such as a list of legal moves
// or of winning lines.
std::vector<ShownBoard> boards_shown(std::string_view lower,
                                     const std::vector<FoundBoard>& found_boards) {
  using enum BoardReading::Signs;
  const bool has_letters = std::ranges::count(found_boards, letters, signs_of) > 0;
  const bool has_drawings = std::ranges::any_of(found_boards, &FoundBoard::is_drawn);
  const auto is_board = [&](const FoundBoard& found) {
    if (signs_of(found) == letters) return found.reading || found.is_drawn || !has_drawings;
    return found.reading && (!has_letters || (found.is_drawn && signs_of(found) == legend));
  };
  std::vector<ShownBoard> boards;
  std::size_t start = 0;
  for (const FoundBoard& found : found_boards) {
    if (!is_board(found)) continue;
    const std::size_t end = std::min(found.offset, lower.size());
    if (!boards.empty())
      boards.back().is_answered = gives_an_answer(lower.substr(start, end - start));
    boards.push_back({&found, lower.substr(start, end - start)});
    start = end;
  }
  if (!boards.empty()) boards.back().is_answered = gives_an_answer(lower.substr(start));
  return boards;
}

// Removes the legends, which are grids of the cells' own numbers. But if every other board is an
// example that numbers its free cells, a last such grid is the empty board, and stays.
void remove_legends(std::vector<ShownBoard>& boards) {
  const std::optional last = boards.empty() ? std::nullopt : std::optional(boards.back());
  std::erase_if(boards, [](const ShownBoard& board) { return board.is_legend(); });
  const auto is_numbered_example = [](const ShownBoard& board) {
    return board.is_example() && board.found->reading && board.found->reading->numbering.is_known();
  };
  if (last && last->is_legend() && std::ranges::all_of(boards, is_numbered_example))
    boards.push_back(*last);
}

// Removes the empty grids after the board in question, which only show how boards are drawn.
void remove_blank_forms(std::vector<ShownBoard>& boards) {
  const auto in_question = std::ranges::find_if(
      boards, [](const ShownBoard& board) { return !board.is_empty() && !board.is_example(); });
  boards.erase(std::remove_if(in_question, boards.end(), std::mem_fn(&ShownBoard::is_empty)),
               boards.end());
}

// Whose turn the words round the board `asked` say that it is. If they do not say, the words before
// the first example decide.
std::optional<Mark> turn_at(std::string_view lower, const std::vector<ShownBoard>& boards,
                            const ShownBoard& asked) {
  const std::size_t begin =
      asked.before.data() - lower.data() + (&asked == &boards.front() ? 0 : asked.own_words());
  const std::size_t end =
      &asked == &boards.back() ? lower.size() : lower.find("example", asked.found->offset);
  if (const std::optional mark = stated_turn(lower.substr(begin, end - begin), true)) return mark;
  if (!has(lower, "example")) return std::nullopt;
  return stated_turn(lower.substr(0, std::min(lower.find("example"), boards.front().found->offset)),
                     true);
}

// Whether each board keeps all the marks of the one before.
bool is_one_game(const std::vector<ShownBoard>& boards) {
  const auto breaks = [](const ShownBoard& one, const ShownBoard& next) {
    return !one.found->reading || !next.found->reading ||
           !next.found->reading->marks.keeps(one.found->reading->marks);
  };
  return std::ranges::adjacent_find(boards, breaks) == boards.end();
}

}  // namespace

std::optional<AskedBoard> find_asked_board(std::string_view prompt,
                                           const std::vector<FoundBoard>& found_boards) {
  // `xample` matches both `Example` and `example`.
  if (found_boards.size() < 2 && !has(prompt, "xample")) return std::nullopt;
  const std::string lower = lower_case(prompt);
  std::vector boards = boards_shown(lower, found_boards);
  remove_legends(boards);
  remove_blank_forms(boards);
  if (boards.empty()) return std::nullopt;
  const auto last_real =
      std::ranges::find_if_not(boards.rbegin(), boards.rend(), &ShownBoard::is_example);
  // Where only the examples can be read, what follows them is the board, and its error is reported.
  if (last_real == boards.rend() && !found_boards.back().reading)
    return AskedBoard{&found_boards.back()};
  if (boards.back().is_answered && std::ranges::all_of(boards, &ShownBoard::is_called_example))
    return AskedBoard{};
  if (boards.size() == 1) return std::nullopt;
  const ShownBoard& asked = last_real == boards.rend() ? boards.back() : *last_real;
  const std::optional to_move = turn_at(lower, boards, asked);
  // If no words say whose turn it is, boards that form one game are read as that game, since their
  // order shows who began.
  if (!to_move && !has(lower, "example") && is_one_game(boards)) return std::nullopt;
  return AskedBoard{asked.found, to_move,
                    &asked == &boards.back() ? "took the last of several boards"
                                             : "took the last board that is not called an example"};
}

}  // namespace noughts
