#include "noughts/notation/read_moves.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "noughts/notation/cell_names.hpp"
#include "noughts/notation/plain_text.hpp"
#include "noughts/notation/text.hpp"

namespace noughts {
namespace {

struct Number {
  std::string_view digits;
  /// The punctuation between it and the number before, without spaces unless there is no other.
  std::string gap;
  std::optional<Mark> mark;
};

struct Scan {
  std::vector<Number> numbers;
  /// A mark after the last number, which means that marks follow their moves.
  std::optional<Mark> last_mark;
};

// Without `moves =` before them, or the rest of a game record round them.
std::string_view list_itself(std::string_view text) {
  if (const std::size_t key = text.find("\"moves\""); key != std::string_view::npos) {
    text.remove_prefix(key + 7);
    return text.substr(0, text.find('"'));
  }
  const std::size_t caption = text.find_first_of("=:");
  const bool named =
      caption != std::string_view::npos && trimmed(text.substr(0, caption)).size() > 1 &&
      text.find_first_of("0123456789(") > caption && !text.substr(0, caption).ends_with("row") &&
      text.find_first_of("[{") > caption;
  return named ? text.substr(caption + 1) : text;
}

std::string_view take_while(std::string_view& text, bool (*belongs)(char),
                            std::size_t at_least = 0) {
  const std::string_view taken(text.begin(),
                               std::find_if_not(text.begin() + at_least, text.end(), belongs));
  text.remove_prefix(taken.size());
  return taken;
}

// `1.`, `2)` or `3:`, counting up from 1, numbers a move rather than naming a cell.
bool is_move_number(std::string_view digits, std::string_view after, int expected,
                    int open_brackets) {
  const bool punctuated = after.starts_with(". ") || after.starts_with(": ") ||
                          (after.starts_with(')') && open_brackets == 0);
  return punctuated && digits == std::to_string(expected);
}

Result<Scan> scan(std::string_view text) {
  constexpr auto filler = std::to_array<std::string_view>(
      {"and", "array", "at", "cell", "col", "column", "move", "moves", "played", "player", "plays",
       "row", "takes", "then", "to"});
  Scan found;
  std::string gap;
  int move_number = 1;
  int open_brackets = 0;
  for (char before = ' '; !text.empty();) {
    const char next = text.front();
    const bool negative =
        next == '-' && text.size() > 1 && is_digit(text[1]) && has(" \n\t,([", {&before, 1});
    before = next;
    if (is_digit(next) || negative) {
      const std::string_view digits = take_while(text, is_digit, 1);
      before = digits.back();
      if (is_move_number(digits, text, move_number, open_brackets)) {
        ++move_number;
        text.remove_prefix(1);
        gap += '#';
      } else {
        found.numbers.push_back(
            {digits, std::exchange(gap, {}), std::exchange(found.last_mark, {})});
      }
    } else if (is_ascii_letter(next)) {
      const std::string_view written = take_while(text, is_ascii_letter);
      const std::string word = lower_case(written);
      if (word == "x" || word == "o") {
        found.last_mark = word == "x" ? Mark::x : Mark::o;
        gap += '#';
      } else if (std::ranges::count(filler, word) == 0) {
        return failure(fmt::format(
            "unexpected {} in the moves; write cells like 4 0 8, or pairs like (1,1) (0,0)",
            quoted_excerpt(written)));
      } else if (word == "row") {
        gap += '#';
      }
    } else if (has(" \t\n,;:=->/|()[]{}'\"", {&next, 1}) ||
               (next == '.' && (text.size() == 1 || !is_digit(text[1])))) {
      open_brackets += (next == '(' ? 1 : 0) - (next == ')' ? 1 : 0);
      if (!has(" \t'\"", {&next, 1})) gap += next;
      text.remove_prefix(1);
    } else {
      return failure(fmt::format("unexpected {} in the moves",
                                 quoted_excerpt(text.substr(0, first_character(text).size))));
    }
  }
  return found;
}

bool has_any(std::string_view text, std::string_view symbols) {
  return text.find_first_of(symbols) != std::string_view::npos;
}

// Pairs show in their punctuation: what joins a row to its column never parts two moves.
bool are_pairs(const std::vector<Number>& numbers, const Geometry& geometry) {
  if (numbers.empty() || numbers.size() % 2 != 0) return false;
  std::array<std::set<std::string>, 2> gaps;
  std::set<std::string_view> distinct;
  bool fit = true;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    if (index > 0) gaps[index % 2].insert(numbers[index].gap);
    distinct.insert(numbers[index].digits);
    const int limit = index % 2 == 0 ? geometry.height() : geometry.width();
    fit = fit && parse_number<int>(numbers[index].digits).value_or(limit + 1) <= limit;
  }
  const auto& [between, within] = gaps;
  for (const std::string& gap : within) {
    if (has_any(gap, "#()[]{}\n") || between.contains(gap)) return false;
  }
  const std::string& opening = numbers.front().gap;
  if (numbers.size() == 2) {
    const bool nested = std::ranges::count(opening, '[') > 1;
    return nested || has(opening, "#") || (has(opening, "(") && fit) || distinct.size() == 1;
  }
  // Unbracketed, they may as well be X's and O's cells, a turn to a line.
  return fit || distinct.size() < numbers.size() || has_any(*between.begin(), "([{");
}

// Where several moves have brackets of their own, each must hold as many numbers as the others.
// Counts from 1.
std::optional<std::size_t> first_odd_group(const std::vector<Number>& numbers) {
  std::vector<std::size_t> sizes;
  for (const Number& number : numbers) {
    if (sizes.empty() || has_any(number.gap, "()[]{}")) sizes.push_back(0);
    ++sizes.back();
  }
  if (sizes.size() <= 1 || sizes.size() == numbers.size()) return std::nullopt;
  return std::ranges::find_if(sizes, [](std::size_t size) { return size != 2; }) - sizes.begin() +
         1;
}

Result<std::optional<Mark>> first_mark(std::vector<std::optional<Mark>> marks,
                                       std::optional<Mark> last_mark) {
  if (last_mark && !marks.empty() && !marks.front()) {
    marks.erase(marks.begin());
    marks.push_back(last_mark);
  }
  std::optional<Mark> first;
  for (std::size_t index = 0; index < marks.size(); ++index) {
    const std::optional<Mark> mark = marks[index];
    if (!mark) continue;
    const Mark implied = index % 2 == 0 ? *mark : other(*mark);
    if (first.value_or(implied) != implied) {
      return failure(fmt::format("move {} is marked {}, but it is {}'s turn", index + 1,
                                 letter(*mark), letter(other(*mark))));
    }
    first = implied;
  }
  return first;
}

}  // namespace

