#include "noughts/notation/read/drawn_parts.hpp"

#include <algorithm>
#include <optional>
#include <span>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/read/grid_lines.hpp"

namespace noughts::grid {
namespace {

using WordSpan = std::span<const std::string_view>;

void blank(std::string& line, std::size_t at, std::size_t size) {
  line.replace(at, size, size, ' ');
}

// Removes the quotes round single cells: `'X'` becomes ` X `, and `""` becomes a dot. Returns
// whether there were any.
bool unquote_cells(std::string& line) {
  bool found = false;
  const auto is_apart = [&](std::size_t at) {
    return at >= line.size() || (!is_ascii_letter(line[at]) && !is_digit(line[at]));
  };
  for (std::size_t at = 0; (at = line.find_first_of("'\"", at)) != std::string::npos; ++at) {
    const std::size_t end = line.find(line[at], at + 1);
    if (end > at + 2 || !is_apart(at - 1) || !is_apart(end + 1)) continue;
    line[at] = line[end] = ' ';
    if (line[at + 1] == ' ') line[at + 1] = '.';
    at = end;
    found = true;
  }
  return found;
}

// Replaces what consoles print round a table with spaces or plain labels: R's `[,1]`, `[1,]`, `[1]`
// and `<NA>`, and JavaScript's `(index)`.
void undo_console_labels(std::string& line) {
  line = replace_all(replace_all(line, "(index)", "       "), "<NA>", "  . ");
  if (has(line, "|") || has(line, "\t")) line = replace_all(line, "Values", "      ");
  const std::size_t indent = line.find_first_not_of(' ');
  for (std::size_t at = 0; (at = line.find('[', at)) != std::string::npos; ++at) {
    // R's labels have at most two characters inside the brackets, so the third must be the `]`.
    std::string inside = line.substr(at + 1, 3);
    inside.resize(std::min(inside.find(']'), inside.size()));
    const bool is_label = inside.size() == 2 && has(inside, ",") && inside != ",," &&
                          consists_of(inside, "0123456789,");
    const bool starts_vector =
        inside == "1" && at == indent && line.find('[', at + 1) == std::string::npos;
    if ((!is_label && !starts_vector) || at + inside.size() + 1 >= line.size()) continue;
    blank(line, at, inside.size() + 2);
    if (is_label) line[at + 2] = trimmed(inside, ",").front();
  }
}

// Splits a line at spaces, and also after a caption that touches the board, as in `Board:X|O|.`.
std::vector<std::string_view> words_in(std::string_view line) {
  std::vector<std::string_view> words;
  for (std::string_view word : split_words(line)) {
    const std::size_t end = word.find_first_of(":=");
    if (end < word.size() - 1 && word[end + 1] != ':' && is_prose(word.substr(0, end))) {
      words.push_back(word.substr(0, end + 1));
      word.remove_prefix(end + 1);
    }
    words.push_back(word);
  }
  return words;
}

bool is_wordy(std::string_view word) {
  return word.find_first_of("()[]{}<") != std::string_view::npos || word == "//" || is_prose(word);
}

// Whether a tab or more than one space lies between two words of one line.
bool has_gap(std::string_view left, std::string_view right) {
  return right.begin() - left.end() > 1 || *left.end() == '\t';
}

// The words from `first` to `last`, without those at either end that belong to the prose beside
// them. The `3:` of `Turn 3:` and the X of `X wins` look like cells, so the words between the prose
// and the nearest wide gap are dropped, if they are too few to be a row of `width` cells.
WordSpan without_ends_of_prose(WordSpan all, std::size_t first, std::size_t last,
                               std::size_t width) {
  const auto may_be_prose = [&](std::size_t at, std::size_t passed) {
    return passed < width - 1 && !has(all[at], "|");
  };
  for (std::size_t at = first; first > 0 && at + 1 < last && may_be_prose(at, at - first); ++at) {
    const bool ends_caption = all[at].ends_with(':') || all[at] == "=";
    if (!ends_caption && (has_gap(all[at - 1], all[at]) || all[at - 1].ends_with(':'))) break;
    if (ends_caption || has_gap(all[at], all[at + 1])) {
      first = at + 1;
      break;
    }
  }
  for (std::size_t at = last - 1; last < all.size() && at > first; --at) {
    if (!may_be_prose(at, last - 1 - at) || has_gap(all[at], all[at + 1])) break;
    if (has_gap(all[at - 1], all[at]) || all[at] == "#") last = at;
  }
  return all.subspan(first, last - first);
}

// The longest run of words that has no prose and no brackets in it. Empty if there is none.
WordSpan plainest_run(WordSpan words, std::size_t width) {
  std::size_t first = 0;
  std::size_t last = 0;
  std::ptrdiff_t longest = 0;
  for (std::size_t start = 0, end = 0; end < words.size(); ++end) {
    if (is_wordy(words[end])) {
      start = end + 1;
    } else if (words[end].end() - words[start].begin() > longest) {
      longest = words[end].end() - words[start].begin();
      first = start;
      last = end + 1;
    }
  }
  return longest == 0 ? WordSpan() : without_ends_of_prose(words, first, last, width);
}

// The line with its captions and remarks blanked out. Nothing if no row of a board is left.
std::optional<DrawnPart> drawn_part(std::string line, const AnyBoard& board) {
  undo_console_labels(line);
  const bool had_quotes = unquote_cells(line);
  const std::vector words = words_in(line);
  const bool opens_brackets = has(line, "(");
  for (const std::string_view word : words) {
    const bool is_arrow = word.ends_with('>') && consists_of(word, "-=>");
    const bool is_count =
        word.ends_with(')') && consists_of(word, "0123456789)") && !opens_brackets;
    if (is_arrow || is_count) blank(line, word.data() - line.data(), word.size());
  }
  if (std::ranges::none_of(words, is_wordy))
    return DrawnPart{.text = line, .had_quotes = had_quotes};
  const WordSpan run = plainest_run(words, board.width());
  if (run.empty()) return std::nullopt;
  const std::size_t begin = run.front().data() - line.data();
  const std::size_t end = run.back().end() - std::string_view(line).begin();
  const std::string_view before = trimmed(std::string_view(line).substr(0, begin));
  const std::string_view after = std::string_view(line).substr(end);
  const std::string_view part = std::string_view(line).substr(begin, end - begin);
  // `--- Turn 3 ---` and `Thinking ...` hold no row of free cells.
  const bool is_set_off = before.empty()
                              ? after.starts_with("  ") || trimmed(after).starts_with('<')
                              : before.ends_with(':') || before.ends_with('=');
  const bool is_surely_drawn = has_marks(part) || has_any(part, {"|", "+"});
  if (!is_like_a_row(part, board) || (!is_surely_drawn && !is_set_off)) return std::nullopt;

  const std::size_t margin = before.empty() ? 0 : before.end() - std::string_view(line).begin();
  if (!trimmed(after).empty()) line.resize(end);
  blank(line, 0, margin);
  return DrawnPart{.text = line, .margin = margin, .had_words = true, .had_quotes = had_quotes};
}

}  // namespace

bool has_marks(std::string_view text) { return text.find_first_of("XxOo") != std::string::npos; }

bool is_like_a_row(std::string_view text, const AnyBoard& board) {
  // A word such as `None` is long enough for a row, but is one cell.
  if (trimmed(text).size() > 3 && is_ascii_letter(trimmed(text)[0]) && is_cell_word(text))
    return false;
  const int bars = static_cast<int>(std::ranges::count(text, '|'));
  const auto signs = std::ranges::count_if(
      text, [](char symbol) { return symbol != ' ' && symbol != ',' && symbol != '\t'; });
  return std::max(bars, static_cast<int>(std::ranges::count(text, '\t'))) >= board.width() - 1 ||
         signs >= board.width() || has(text, ",,");
}

std::vector<LineBlock> find_blocks(std::string_view text, const AnyBoard& board) {
  std::vector<LineBlock> blocks(1);
  std::size_t line_end = text.find('\n');
  for (std::size_t start = 0; start < text.size();) {
    if (start > line_end) line_end = text.find('\n', start);
    std::string_view line = text.substr(start, line_end - start);
    // A debugger shows the end of a line as a backslash and an n.
    const std::size_t escape = line.find("\\n");
    line = line.substr(0, escape);
    if (std::optional part = drawn_part(std::string(line), board)) {
      part->offset = start;
      blocks.back().push_back(std::move(*part));
    } else if (!blocks.back().empty()) {
      blocks.emplace_back();
    }
    start += line.size() + (escape == std::string_view::npos ? 1 : 2);
  }
  return blocks;
}

}  // namespace noughts::grid
