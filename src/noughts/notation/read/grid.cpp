#include "noughts/notation/read/grid.hpp"

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/read/grid_columns.hpp"

namespace noughts {
namespace {

using grid::Lines;

Result<Reading> read_drawing(const Lines& lines, grid::Labels labels, const Geometry& geometry) {
  Lines rows = grid::find_rows(lines, geometry.width(), geometry.height());
  if (std::cmp_not_equal(rows.size(), geometry.height())) {
    // A spreadsheet's single column.
    if (std::cmp_equal(rows.size(), geometry.size())) {
      if (Result<Reading> column = read_cells(rows, geometry)) return column;
    }
    return wrong_count("the grid", rows.size(), "row", geometry.height(), geometry);
  }
  // Numbers may be cells or labels. They are labels only if the rows make no sense otherwise.
  Result<Reading> reading = grid::read_rows(rows, labels, geometry);
  if (!reading && grid::blank_row_labels(rows, true)) {
    labels.before_rows = true;
    reading = grid::read_rows(rows, labels, geometry);
  }
  if (reading || !grid::blank_row_labels(rows, false)) return reading;
  const Result<Reading> retry = grid::read_rows(rows, labels, geometry);
  return retry ? retry : reading;
}

Result<Reading> read_lines(Lines lines, const Geometry& geometry) {
  Result<Reading> reading = read_drawing(lines, {}, geometry);
  if (reading) return reading;
  const std::size_t rows_with_labels =
      grid::find_rows(lines, geometry.width(), geometry.height()).size();
  const std::optional labels = grid::take_column_labels(lines, geometry.width());
  if (!labels) return reading;
  const Result<Reading> retry = read_drawing(lines, {.of_columns = labels}, geometry);
  return retry || std::cmp_not_equal(rows_with_labels, geometry.height()) ? retry : reading;
}

// `pieces` are all the cells, or all the rows.
Result<Reading> read_pieces(std::vector<std::string_view> pieces, const Geometry& geometry) {
  const auto fits = [&] {
    return std::cmp_equal(pieces.size(), geometry.size()) ||
           std::cmp_equal(pieces.size(), geometry.height());
  };
  // Data sets end a line with its class, such as `positive`.
  std::optional<std::string> guess;
  if (!fits() && grid::is_prose(pieces.back())) {
    guess = "ignored " + quoted_excerpt(trimmed(pieces.back()));
    pieces.pop_back();
  }
  // So is a frame no part of the board, unless it leaves the count right.
  if (!fits() && pieces.size() > 2 && pieces.back().empty()) {
    pieces.pop_back();
    if (pieces.front().empty()) pieces.erase(pieces.begin());
  }
  const Lines words(pieces.begin(), pieces.end());
  const bool are_cells =
      std::ranges::all_of(words, [](std::string_view word) { return trimmed(word).size() <= 1; });
  Result<Reading> reading =
      wrong_count("the line", words.size(), "cell", geometry.size(), geometry);
  if (std::cmp_equal(words.size(), geometry.size())) {
    reading = read_cells(words, geometry);
  } else if (fits() && !(are_cells && std::ranges::any_of(words, [&](const auto& word) {
                           return std::cmp_not_equal(word.size(), geometry.width());
                         }))) {
    reading = grid::read_rows(words, {}, geometry);
  }
  if (reading && guess) reading->guesses.push_back(*guess);
  return reading;
}

Result<Reading> read_one_line(std::string_view line, const Geometry& geometry) {
  for (const char separator : {'/', ';', '|', ',', '\t'}) {
    if (has(trimmed(line, " \t"), {&separator, 1}) ||
        (separator == '\t' && std::ranges::count(line, '\t') > 1)) {
      return read_pieces(split(line, separator), geometry);
    }
  }
  const std::vector words = split_words(line);
  // Spaces are free cells only where nothing else is.
  const bool only_marks = consists_of(line, "XxOo ");
  const bool fills_the_board = only_marks && std::cmp_equal(line.size(), geometry.size());
  if (!fills_the_board && words.size() > 1) {
    Result<Reading> reading = read_pieces(words, geometry);
    const bool complete =
        std::cmp_equal(line.size() - std::ranges::count(line, ' '), geometry.size());
    if (!only_marks || complete) return reading;
  }
  const std::vector cells =
      split_characters(only_marks && (fills_the_board || words.size() > 1) ? line : trimmed(line));
  if (std::cmp_not_equal(cells.size(), geometry.size())) {
    return wrong_count("the line", cells.size(), "cell", geometry.size(), geometry);
  }
  Result<Reading> reading = read_cells({cells.begin(), cells.end()}, geometry);
  if (reading && fills_the_board && has(line, " "))
    reading->guesses.emplace_back("read spaces as free cells");
  return reading;
}

Result<Reading> read_block(Lines lines, const Geometry& geometry) {
  Lines written = lines;
  std::erase_if(written, [](std::string_view line) { return trimmed(line, " ").empty(); });
  if (written.size() == 1 || (written.empty() && lines.size() == 1)) {
    Result<Reading> reading =
        read_one_line(written.empty() ? lines.front() : written.front(), geometry);
    // One row of marks between two of spaces is a drawing too.
    const auto is_full_row = [&](std::string_view line) {
      return std::cmp_greater_equal(line.size(), geometry.width());
    };
    if (reading || lines.size() == 1 || !std::ranges::all_of(lines, is_full_row)) return reading;
  }
  return read_lines(std::move(lines), geometry);
}

// The stretches between lines of prose that could be a board, rather than an underline or a move
// that someone typed.
std::vector<Lines> find_blocks(const std::vector<std::string_view>& lines,
                               const Geometry& geometry) {
  std::vector<Lines> blocks(1);
  for (const std::string_view line : lines) {
    if (grid::is_prose(line)) {
      blocks.emplace_back();
    } else if (!line.empty() || blocks.size() == 1 || !blocks.back().empty()) {
      blocks.back().emplace_back(line);
    }
  }
  if (blocks.size() == 1) return blocks;
  std::erase_if(blocks, [&](const Lines& block) {
    std::size_t content = 0;
    for (const std::string& line : block) {
      if (!consists_of(line, "=+ ") && (block.size() > 2 || !consists_of(line, "-_* ")))
        content += line.size();
    }
    return std::cmp_less(content, geometry.width() + 1);
  });
  // Beside prose, an empty line is spacing and never a row.
  for (Lines& block : blocks) {
    while (block.back().empty()) block.pop_back();
    while (block.front().empty()) block.erase(block.begin());
  }
  return blocks;
}

Result<Reading> read_between_prose(std::string_view text, const Geometry& geometry) {
  if (text.ends_with('\n')) text.remove_suffix(1);
  const std::vector lines = split(text, '\n');
  std::vector<Lines> blocks = find_blocks(lines, geometry);
  if (blocks.size() > 1)
    return failure("there seems to be more than one board here; give one alone");
  if (blocks.empty() || consists_of(text, "\n")) {
    const std::string found = trimmed(text).empty()
                                  ? "the input is empty"
                                  : "found no board in " + quoted_excerpt(trimmed(text));
    return failure(found + "; write a position like XO..X...O");
  }
  Result<Reading> reading = read_block(std::move(blocks.front()), geometry);
  const auto prose = std::ranges::find_if(lines, grid::is_prose);
  if (reading && prose != lines.end()) {
    const bool more = std::any_of(prose + 1, lines.end(), grid::is_prose);
    reading->guesses.push_back("ignored " + quoted_excerpt(trimmed(*prose)) +
                               (more ? " and other text" : ""));
  }
  return reading;
}

}  // namespace

Result<Reading> read_grid(std::string_view text, const Geometry& geometry) {
  // As a debugger shows a string.
  const std::string unescaped = replace_all(text, "\\n", "\n");
  Result<Reading> reading = read_between_prose(unescaped, geometry);
  // The board may share its first line with a caption: `board: XO..X...O`.
  const std::size_t caption = unescaped.find_first_of(":=");
  if (reading || caption == std::string::npos || !grid::is_prose(unescaped.substr(0, caption)))
    return reading;
  std::string_view rest = std::string_view(unescaped).substr(caption + 1);
  if (rest.starts_with(' ')) rest.remove_prefix(1);
  if (rest.starts_with('\n') || rest.empty()) return reading;
  return read_between_prose(rest, geometry);
}

}  // namespace noughts
