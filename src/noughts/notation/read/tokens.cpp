#include "noughts/notation/read/tokens.hpp"

#include <limits>

#include "noughts/base/text.hpp"

namespace noughts {
namespace {

using Kind = Token::Kind;

// The index of the first character, from `from` on, that fails `belongs`.
std::size_t end_of_run(std::string_view text, std::size_t from, bool (*belongs)(char)) {
  return std::find_if_not(text.begin() + std::min(from, text.size()), text.end(), belongs) -
         text.begin();
}

bool is_word_character(char symbol) {
  return is_ascii_letter(symbol) || static_cast<unsigned char>(symbol) >= 0x80;
}

bool is_column_letter(char symbol) { return symbol >= 'a' && symbol <= 'i'; }

// Takes a number from the start of `text`. `4.0` is the number 4, `2b` is the cell `b2`, and `0.5`
// and `3ms` are measures.
Token number_at(std::string_view& text) {
  std::size_t end = end_of_run(text, 1, is_digit);
  Token token{Kind::number, std::string(text.substr(0, end))};
  if (text.substr(end).starts_with('.') && end_of_run(text, end + 1, is_digit) > end + 1) {
    const std::size_t point = std::exchange(end, end_of_run(text, end + 1, is_digit));
    if (!consists_of(text.substr(point, end - point), ".0")) token.kind = Kind::measure;
  }
  const std::string_view unit = text.substr(end, end_of_run(text, end, is_ascii_letter) - end);
  const bool more_digits = end_of_run(text, end + unit.size(), is_digit) > end + unit.size();
  if (unit.size() == 1 && is_column_letter(unit[0]) && !more_digits && token.is_number()) {
    token = {Kind::cell, std::string(unit) + token.text};
    ++end;
  } else if (unit.size() > 1 || unit == "s" || text.substr(end).starts_with('%')) {
    token.kind = Kind::measure;
    end += std::max<std::size_t>(unit.size(), 1);
  }
  if (token.kind == Kind::measure) token.text = text.substr(0, end);
  text.remove_prefix(end);
  return token;
}

// Takes a word or a cell from the start of `text`. `after_digit` says that it follows a row such as
// `r1`, so that `c2` is a column and not a cell.
Token word_at(std::string_view& text, bool after_digit) {
  std::size_t end = end_of_run(text, 1, is_word_character);
  Token token{Kind::word, std::string(text.substr(0, end))};
  const std::size_t digits_end = end_of_run(text, end, is_digit);
  // These words leave their number to stand alone, as in `X4`, `r1c2` and `player1`.
  const auto takes_number = [&] {
    return token.is({"x", "o", "y", "r", "row", "col", "column", "cell", "player"}) ||
           (token.text == "c" && after_digit && digits_end == text.size()) ||
           (token.text == "c" && after_digit && !is_ascii_letter(text[digits_end]));
  };
  if (digits_end > end && !takes_number()) {
    if (end == 1 && is_column_letter(text[0])) token.kind = Kind::cell;
    end = digits_end;
    token.text = text.substr(0, end);
  }
  text.remove_prefix(end);
  // What follows an apostrophe is dropped, as in `computer's` and `I'll`, but `don't` means `not`.
  const std::size_t tail = text.starts_with('\'') ? end_of_run(text, 1, is_ascii_letter) : 0;
  if (tail > 1) {
    if (text.substr(0, tail) == "'t") token.text = "not";
    text.remove_prefix(tail);
  }
  return token;
}

}  // namespace

CellName Token::name() const {
  const std::string_view digits = std::string_view(text).substr(kind == Kind::cell ? 1 : 0);
  const int number = parse_number<int>(digits).value_or(std::numeric_limits<int>::max());
  if (kind == Kind::cell) return {number, text[0] - 'a', CellName::Form::lettered};
  return {number};
}

Tokens::Tokens(std::string_view text) {
  const std::string lower = lower_case(text);
  tokens_.reserve(std::min<std::size_t>(text.size(), 16));
  for (std::string_view rest = lower; !rest.empty();) {
    const char before = rest.data() == lower.data() ? ' ' : *(rest.data() - 1);
    const bool is_minus =
        rest[0] == '-' && rest.size() > 1 && is_digit(rest[1]) && has(" \n\t,([:=", {&before, 1});
    if (rest[0] == ' ' || rest[0] == '\t') {
      rest.remove_prefix(1);
      continue;
    }
    const std::size_t offset = lower.size() - rest.size();
    if (is_digit(rest[0]) || is_minus) {
      tokens_.push_back(number_at(rest));
    } else if (is_word_character(rest[0])) {
      tokens_.push_back(word_at(rest, is_digit(before) && (*this)[size() - 2].text == "r"));
    } else {
      tokens_.push_back({Kind::symbol, std::string(1, rest[0])});
      rest.remove_prefix(1);
    }
    tokens_.back().offset = offset;
    tokens_.back().touches = before != ' ' && before != '\t';
  }
}

}  // namespace noughts
