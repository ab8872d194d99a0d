#include "noughts/notation/read/written_moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <set>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/grid.hpp"
#include "noughts/notation/read/move_fields.hpp"
#include "noughts/notation/read/move_scan.hpp"
#include "noughts/notation/read/plain_text.hpp"
#include "noughts/notation/read/statements.hpp"

namespace noughts {
namespace {

using ScannedNumbers = std::vector<MoveScan::Number>;
using Order = WrittenMoves::Order;

bool has_one_of(std::string_view text, std::string_view symbols) {
  return text.find_first_of(symbols) != std::string_view::npos;
}

// Whether the numbers, two at a time, are all rows and columns of the board, counted from 0 or all
// counted from 1.
bool fit_as_pairs(const ScannedNumbers& numbers, const AnyBoard& board) {
  return std::ranges::any_of(std::array{0, 1}, [&](int base) {
    for (std::size_t index = 0; index < numbers.size(); index += 2) {
      const auto name = CellName::pair(numbers[index].name.number, numbers[index + 1].name.number);
      if (!find_cell(name, base, board)) return false;
    }
    return true;
  });
}

// Whether the numbers are as in `4,4, 3,3`, where only the spaces tell the commas apart.
bool are_spaced_as_pairs(const ScannedNumbers& numbers) {
  for (std::size_t index = 1; index < numbers.size(); ++index) {
    if (numbers[index].gap != "," || numbers[index].follows_a_space != (index % 2 == 0))
      return false;
  }
  return numbers.size() > 2;
}

// Whether the numbers are (row, column) pairs. The punctuation shows it: what joins a row to its
// column is never also what separates two moves. So `1,1 0,2` is two pairs, and `1,1,0,2` is not.
bool are_pairs(const ScannedNumbers& numbers, const AnyBoard& board) {
  if (numbers.empty() || numbers.size() % 2 != 0) return false;
  if (numbers.front().name.form == CellName::Form::lettered) return false;
  if (numbers.front().axis != MoveScan::Axis::none) return true;
  if (are_spaced_as_pairs(numbers)) return fit_as_pairs(numbers, board);
  std::array<std::set<std::string>, 2> gaps;
  std::set<std::string_view> distinct;
  for (std::size_t index = 0; index < numbers.size(); ++index) {
    // `[1][2]` is one cell.
    if (index > 0) gaps[index % 2].insert(numbers[index].gap == "][" ? "+" : numbers[index].gap);
    distinct.insert(numbers[index].digits);
  }
  const auto& [between, within] = gaps;
  for (const std::string& gap : within) {
    if (has_one_of(gap, "#&()[]{}\n") || between.contains(gap)) return false;
  }
  const bool fit = fit_as_pairs(numbers, board);
  const std::string& opening = numbers.front().gap;
  if (numbers.size() == 2) {
    return std::ranges::count(opening, '[') > 1 ||
           (fit && (has_one_of(opening, "#(") || distinct.size() == 1));
  }
  // Without brackets, two numbers a line may be X's cell and O's. They are pairs if they fit as
  // rows and columns, or if a number repeats, which a cell cannot.
  const bool is_two_lists = numbers.size() == 4 && numbers[2].speaker.is_known();
  return fit || distinct.size() < numbers.size() ||
         (!is_two_lists && has_one_of(*between.begin(), "([{"));
}

// Splits a lone number such as `4082` into a move for each digit, on a board of up to nine cells.
bool unpack_digits(ScannedNumbers& numbers, const AnyBoard& board) {
  if (numbers.size() != 1 || numbers[0].digits.size() < 2 || !is_digit(numbers[0].digits[0]) ||
      board.size() > 9) {
    return false;
  }
  const MoveScan::Number packed = numbers[0];
  numbers.clear();
  for (const char digit : packed.digits) numbers.push_back({{digit - '0'}, {digit}});
  numbers[0].speaker = packed.speaker;
  return true;
}

// Finds the first move whose brackets hold no pair, counting from 1: it is 2 for `(0,0) (1) (2,2)`.
// Nothing if the brackets do not separate moves.
std::optional<std::size_t> first_odd_group(const ScannedNumbers& numbers) {
  std::vector<std::size_t> sizes;
  bool each_has_a_speaker = true;
  for (const MoveScan::Number& number : numbers) {
    if (sizes.empty() || has_one_of(number.gap, "()[]{}")) {
      sizes.push_back(0);
      each_has_a_speaker = each_has_a_speaker && number.speaker.is_known();
    }
    ++sizes.back();
  }
  if (sizes.size() <= 1 || sizes.size() == numbers.size() ||
      (each_has_a_speaker && sizes.size() == 2))
    return std::nullopt;
  const auto odd = std::ranges::find_if(sizes, [](std::size_t size) { return size != 2; });
  return std::min<std::size_t>(odd - sizes.begin() + 1, sizes.size());
}

// CodinGame tells the side that begins that its opponent played `-1 -1`. Removes that pair, and
// returns whether it was there.
bool remove_no_move(ScannedNumbers& numbers) {
  if (numbers.size() % 2 != 0 || numbers[0].digits != "-1" || numbers[1].digits != "-1")
    return false;
  numbers.erase(numbers.begin(), numbers.begin() + 2);
  return true;
}

std::string name_of(const Speaker& speaker) {
  return speaker.mark ? std::string{letter(*speaker.mark)} : quoted_excerpt(speaker.name);
}

bool are_one(const Speaker& one, const Speaker& another) {
  return one.mark && another.mark ? one.mark == another.mark : one.name == another.name;
}

// Fails unless each mark, and each name, has every second move. Notes which mark began.
Result<void> check_turns(const std::vector<Speaker>& speakers, WrittenMoves& moves) {
  std::map<std::string, std::size_t> turns;
  for (std::size_t index = 0; index < speakers.size(); ++index) {
    const Speaker& speaker = speakers[index];
    if (speaker.mark) {
      const Mark implied = index % 2 == 0 ? *speaker.mark : other(*speaker.mark);
      if (moves.first.value_or(implied) != implied) {
        return failure(fmt::format("move {} is marked {}, but it is {}'s turn", index + 1,
                                   letter(*speaker.mark), letter(other(*speaker.mark))));
      }
      moves.first = implied;
    } else if (!speaker.name.empty()) {
      const auto entry = turns.emplace(speaker.name, index % 2).first;
      if (entry->second != index % 2)
        return failure(fmt::format("move {} is by {}, out of turn", index + 1, name_of(speaker)));
      if (turns.size() > 2 && !names_a_player(speaker.name)) {
        return failure(
            fmt::format("move {} is by {}, a third player", index + 1, name_of(speaker)));
      }
    }
  }
  return {};
}

// Sets `moves.order` from which of the moves have a player: `4 0 8` and `X4 O0 X8` are turns,
// `X: 4 8` is one side, and `X: 4 8, O: 0` is a list for each side.
Result<void> settle_order(const std::vector<Speaker>& speakers, const MoveScan& scan,
                          WrittenMoves& moves) {
  std::vector<std::size_t> named;
  for (std::size_t index = 0; index < speakers.size(); ++index) {
    if (speakers[index].is_known()) named.push_back(index);
  }
  const Speaker& opener = speakers.front();
  if (named.size() == 1 && opener.may_be_title) named.clear();
  moves.names_players = named.size() == speakers.size();
  const bool all_one = std::ranges::all_of(
      named, [&](std::size_t index) { return are_one(speakers[index], opener); });
  const bool only_began = opener.began && named.size() == 1;
  if (opener.is_known() && !named.empty() && all_one && speakers.size() > 1 && !only_began) {
    const bool is_column = named.size() == 1 && opener.name.empty() &&
                           has_one_of(scan.numbers.front().gap.substr(0, 2), ",;");
    moves.order = is_column ? Order::unsure : Order::one_side;
    moves.word = opener.mark ? name_of(opener) : "one side";
    if (is_column) moves.word.clear();
    moves.first = opener.mark;
    return {};
  }
  if (!moves.names_players && !scan.unknown.empty()) {
    moves.order = Order::unsure;
    moves.word = quoted_excerpt(scan.unknown);
    return {};
  }
  if (named.size() == 2 && named.front() == 0 && !moves.names_players) {
    const std::optional<Mark> second = speakers[named.back()].mark;
    moves.order = Order::two_lists;
    moves.first = second ? other(*second) : opener.mark;
    moves.first_list_size = named.back();
    moves.names_players = true;
    return {};
  }
  if (named.size() > 1 && !moves.names_players) {
    return failure(
        "only some moves have a player; list them in the order played, such as X0 O1 X4");
  }
  return named.empty() ? Result<void>() : check_turns(speakers, moves);
}

// In `4 X 0 O` each player follows its move, so the scan has given it to the move after.
void give_moves_to_followers(std::vector<Speaker>& speakers, const Speaker& last) {
  if (!last.is_known() || speakers.front().is_known()) return;
  speakers.erase(speakers.begin());
  speakers.push_back(last);
}

// Takes who began from statements such as `O goes first` and `You are O`.
Result<void> apply_statements(const Statements& stated, const std::vector<Speaker>& speakers,
                              WrittenMoves& moves) {
  std::optional first = moves.order == Order::turns ? stated.first : std::nullopt;
  for (std::size_t index = 0; index < std::min<std::size_t>(speakers.size(), 2); ++index) {
    const auto named = stated.marks.find(speakers[index].name);
    if (named == stated.marks.end() || (index == 1 && moves.order != Order::turns)) continue;
    first = index == 0 ? named->second : other(named->second);
  }
  if (first && moves.first && first != moves.first) {
    return failure(fmt::format("the text says that {} begins, but move 1 is marked {}",
                               letter(*first), letter(*moves.first)));
  }
  if (first) moves.first = first;
  if (!moves.first && moves.order == Order::turns && stated.likely_first) {
    moves.first = stated.likely_first;
    moves.guesses.push_back({fmt::format("took {} to have moved first, as the first player's mark",
                                         letter(*moves.first))});
  }
  return {};
}

// Fails if the text has a board such as `x2/1o1/3`, whose counts would be read as moves.
Result<void> check_no_counted_board(std::string_view text, const AnyBoard& board) {
  if (!has(text, "/")) return {};
  const std::string spaced = replace_all(text, "\n", " ");
  for (const std::string_view written : split_words(spaced)) {
    const std::string_view word = trimmed(written, "\"',.");
    if (!is_counted_board(word, board)) continue;
    const Result<BoardReading> reading = read_grid({std::string(word)}, board);
    if (reading) return failure(quoted_excerpt(word) + " is a board; give it apart from the moves");
    return failure(
        fmt::format("cannot read the board {}: {}", quoted_excerpt(word), reading.error().message));
  }
  return {};
}

// Reads the moves that are left once the statements about them are taken out.
Result<WrittenMoves> moves_beside(const Statements& stated, bool may_be_empty,
                                  const AnyBoard& board) {
  WrittenMoves moves;
  const Result<std::string> spelt = spell_out_fields(stated.rest, board, moves.guesses);
  if (!spelt) return tl::unexpected(spelt.error());
  MoveScan scan = scan_moves(*spelt, board, stated.player_one.value_or(Mark::x));
  ScannedNumbers& numbers = scan.numbers;
  if (numbers.empty() && may_be_empty) return moves;
  if (numbers.empty()) return failure("found no moves; write cells like 4 0 8");
  moves.base = scan.base ? scan.base : stated.base;
  moves.shown = stated.numbering;
  moves.unclear_tag = stated.unclear_tag;
  moves.has_prose = !scan.unknown.empty();
  if (unpack_digits(numbers, board)) moves.guesses.push_back({"read each digit as a move"});

  const bool opens_with_no_move = remove_no_move(numbers);
  if (numbers.empty()) return moves;
  const std::size_t stride = opens_with_no_move || are_pairs(numbers, board) ? 2 : 1;
  const bool has_axes = std::ranges::any_of(
      numbers, [](const auto& number) { return number.axis != MoveScan::Axis::none; });
  const std::optional odd = has_axes ? (numbers.size() / 2) + 1 : first_odd_group(numbers);
  if (stride == 1 && odd) {
    return failure(fmt::format(
        "move {} does not match the others; write all as cells, or all as (row, column)", *odd));
  }
  if (stride == 2 && !has_axes)
    moves.guesses.push_back({"read the numbers as (row, column) pairs"});
  if (has_axes && scan.has_x_and_y)
    moves.guesses.push_back({"took x for the column and y for the row"});

  std::vector<Speaker> speakers;
  for (std::size_t index = 0; index < numbers.size(); index += stride) {
    CellName name = numbers[index].name;
    if (stride == 2) name = CellName::pair(name.number, numbers[index + 1].name.number);
    // A heading such as `col row` labels only the first pair, so its order holds for later pairs.
    if (numbers[index].axis != MoveScan::Axis::none)
      moves.is_column_first = numbers[index].axis == MoveScan::Axis::column;
    if (moves.is_column_first) std::swap(name.number, name.column);
    moves.names.push_back(name);
    speakers.push_back(numbers[index].speaker);
  }
  give_moves_to_followers(speakers, scan.last_speaker);
  return settle_order(speakers, scan, moves)
      .and_then([&] { return apply_statements(stated, speakers, moves); })
      .map([&] { return std::move(moves); });
}

}  // namespace

Result<WrittenMoves> read_written_moves(std::string_view text, const AnyBoard& board) {
  return check_no_counted_board(text, board).and_then([&] {
    const Statements stated = statements_in(uncommented(text).value_or(std::string(text)), board);
    return moves_beside(stated, has(text, "[]"), board);
  });
}

}  // namespace noughts
