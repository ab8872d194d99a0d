// A block of lines that is not one board is cut into parts, at the plainest gaps first, until each
// part is a board or is nothing like one.
#include "noughts/notation/read/find_drawings.hpp"

#include <algorithm>
#include <array>
#include <set>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/drawn_parts.hpp"
#include "noughts/notation/read/grid.hpp"

namespace noughts {
namespace {

using grid::DrawnPart;
using grid::LineBlock;
using FoundBoards = std::vector<FoundBoard>;
/// The parts that one way of cutting gives.
using Cut = std::vector<LineBlock>;

bool is_empty_part(const DrawnPart& line) { return consists_of(line.text, " "); }

// Cuts at each line whose index passes the test, and drops that line.
template <typename Test>
Cut cut_at(const LineBlock& lines, const Test& parts_them) {
  Cut parts(1);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    parts_them(index) ? void(parts.emplace_back()) : parts.back().push_back(lines[index]);
  }
  return parts;
}

// Cuts at blank lines. Rows may be one blank line apart and boards two, so the wider gaps are tried
// first.
std::vector<Cut> at_blank_lines(const LineBlock& lines, const AnyBoard& /*board*/) {
  const auto is_blank = [&](std::size_t index) {
    return index < lines.size() && is_empty_part(lines[index]);
  };
  return {cut_at(lines, [&](std::size_t index) { return is_blank(index) && is_blank(index + 1); }),
          cut_at(lines, is_blank),
          cut_at(lines, [&](std::size_t index) { return lines[index].text.empty(); })};
}

// The characters from `begin` to `end` of each line.
LineBlock columns_of(const LineBlock& lines, std::size_t begin, std::size_t end) {
  LineBlock panel;
  for (const DrawnPart& line : lines) {
    panel.push_back({.text = line.text.substr(std::min(begin, line.text.size()), end - begin),
                     .offset = line.offset + begin,
                     .had_words = line.had_words,
                     .had_quotes = line.had_quotes});
  }
  return panel;
}

std::string with_tabs_expanded(std::string_view line) {
  constexpr std::size_t tab_stop = 8;
  std::string spaced;
  for (const char symbol : line)
    symbol == '\t' ? spaced.append(tab_stop - (spaced.size() % tab_stop), ' ') : spaced += symbol;
  return spaced;
}

// Cuts between boards that stand side by side, at columns that are blank in every line. The first
// cut uses only the widest such gutters, since narrow ones also part the cells of one board.
std::vector<Cut> at_gutters(const LineBlock& tabbed, const AnyBoard& board) {
  constexpr std::size_t most_cuts = 4;
  LineBlock lines = tabbed;
  // This has a `#` in each column where some line has a character.
  std::string ink;
  std::size_t characters = 0;
  for (DrawnPart& line : lines) {
    const std::string& text = line.text = with_tabs_expanded(line.text);
    ink.resize(std::max(ink.size(), text.size()), ' ');
    for (std::size_t at = 0; at < text.size(); ++at) ink[at] = text[at] == ' ' ? ink[at] : '#';
    characters += text.size() + 1;
  }
  const std::vector runs = split_words(ink);
  std::set<std::ptrdiff_t, std::greater<>> widths;
  for (std::size_t run = 1; run < runs.size(); ++run)
    widths.insert(runs[run].begin() - runs[run - 1].end());
  std::vector<Cut> cuts;
  for (const std::ptrdiff_t width : widths) {
    Cut panels;
    for (std::size_t first = 0, last = 0; last < runs.size(); ++last) {
      if (last + 1 < runs.size() && runs[last + 1].begin() - runs[last].end() < width) continue;
      const std::size_t begin = runs[first].data() - ink.data();
      const std::ptrdiff_t size = runs[last].end() - runs[first].begin();
      // A panel is no board if it is too narrow, or if one long line among many short ones leaves
      // the panels nearly empty. Narrower gutters would only make either worse.
      if (size < board.width() || panels.size() * lines.size() > characters) return cuts;
      panels.push_back(columns_of(lines, begin, begin + size));
      first = last + 1;
    }
    cuts.push_back(std::move(panels));
    if (cuts.size() == most_cuts) break;
  }
  return cuts;
}

// Cuts at lines that are no rows, such as a move typed between two boards, and at the longest ruled
// lines, such as `==========`.
std::vector<Cut> at_other_lines(const LineBlock& lines, const AnyBoard& board) {
  const auto rule_length = [](const DrawnPart& line) {
    return grid::is_line_art(line.text) && !has(line.text, "|") ? trimmed(line.text).size() : 0;
  };
  std::size_t longest = board.width() + 1;
  for (const DrawnPart& line : lines) longest = std::max(longest, rule_length(line));
  const auto is_typed = [&](std::size_t index) {
    return !is_empty_part(lines[index]) && !grid::is_like_a_row(lines[index].text, board);
  };
  const auto is_aside = [&](std::size_t index) {
    const std::string& text = lines[index].text;
    return is_typed(index) || (!grid::has_marks(text) && trimmed(text).ends_with(':')) ||
           (lines[index].had_words && (!has(text, "|") || !grid::has_marks(text)));
  };
  const auto is_rule = [&](std::size_t index) { return rule_length(lines[index]) == longest; };
  return {cut_at(lines, is_typed), cut_at(lines, is_aside),
          cut_at(lines, [&](std::size_t index) { return is_aside(index) || is_rule(index); })};
}

// Cuts after every `period` lines, for boards that are printed with nothing between them. The
// longest period allows three lines for each row, with a divider above and below it. The last part
// may be one line short.
std::vector<Cut> in_equal_parts(const LineBlock& spaced, const AnyBoard& board) {
  LineBlock lines = spaced;
  std::erase_if(lines, is_empty_part);
  const std::size_t height = board.height();
  std::vector<Cut> cuts;
  for (std::size_t period = 1; period <= (4 * height) + 1 && period < lines.size(); ++period) {
    const std::size_t rest = lines.size() % period;
    if ((period > 1 && period < height) || (rest != 0 && (rest < height || rest + 1 < period)))
      continue;
    Cut& parts = cuts.emplace_back();
    for (std::size_t index = 0; index < lines.size(); ++index) {
      if (index % period == 0) parts.emplace_back();
      parts.back().push_back(lines[index]);
    }
  }
  return cuts;
}

// Removes tabs that only indent the lines, and says whether it did. Other tabs separate cells.
bool remove_indent(LineBlock& lines) {
  const auto has_only_indent = [](const DrawnPart& line) {
    return line.text.empty() || (line.text[0] == '\t' && !has(trimmed(line.text), "\t"));
  };
  if (!std::ranges::all_of(lines, has_only_indent)) return false;
  for (DrawnPart& line : lines) line.text = trimmed(line.text, "\t");
  return true;
}

// The ways of cutting a block, most reliable first. A part is cut further only by the later ways.
constexpr std::array cutters{at_blank_lines, at_gutters, at_other_lines, in_equal_parts};

class DrawingFinder {
 public:
  explicit DrawingFinder(const AnyBoard& board) : board_(board) {}

