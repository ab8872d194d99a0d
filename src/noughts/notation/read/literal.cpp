#include "noughts/notation/read/literal.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "noughts/base/text.hpp"
#include "noughts/game/ultimate/rules.hpp"

namespace noughts {
namespace {

constexpr int deepest_list = 12;
constexpr std::string_view openers = "([{";
constexpr std::string_view closers = ")]}";
constexpr std::string_view word_ends = " \t\n([{}]),;:='\"";

bool is_alphanumeric(char symbol) { return is_ascii_letter(symbol) || is_digit(symbol); }

// Gathers one list's items, and interprets the commas, colons and semicolons between them.
class ListBuilder {
 public:
  void add(Literal item) {
    item.key = std::exchange(key_, {});
    list_.items.push_back(std::move(item));
    has_value_ = true;
  }

  // A hole, as in `[X,,O]`, is a free cell.
  void add_hole(std::size_t place) { add({.begin = place, .end = place}); }

  void comma(std::size_t place) {
    if (!has_value_) add_hole(place);
    has_value_ = false;
  }

  // The last item turns out to be the key of the next.
  void key_ends() {
    if (!has_value_) return;
    key_.push_back(std::move(list_.items.back()));
    key_.front().key.clear();
    list_.items.pop_back();
    has_value_ = false;
  }

  // MATLAB ends a row with a semicolon: `[1 0 0; 0 1 0]`.
  void row_ends(std::size_t place) {
    list_.begin = list_.items.empty() ? place : list_.items.front().begin;
    list_.end = list_.items.empty() ? place : list_.items.back().end;
    rows_.push_back(std::exchange(list_, {.is_list = true}));
    has_value_ = false;
  }

  Literal finish(std::size_t begin, std::size_t end, bool is_closed) {
    if (!rows_.empty()) {
      if (!list_.items.empty()) row_ends(end);
      list_.items = std::move(rows_);
    }
    list_.begin = begin;
    list_.end = end;
    list_.is_closed = is_closed;
    return std::move(list_);
  }

 private:
  Literal list_{.is_list = true};
  std::vector<Literal> rows_;
  std::vector<Literal> key_;
  bool has_value_ = false;
};

class LiteralParser {
 public:
  explicit LiteralParser(std::string_view text) : size_(text.size()), rest_(text) {}

  Literal parse_list(int depth) {
    ListBuilder list;
    const std::size_t begin = depth > 0 ? place() - 1 : 0;
    while (!rest_.empty()) {
      const char next = rest_.front();
      if (skip_comment() || take_holes(list) || take_string(list) || take_word(list)) continue;
      rest_.remove_prefix(1);
      if (has(openers, {&next, 1}) && depth < deepest_list) {
        list.add(parse_list(depth + 1));
      } else if (has(closers, {&next, 1}) && depth > 0) {
        return list.finish(begin, place(), true);
      } else if (next == ',') {
        list.comma(place());
        // Java prints a last cell that is a space as `[X, O,  ]`.
        if (rest_.starts_with("  ]")) list.add_hole(place());
      } else if (next == ';' && depth > 0) {
        list.row_ends(place());
      } else if (next == ':' || next == '=') {
        skip(">");
        list.key_ends();
      } else if (next == ' ' && rest_.size() > 1 && rest_[0] == ':' && is_ascii_letter(rest_[1])) {
        skip(":");  // a symbol, as in `(:x :o)`
      }
    }
    return list.finish(begin, place(), false);
  }

 private:
  [[nodiscard]] std::size_t place() const { return size_ - rest_.size(); }

  bool skip(std::string_view text) {
    if (!rest_.starts_with(text)) return false;
    rest_.remove_prefix(text.size());
    return true;
  }

  std::string_view take_through(std::string_view end) {
    const std::string_view taken = rest_.substr(0, rest_.find(end));
    rest_.remove_prefix(taken.size());
    skip(end);
    return taken;
  }

