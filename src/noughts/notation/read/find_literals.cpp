#include "noughts/notation/read/find_literals.hpp"

#include <algorithm>
#include <span>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/read/dictionary.hpp"
#include "noughts/notation/read/drawn_parts.hpp"
#include "noughts/notation/read/find_drawings.hpp"
#include "noughts/notation/read/literal_board.hpp"

namespace noughts {
namespace {

using Items = std::span<const Literal>;

// Whether the item is a word without quotes or brackets.
bool is_bare(const Literal& item) { return !item.is_list && !item.is_quoted; }

// Counts the values in a literal, and how many of them could be cells.
struct Leaves {
  std::size_t all = 0;
  std::size_t cells = 0;
  bool has_marks = false;

  void add(const Literal& literal) {
    for (const Literal& item : literal.items) add(item);
    if (!literal.items.empty()) return;
    // A string such as `"XO."` counts as one value for each character.
    const bool is_row = literal.is_quoted && consists_of(literal.text, "XxOo.-_ ");
    const bool is_word = is_row || is_cell_word(literal.text);
    all += literal.is_quoted ? std::max<std::size_t>(literal.text.size(), 1) : 1;
    if (is_word || consists_of(literal.text, "-0123456789."))
      cells += literal.is_quoted ? std::max<std::size_t>(literal.text.size(), 1) : 1;
    has_marks = has_marks || (is_row ? grid::has_marks(literal.text) : is_mark_word(literal.text));
  }
};

Leaves leaves_of(const Literal& literal) {
  Leaves leaves;
  leaves.add(literal);
  return leaves;
}

Literal list_of(Items items) {
  Literal list{.is_list = true,
               .items = {items.begin(), items.end()},
               .begin = items.front().begin,
               .end = items.back().end};
  for (Literal& item : list.items) item.key.clear();
  return list;
}

// The marks with rows and columns exchanged, for R, which fills a matrix column by column.
WrittenMarks transposed(const WrittenMarks& marks, const AnyBoard& board) {
  WrittenMarks turned;
  for (int index = 0; index < board.size(); ++index) {
    const Cell cell = ((index % board.height()) * board.width()) + (index / board.height());
    turned.x[cell] = marks.x[index];
    turned.o[cell] = marks.o[index];
  }
  return turned;
}

class LiteralFinder {
 public:
  LiteralFinder(std::string& text, const ReadSettings& settings)
      : text_(text),
        settings_(settings),
        board_(settings.board),
        fills_by_row_(has(text, "byrow")) {}

  std::vector<FoundBoard> find() {
    search_loose(parse_literal(text_).items);
    // The spans of boards that stand side by side overlap. Each character is masked only once.
    std::ranges::sort(spans_);
    for (std::size_t done = 0; const auto& [begin, end] : spans_) {
      mask(text_, std::max(begin, done), end);
      done = std::max(done, end);
    }
    return std::move(finds_);
  }

 private:
  // Searches items that are in no list. A board's rows or cells may simply follow one another
  // there, as in `row1 = [...]` and `row2 = [...]`.
  void search_loose(std::vector<Literal> items) {
    std::erase_if(items, is_bare);
    for (std::size_t first = 0, last = 0; first < items.size(); first = last) {
      const std::size_t needed = parts_needed(items[first]);
      ++last;
      while (last < items.size() && needed > 0 && parts_needed(items[last]) == needed) ++last;
      if (needed == 0) {
        search(items[first]);
      } else {
        read_parts(Items(items).subspan(first, last - first), needed);
      }
    }
  }

  // If `item` is one row, or one cell in brackets, how many such items make a board. Otherwise 0.
  [[nodiscard]] std::size_t parts_needed(const Literal& item) const {
    const Leaves leaves = leaves_of(item);
    if (leaves.cells < leaves.all || !item.is_closed || board_.height() == 1) return 0;
    if (item.is_list && item.items.size() <= 1 && leaves.all == 1) return board_.size();
    const std::size_t cells = item.is_list ? item.items.size() : item.text.size();
    const bool is_row = std::cmp_equal(cells, board_.width()) && cells == leaves.all &&
                        (!item.is_list || item.items.front().key.empty());
    return is_row ? board_.height() : 0;
  }

  [[nodiscard]] std::string_view gap_between(const Literal& one, const Literal& next) const {
    return std::string_view(text_).substr(one.end, next.begin - one.end);
  }

  // Whether the rows belong to boards that are printed side by side: they take as many lines as a
  // board has rows, and no comma joins them into one list.
  [[nodiscard]] bool stand_side_by_side(Items parts) const {
    const std::size_t boards = parts.size() / board_.height();
    for (std::size_t index = 1; index < parts.size(); ++index) {
      const std::string_view gap = gap_between(parts[index - 1], parts[index]);
      if (has(gap, ",") || has(gap, "\n") != (index % boards == 0)) return false;
    }
    return true;
  }