  // Returns the first cut in which every part is a board, or else the cut with the most boards.
  FoundBoards find(LineBlock lines, std::size_t first_cutter = 0) {
    // In a drawing without bars, a line of spaces may be a row of free cells. Such lines at the
    // ends are kept if the block then has as many lines as the board has rows.
    const auto trim = [&](auto is_spacing) {
      while (!lines.empty() && is_spacing(lines.back())) lines.pop_back();
      lines.erase(lines.begin(), std::ranges::find_if_not(lines, is_spacing));
    };
    trim([](const DrawnPart& line) { return line.text.empty(); });
    if (std::cmp_not_equal(lines.size(), board_.height())) trim(is_empty_part);
    if (std::ranges::all_of(lines, is_empty_part)) return {};
    FoundBoard whole = read(lines);
    if (!whole.reading && remove_indent(lines)) whole = read(lines);
    if (whole.reading) {
      // A line of dashes alone between lines of words is a divider, and not the empty board.
      if (lines.size() == 1 && !lines[0].had_words && grid::is_line_art(lines[0].text)) return {};
      return {std::move(whole)};
    }

    FoundBoards best;
    if (is_like_a_board(lines)) best.push_back(std::move(whole));
    // A lone line that is too short for two boards is not worth cutting.
    if (lines.size() == 1 && lines[0].text.size() < 2 * static_cast<std::size_t>(board_.size()))
      return best;
    for (std::size_t cutter = first_cutter; cutter < cutters.size() && work_left_ > 0; ++cutter) {
      for (const Cut& cut : cutters[cutter](lines, board_)) {
        FoundBoards found_boards = find_in_parts(cut, cutter);
        if (boards_in(found_boards) > 0 && boards_in(found_boards) == found_boards.size())
          return found_boards;
        if (boards_in(found_boards) > boards_in(best)) best = std::move(found_boards);
      }
    }
    return best;
  }