  bool skip_comment() {
    const bool block = skip("/*");
    if (!block && !skip("//") && !skip("# ") && !skip(";;")) return false;
    take_through(block ? "*/" : "\n");
    return true;
  }

  // Reads the holes of a sparse array as JavaScript consoles print them: `<2 empty items>`, or
  // `empty × 2`, which `plain_text` has turned into `empty X 2`.
  bool take_holes(ListBuilder& list) {
    std::string_view count = rest_;
    const bool in_angles = count.starts_with('<');
    if (!in_angles && !count.starts_with("empty X ")) return false;
    count.remove_prefix(in_angles ? 1 : 8);
    const std::size_t digits = std::min(count.find_first_not_of("0123456789"), count.size());
    const std::optional holes = parse_number<int>(count.substr(0, digits));
    if (!holes || *holes > Ultimate::size()) return false;
    if (in_angles && !count.substr(digits).starts_with(" empty")) return false;
    rest_ = count.substr(digits);
    if (in_angles) take_through(">");
    for (int hole = 0; hole < *holes; ++hole) list.add_hole(place());
    return true;
  }

  // Reads a string that closes on its own line. Any other quote is an apostrophe, or Lisp's quote
  // as in `'(x o)`.
  bool take_string(ListBuilder& list) {
    const char quote = rest_.front();
    if (quote != '"' && quote != '\'') return false;
    const std::size_t end = rest_.find_first_of(std::string{quote, '\n'}, 1);
    if (end == std::string_view::npos || rest_[end] != quote) return false;
    const char after = end + 1 < rest_.size() ? rest_[end + 1] : ' ';
    if (quote == '\'' && (is_alphanumeric(after) || after == '(')) return false;
    const std::string_view text = rest_.substr(1, end - 1);
    list.add({.is_quoted = true,
              .text = text == "\\0" ? "" : std::string(text),
              .begin = place(),
              .end = place() + end + 1});
    rest_.remove_prefix(end + 1);
    return true;
  }

  bool take_word(ListBuilder& list) {
    if (rest_.size() > 1 && rest_[0] == '<' && is_ascii_letter(rest_[1])) {  // `<Mark.X: 1>`
      const std::size_t begin = place();
      const std::string_view inside = take_through(">").substr(1);
      list.add({.text = std::string(inside.substr(0, inside.find(':'))),
                .begin = begin,
                .end = place()});
      return true;
    }
    std::size_t end = 0;
    while ((end = rest_.find_first_of(word_ends, end)) < rest_.size() &&
           rest_.substr(end, 2) == "::")
      end += 2;
    const std::string_view word = rest_.substr(0, end);
    if (word.empty()) return false;
    rest_.remove_prefix(word.size());
    // A word that touches a bracket or a quote is a call or a prefix, and is dropped: `array(`,
    // `%w[`, `b'X'`. So is the first word of Lisp's `(list ...)` and `(vector ...)`.
    const bool prefix = !rest_.empty() && has("([{'\"", rest_.substr(0, 1));
    if (!prefix && word != "list" && word != "vector")
      list.add({.text = std::string(word), .begin = place() - word.size(), .end = place()});
    return true;
  }

  std::size_t size_;
  std::string_view rest_;
};

}  // namespace

std::optional<std::string> single_value(const Literal& literal) {
  if (literal.items.size() > 1 || (!literal.items.empty() && !literal.items[0].key.empty()))
    return std::nullopt;
  return literal.items.empty() ? literal.text : single_value(literal.items.front());
}

const Literal* member(const Literal& object, std::string_view key) {
  const auto found = std::ranges::find_if(object.items, [&](const Literal& item) {
    return !item.key.empty() && lower_case(item.key.front().text) == key;
  });
  return found == object.items.end() ? nullptr : &*found;
}

Literal parse_literal(std::string_view text) { return LiteralParser(text).parse_list(0); }

}  // namespace noughts
