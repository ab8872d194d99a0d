#include "noughts/notation/read/moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cell_names.hpp"
#include "noughts/notation/read/move_scan.hpp"
#include "noughts/notation/read/plain_text.hpp"

namespace noughts {
namespace {

using Number = MoveScan::Number;

// Without `moves =` before them, or the rest of a game record round them.
std::string_view list_itself(std::string_view text) {
  if (const std::size_t key = text.find("\"moves\""); key != std::string_view::npos) {
    text.remove_prefix(key + 7);
    return text.substr(0, text.find('"'));
  }
  // `game1 = [...]`, `array([...], dtype=int64)`, or a console's `(3) [...]`.
  const std::size_t open = text.find('[');
  if (open != std::string_view::npos &&
      text.substr(0, open).find_first_of("=(") != std::string_view::npos) {
    return text.substr(open, text.rfind(']') + 1 - open);
  }
  const std::size_t caption = text.find_first_of("=:");
  const bool named =
      caption != std::string_view::npos && trimmed(text.substr(0, caption)).size() > 1 &&
      text.find_first_of("0123456789(") > caption && !text.substr(0, caption).ends_with("row") &&
      text.find_first_of("[{") > caption;
  return named ? text.substr(caption + 1) : text;
}

bool has_one_of(std::string_view text, std::string_view symbols) {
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
    if (has_one_of(gap, "#()[]{}\n") || between.contains(gap)) return false;
  }
  const std::string& opening = numbers.front().gap;
  if (numbers.size() == 2) {
    const bool nested = std::ranges::count(opening, '[') > 1;
    return nested || has(opening, "#") || (has(opening, "(") && fit) || distinct.size() == 1;
  }
  // Unbracketed, they may as well be X's and O's cells, a turn to a line.
  return fit || distinct.size() < numbers.size() || has_one_of(*between.begin(), "([{");
}

// Three or more lines of two numbers each, the first of which count up from 1, and which cannot
// all be rows and columns.
bool drop_line_numbers(std::vector<Number>& numbers, const Geometry& geometry) {
  const auto could_be_a_coordinate = [&](const Number& number) {
    return parse_number<int>(number.digits).value_or(0) <=
           std::max(geometry.width(), geometry.height());
  };
  if (numbers.size() < 6 || numbers.size() % 2 != 0 ||
      std::ranges::all_of(numbers, could_be_a_coordinate))
    return false;
  std::vector<Number> moves;
  for (std::size_t index = 0; index < numbers.size(); index += 2) {
    const bool starts_line = index == 0 || has(numbers[index].gap, "\n");
    if (!starts_line || has(numbers[index + 1].gap, "\n") ||
        numbers[index].digits != std::to_string(moves.size() + 1))
      return false;
    moves.push_back(numbers[index + 1]);
  }
  numbers = std::move(moves);
  return true;
}

// Where several moves have brackets of their own, each must hold as many numbers as the others.
// Counts from 1.
std::optional<std::size_t> first_odd_group(const std::vector<Number>& numbers) {
  std::vector<std::size_t> sizes;
  for (const Number& number : numbers) {
    if (sizes.empty() || has_one_of(number.gap, "()[]{}")) sizes.push_back(0);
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
  const auto unmarked = std::ranges::count(marks, std::optional<Mark>());
  if (unmarked > 0 && std::ssize(marks) - unmarked > 1) {
    return failure("only some moves have a mark; list them in the order played, such as X0 O1 X4");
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
  Result<MoveScan> scanned = scan_moves(list_itself(*plain));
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
  if (drop_line_numbers(numbers, options.geometry)) {
    list.guesses.emplace_back("took the first number of each line to count the moves");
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
    if (!number) {
      return failure(fmt::format("move {} is off the board: {}", (index / stride) + 1,
                                 quoted_excerpt(numbers[index].digits)));
    }
    names[index / stride].push_back(*number);
    if (index % stride == 0) marks.push_back(numbers[index].mark);
  }
  if (scanned->column_first)
    std::ranges::for_each(names, [](CellName& name) { std::ranges::reverse(name); });
  const int base = find_base(names, options, list.guesses);
  for (const CellName& name : names) {
    const std::optional cell = find_cell(name, base, options.geometry);
    if (!cell) {
      return failure(fmt::format("move {} is off the board: {}, counting from {}",
                                 list.cells.size() + 1, to_text(name), base));
    }
    list.cells.push_back(*cell);
  }
  return first_mark(marks, scanned->last_mark).map([&](std::optional<Mark> first) {
    list.first = first;
    return list;
  });
}

}  // namespace noughts