Result<MoveList> read_moves(std::string_view text, const ReadOptions& options) {
  const Result<std::string> plain = plain_text(text);
  if (!plain) return tl::unexpected(plain.error());
  Result<Scan> scanned = scan(list_itself(*plain));
  if (!scanned) return tl::unexpected(scanned.error());
  std::vector<Number>& numbers = scanned->numbers;
  if (numbers.empty() && !has(*plain, "[]"))
    return failure("found no moves; write cells like 4 0 8");

  MoveList list;
  // `4082`, on a board where every cell is one digit.
  if (numbers.size() == 1 && numbers[0].digits.size() > 1 && is_digit(numbers[0].digits[0]) &&
      options.geometry.size() <= 9) {
    const Number packed = numbers[0];
    numbers.clear();
    for (const std::string_view digit : split_characters(packed.digits))
      numbers.push_back({digit, "", std::nullopt});
    numbers[0].mark = packed.mark;
    list.guesses.emplace_back("read each digit as a move");
  }
  const std::size_t stride = are_pairs(numbers, options.geometry) ? 2 : 1;
  if (const std::optional odd = stride == 1 ? first_odd_group(numbers) : std::nullopt) {
    return failure(fmt::format(
        "move {} does not match the others; write all as cells, or all as (row, column)", *odd));
  }
  if (stride == 2) list.guesses.emplace_back("read the numbers as (row, column) pairs");

  std::vector<CellName> names(numbers.size() / stride);
  std::vector<std::optional<Mark>> marks;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    const std::optional number = parse_number<int>(numbers[index].digits);
    if (!number)
      return failure(fmt::format("move {} is off the board: {}", (index / stride) + 1,
                                 quoted_excerpt(numbers[index].digits)));
    names[index / stride].push_back(*number);
    if (index % stride == 0) marks.push_back(numbers[index].mark);
  }
  const int base = find_base(names, options, list.guesses);
  for (const CellName& name : names) {
    const std::optional cell = find_cell(name, base, options.geometry);
    if (!cell)
      return failure(fmt::format("move {} is off the board: {}, counting from {}",
                                 list.cells.size() + 1, to_text(name), base));
    list.cells.push_back(*cell);
  }
  return first_mark(marks, scanned->last_mark).map([&](std::optional<Mark> first) {
    list.first = first;
    return list;
  });
}

}  // namespace noughts
