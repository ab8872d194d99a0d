#include "noughts/notation/read/move_scan.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

constexpr auto filler = std::to_array<std::string_view>(
    {"a", "and", "at", "cell", "makes", "move", "moves", "played", "player", "plays", "position",
     "square", "takes", "then", "to", "turn"});

class Scanner {
 public:
  explicit Scanner(std::string_view text) : rest_(text) {}

  Result<MoveScan> scan() {
    while (!rest_.empty()) {
      const std::string_view here = rest_;
      if (take_number() || take_word() || take_punctuation()) continue;
      const std::size_t size = std::max(here.size() - rest_.size(), first_character(here).size);
      return failure("unexpected " + quoted_excerpt(here.substr(0, size)) +
                     " in the moves; write cells like 4 0 8, or pairs like (1,1) (0,0)");
    }
    return std::move(found_);
  }

 private:
  std::string_view take_while(bool (*belongs)(char)) {
    const std::string_view taken(rest_.begin(),
                                 std::find_if_not(rest_.begin() + 1, rest_.end(), belongs));
    rest_.remove_prefix(taken.size());
    before_ = taken.back();
    return taken;
  }

  bool take_number() {
    const bool negative =
        rest_.size() > 1 && rest_[0] == '-' && is_digit(rest_[1]) && has(" \n\t,([", {&before_, 1});
    if (!is_digit(rest_[0]) && !negative) return false;
    const std::string_view digits = take_while(is_digit);
    const std::string label = std::exchange(last_word_, {});
    if (label == "player" && (digits == "1" || digits == "2")) {
      note_mark(digits == "1" ? Mark::x : Mark::o);
    } else if (counts_the_move(digits, label)) {
      if (rest_.starts_with(')') || rest_.starts_with('.')) rest_.remove_prefix(1);
      gap_ += '#';
    } else {
      found_.numbers.push_back(
          {digits, std::exchange(gap_, {}), std::exchange(found_.last_mark, {})});
    }
    return true;
  }

  // `1.`, `2)`, `3:` or `Turn 4`, counting up from 0 or 1, and with the move still to come.
  bool counts_the_move(std::string_view digits, std::string_view label) {
    const bool punctuated = rest_.starts_with(". ") || rest_.starts_with(": ") ||
                            (rest_.starts_with(')') && open_brackets_ == 0);
    const bool labelled = (label == "move" || label == "turn") &&
                          rest_.find_first_of("0123456789") < rest_.find('\n');
    const std::optional number = parse_number<int>(digits);
    const bool in_sequence =
        number && (move_number_ ? *number - 1 == *move_number_ : *number == 0 || *number == 1);
    if (!in_sequence || (!punctuated && !labelled)) return false;
    move_number_ = number;
    return true;
  }

  bool take_word() {
    if (!is_ascii_letter(rest_[0])) return false;
    last_word_ = lower_case(take_while(is_ascii_letter));
    const bool column = last_word_ == "col" || last_word_ == "column";
    if (last_word_ == "x" || last_word_ == "o") {
      note_mark(last_word_ == "x" ? Mark::x : Mark::o);
    } else if (column || last_word_ == "row") {
      if (found_.numbers.empty()) found_.column_first = column;
      if (column == found_.column_first) gap_ += '#';
    } else {
      const bool names_a_cell = last_word_ == "a" && !rest_.starts_with(' ');  // as in a1
      unknown_word_ = names_a_cell || std::ranges::count(filler, last_word_) == 0;
    }
    return !unknown_word_;
  }

  bool take_punctuation() {
    if (unknown_word_) return false;
    const char next = rest_[0];
    const bool full_stop = next == '.' && (rest_.size() == 1 || !is_digit(rest_[1]));
    if (!full_stop && !has(" \t\n,;:=->/|()[]{}'\"", {&next, 1})) return false;
    if (next == '(') ++open_brackets_;
    if (next == ')') --open_brackets_;
    if (next != ' ') last_word_.clear();
    if (!has(" \t'\"", {&next, 1})) gap_ += next;
    before_ = next;
    rest_.remove_prefix(1);
    return true;
  }

  void note_mark(Mark mark) {
    found_.last_mark = mark;
    gap_ += '#';
  }

  std::string_view rest_;
  MoveScan found_;
  std::string gap_;
  std::string last_word_;
  char before_ = ' ';
  int open_brackets_ = 0;
  std::optional<int> move_number_;
  bool unknown_word_ = false;
};

}  // namespace

Result<MoveScan> scan_moves(std::string_view text) { return Scanner(text).scan(); }

}  // namespace noughts
