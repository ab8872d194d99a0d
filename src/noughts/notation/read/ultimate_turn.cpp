#include "noughts/notation/read/ultimate_turn.hpp"

#include <algorithm>
#include <span>

#include "noughts/base/text.hpp"
#include "noughts/game/ultimate/position.hpp"

namespace noughts {
namespace {

// Whether the line ends with the last cell of a row or of a board. Only then is an X that follows
// it the side to move, and not one more cell.
bool ends_with_cells(std::string_view line) {
  line = trimmed(line);
  if (line.ends_with(']') || line.ends_with("])")) return true;
  const std::string_view word = line.substr(line.find_last_of(" \t") + 1);
  const auto slashes = std::ranges::count(word, '/');
  if (consists_of(word, "XxOo.-_/123456789") && (slashes == 8 || word.size() == 81)) return true;
  const auto cells =
      std::ranges::count_if(line, [](char symbol) { return has("XxOo.-_", {&symbol, 1}); });
  return consists_of(line, "XxOo.-_/| \t") && (cells == 9 || cells == 81);
}

bool is_turn_word(std::string_view word) {
  const std::string lower = lower_case(word);
  return lower == "x" || lower == "o" || lower == "-" || lower == "any" || parse_number<int>(word);
}

void add_turn_word(std::string_view word, UltimateTurn& turn) {
  const std::string lower = lower_case(word);
  // -1 stands for any small board, and -2 for a word that is no number.
  const int number = lower == "-" || lower == "any" ? -1 : parse_number<int>(word).value_or(-2);
  if ((lower == "x" || lower == "o") && !turn.to_move) {
    turn.to_move = lower == "x" ? Mark::x : Mark::o;
  } else if (number >= -1 && number < 9 && !turn.target) {
    turn.target = number == -1 ? ultimate::Position::anywhere : number;
  } else {
    turn.unknown = word;
  }
}

}  // namespace

UltimateTurn take_ultimate_turn(std::string_view text) {
  // When the output of `explain` is pasted back, only its `Position` line is read, since the
  // drawing below that hides the marks in small boards that are won.
  if (const std::string_view all = trimmed(text); lower_case(all.substr(0, 9)) == "position ") {
    const std::string_view line = all.substr(9, all.find('\n') - 9);
    if (line.size() >= 81 && ends_with_cells(line.substr(0, 81))) text = line;
  }
  UltimateTurn turn;
  std::string rest;
  bool follows_cells = false;
  for (std::string_view line : split(text, '\n')) {
    const std::vector words = split_words(line);
    const auto before = [&](std::size_t word) {
      return word == words.size() ? line : line.substr(0, words[word].data() - line.data());
    };
    // Up to two words at the end of the line may be the side to move and its small board.
    std::size_t first = words.size();
    while (!ends_with_cells(before(first)) && first > 0 && first + 2 > words.size() &&
           is_turn_word(words[first - 1]))
      --first;
    if (ends_with_cells(before(first))) {
      turn = {};
      follows_cells = true;
    } else if (first > 0 && !consists_of(line, "-+=| \t")) {
      follows_cells = false;
    }
    if (follows_cells && first < words.size()) {
      for (const std::string_view word : std::span(words).subspan(first)) add_turn_word(word, turn);
      line = before(first);
      line = line.substr(0, line.find_last_not_of(" \t") + 1);
    }
    rest.append(line).push_back('\n');
  }
  rest.pop_back();
  turn.rest = std::move(rest);
  return turn;
}

}  // namespace noughts