 private:
  static std::size_t boards_in(const FoundBoards& found_boards) {
    return std::ranges::count_if(found_boards,
                                 [](const FoundBoard& found) { return found.reading.has_value(); });
  }

  FoundBoards find_in_parts(const Cut& cut, std::size_t cutter) {
    FoundBoards found_boards;
    if (cut.size() < 2) return found_boards;
    for (const LineBlock& part : cut) {
      FoundBoards more = find(part, cutter + 1);
      // Equal parts have no gap to show where a board ends, so every part must hold a board.
      if (cutters[cutter] == in_equal_parts && boards_in(more) == 0) return {};
      std::ranges::move(more, std::back_inserter(found_boards));
    }
    // Among drawn boards, a board on one line is more likely a row of a drawing that was cut
    // wrongly.
    const bool has_drawings = std::ranges::any_of(found_boards, &FoundBoard::is_drawn);
    for (FoundBoard& found : found_boards) {
      if (has_drawings && !found.is_drawn && found.reading &&
          signs_of(found) == BoardReading::Signs::letters)
        found.reading = failure("cannot tell where its rows begin and end");
    }
    return found_boards;
  }

  FoundBoard read(const LineBlock& lines) {
    grid::TextRows texts;
    for (const DrawnPart& line : lines) texts.push_back(line.text);
    if (lines.size() == 1 && lines[0].margin > 0)
      texts[0].erase(0, lines[0].margin + (texts[0][lines[0].margin] == ' ' ? 1 : 0));
    work_left_ -= std::ssize(lines);
    const bool has_letters = std::ranges::any_of(texts, grid::has_marks);
    Result<BoardReading> reading = read_grid(std::move(texts), board_);
    if (reading && std::ranges::any_of(lines, &DrawnPart::had_quotes) &&
        has_guess(reading->guesses, ReaderGuess::Kind::spaces_are_free))
      reading = failure("there are too few cells in quotes for a board");
    return {.reading = std::move(reading),
            .offset = lines[0].offset + lines[0].margin,
            .is_drawn = lines.size() > 1,
            .has_letters = has_letters};
  }

  // Whether lines that could not be read were probably meant as a board, so that their error
  // matters.
  [[nodiscard]] bool is_like_a_board(const LineBlock& lines) const {
    const auto is_row = [&](const DrawnPart& line) {
      return grid::is_like_a_row(line.text, board_) &&
             (has(line.text, "|") ||
              (!line.had_words && (!grid::is_line_art(line.text) ||
                                   std::cmp_equal(trimmed(line.text).size(), board_.width()))));
    };
    const auto is_marked_row = [&](const DrawnPart& line) {
      return !line.had_words && grid::has_marks(line.text) && is_row(line);
    };
    return std::ranges::count_if(lines, is_row) > 1 || std::ranges::any_of(lines, is_marked_row);
  }

  AnyBoard board_;
  /// How many more lines may be read before cutting stops. A printed game needs far fewer, but text
  /// without boards would be cut in every possible way.
  std::ptrdiff_t work_left_ = 400'000;
};

// Finds and masks boards that are one word, such as `XO..X...O`, wherever they stand.
FoundBoards take_words(std::string& text, const AnyBoard& board) {
  FoundBoards found_boards;
  const std::string spaced = replace_all(replace_all(text, "\n", " "), ",", " ");
  for (const std::string_view written : split_words(spaced)) {
    const std::string_view word = trimmed(written, ";:()");
    const auto size = std::ssize(word) - std::ranges::count(word, '/');
    if (!consists_of(word, "XxOo.-_/") || !grid::has_marks(word) ||
        std::abs(size - board.size()) > 1 || size <= board.width() + 1) {
      continue;
    }
    const std::size_t offset = written.data() - spaced.data();
    found_boards.push_back({read_grid({std::string(word)}, board), offset});
    mask(text, offset, offset + written.size());
  }
  return found_boards;
}

}  // namespace

void mask(std::string& text, std::size_t begin, std::size_t end) {
  for (std::size_t at = begin; at < end; ++at) text[at] = text[at] == '\n' ? '\n' : '(';
}

std::vector<FoundBoard> find_drawings(std::string text, const AnyBoard& board) {
  FoundBoards found_boards = take_words(text, board);
  DrawingFinder finder(board);
  for (LineBlock& block : grid::find_blocks(text, board))
    std::ranges::move(finder.find(std::move(block)), std::back_inserter(found_boards));
  return found_boards;
}

}  // namespace noughts