  // Reads consecutive rows or cells as boards of `needed` parts each.
  void read_parts(Items parts, std::size_t needed) {
    const std::size_t boards = parts.size() / needed;
    if (boards > 1 && parts.size() == boards * board_.height() && stand_side_by_side(parts)) {
      for (std::size_t place = 0; place < boards; ++place) {
        std::vector<Literal> rows;
        for (std::size_t index = place; index < parts.size(); index += boards)
          rows.push_back(parts[index]);
        read_parts(rows, needed);
      }
      return;
    }
    if (parts.size() % needed == 0) {
      for (; !parts.empty(); parts = parts.subspan(needed)) {
        if (!take(list_of(parts.first(needed)))) take_if_like_a_board(list_of(parts.first(needed)));
      }
      return;
    }
    // The count fits no number of boards, so blank lines must show where each one ends.
    std::size_t first = 0;
    for (std::size_t next = 1; next < parts.size(); ++next) {
      if (std::ranges::count(gap_between(parts[next - 1], parts[next]), '\n') < 2) continue;
      read_parts(parts.subspan(first, next - first), needed);
      first = next;
    }
    first == 0 ? take_if_like_a_board(list_of(parts)) : read_parts(parts.subspan(first), needed);
  }

  // Takes the literal if it is a board, and otherwise looks for boards inside it.
  void search(const Literal& literal) {
    if (is_bare(literal) || (literal.is_quoted && literal.text.empty()) || take(literal)) return;
    const std::size_t before = finds_.size();
    if (literal.is_quoted) {
      // A string of several lines may be a prompt with boards drawn in it.
      if (!has(literal.text, "\\n")) return;
      for (FoundBoard& found : find_drawings(literal.text, board_)) {
        found.offset += literal.begin;
        finds_.push_back(std::move(found));
      }
      spans_.emplace_back(literal.begin, literal.end);
    } else if (!literal.is_closed) {
      search_loose(literal.items);
    } else {
      for (const Literal& item : literal.items) search(item);
    }
    if (finds_.size() == before) take_if_like_a_board(literal);
  }

  // Keeps the literal if it can be read as a board, and says whether it could.
  bool take(const Literal& literal) {
    Result<BoardReading> reading = read_literal(literal, settings_);
    if (!reading) return false;
    const std::string_view text = text_;
    if (text.substr(0, literal.begin).ends_with("matrix(c") && !fills_by_row_) {
      reading->marks = transposed(reading->marks, board_);
      reading->guesses.push_back({"filled the matrix column by column, as R does"});
    }
    finds_.push_back({std::move(reading), literal.begin});
    spans_.emplace_back(literal.begin, literal.end);
    return true;
  }

  // Keeps an unreadable list that has two thirds of a board's cells or more, and at most one other
  // value, so that its error is reported to the user.
  void take_if_like_a_board(const Literal& literal) {
    const Leaves leaves = leaves_of(literal);
    const bool holds_objects = !literal.items.empty() && !literal.items[0].items.empty() &&
                               !literal.items[0].items[0].key.empty();
    if (!literal.is_list || holds_objects ||
        3 * leaves.cells < 2 * static_cast<std::size_t>(board_.size()) ||
        leaves.cells + 1 < leaves.all) {
      return;
    }
    finds_.push_back({.reading = read_literal(literal, settings_),
                      .offset = literal.begin,
                      .has_letters = leaves.has_marks});
    spans_.emplace_back(literal.begin, literal.end);
  }

  std::string& text_;
  const ReadSettings& settings_;
  const AnyBoard& board_;
  /// Whether the text tells R's `matrix` to fill its rows first.
  bool fills_by_row_;
  std::vector<FoundBoard> finds_;
  std::vector<std::pair<std::size_t, std::size_t>> spans_;
};

// The innermost part that holds at least two thirds of the values. That is what the user meant as
// the board.
Literal bulk_of(const Literal& literal) {
  const std::size_t leaves = leaves_of(literal).all;
  for (const Literal& item : literal.items) {
    if (3 * leaves_of(item).all >= 2 * leaves && !is_bare(item)) return bulk_of(item);
  }
  return literal;
}

// The list or string that makes up most of `text`. Nothing if the text has only bare words.
std::optional<Literal> main_literal(std::string_view text) {
  std::vector<Literal> items = parse_literal(text).items;
  std::erase_if(items, [](const Literal& item) { return !item.is_list && item.text.size() < 2; });
  std::erase_if(items, is_bare);
  return items.empty() ? std::nullopt : std::optional(bulk_of(list_of(items)));
}

}  // namespace

std::vector<FoundBoard> take_literals(std::string& text, const ReadSettings& settings) {
  if (text.find_first_of("([{'\"") == std::string::npos) return {};
  return LiteralFinder(text, settings).find();
}

std::optional<Error> error_in_literal(std::string_view text, const ReadSettings& settings) {
  const std::optional literal = main_literal(text);
  if (!literal) return std::nullopt;
  // Words in brackets, as in `Board (my turn)`, were not meant for a board.
  const bool has_keys = !literal->items.empty() && !literal->items.front().key.empty();
  if (!has_keys && std::cmp_less(leaves_of(*literal).cells, settings.board.width()))
    return std::nullopt;
  const Result<BoardReading> reading = read_literal(*literal, settings);
  return reading ? std::nullopt : std::optional(reading.error());
}

bool is_miskeyed_dictionary(std::string_view text, const ReadSettings& settings) {
  const std::optional literal = main_literal(text);
  return literal && has_misplaced_key(*literal, settings);
}

}  // namespace noughts
