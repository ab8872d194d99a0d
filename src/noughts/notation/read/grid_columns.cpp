#include "noughts/notation/read/grid_columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"

namespace noughts::grid {
namespace {

using Fields = std::vector<std::vector<std::string_view>>;

Result<BoardReading> read_fields(const Fields& rows, const AnyBoard& board) {
  CellWords words;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (std::cmp_not_equal(rows[row].size(), board.width())) {
      return wrong_count(fmt::format("row {}", row + 1), rows[row].size(), "cell", board.width(),
                         board);
    }
    words.insert(words.end(), rows[row].begin(), rows[row].end());
  }
  return read_cells(words, board);
}

// Whether the border is on the left, in a grid with one column too many whose outer columns are
// both empty. A border has nothing beyond it but perhaps one space. Nothing if that does not
// decide.
std::optional<bool> border_is_left(const TextRows& lines, char separator, const Labels& labels) {
  const auto all_lines = [&](auto test) { return std::ranges::all_of(lines, test); };
  const bool flush_left = all_lines([](std::string_view line) { return line.starts_with('|'); });
  const bool flush_right =
      all_lines([](std::string_view line) { return line.ends_with('|') || line.ends_with(" | "); });
  if (!labels.before_rows && separator != ',' && flush_left == flush_right) return std::nullopt;
  return labels.before_rows || flush_left;
}

// Reads rows whose cells have a separator between them, as in `X | O |  `.
Result<BoardReading> read_separated(const TextRows& lines, char separator, const Labels& labels,
                                    const AnyBoard& board) {
  Fields rows;
  std::size_t most = 0;
  for (const std::string& line : lines)
    most = std::max(most, rows.emplace_back(split(line, separator)).size());
  const auto width = static_cast<std::size_t>(board.width());
  // An editor that trims lines removes trailing tabs, so rows of tabs are padded again.
  if (separator == '\t') most = std::max(most, width + (labels.before_rows ? 1 : 0));
  for (auto& row : rows) {
    if (separator == '\t' || (row.size() == 1 && trimmed(row.front()).empty())) row.resize(most);
  }

  // Columns beyond the board's width are its borders, or where its labels stood.
  const auto is_empty_column = [&](std::size_t column) {
    return std::ranges::all_of(rows, [&](const auto& row) {
      return row.size() <= column || trimmed(row[column]).empty();
    });
  };
  bool left = most > width && is_empty_column(0);
  bool right = most > width && is_empty_column(most - 1);
  if (left && right && most == width + 1) {
    const std::optional on_the_left = border_is_left(lines, separator, labels);
    if (!on_the_left) {
      return failure(
          "cannot tell whether the grid's outer column is a border or free cells; mark free cells "
          "with dots");
    }
    (*on_the_left ? right : left) = false;
  }
  for (auto& row : rows) {
    if (right && (row.size() == most || trimmed(row.back()).empty()) && row.size() > 1)
      row.pop_back();
    if (left) row.erase(row.begin());
  }
  return read_fields(rows, board);
}

// Takes cell N of each row from the character at `offset + N * pitch`. Nothing unless all the other
// characters are spaces.
std::optional<CellWords> cut_by_column(const TextRows& rows, std::size_t offset, std::size_t pitch,
                                       std::size_t width) {
  CellWords words;
  for (std::string row : rows) {
    row.resize(std::max(row.size(), offset + (width * pitch)), ' ');
    for (std::size_t column = 0; column < width; ++column) {
      words.emplace_back(1, std::exchange(row[offset + (column * pitch)], ' '));
    }
    if (!consists_of(row, " ")) return std::nullopt;
  }
  return words;
}

// Whether the cells are at most one space apart, and the rows are of one length and end at their
// last cell or a space after it. Such a cut is preferred to any other.
bool fits_snugly(std::span<const std::string> rows, std::size_t offset, std::size_t pitch,
                 std::size_t width) {
  const std::size_t length = rows.front().size();
  const std::size_t end = offset + ((width - 1) * pitch) + 1;
  const bool untrimmed =
      std::ranges::all_of(rows, [&](const std::string& row) { return row.size() == length; });
  return untrimmed && pitch <= 2 && (end == length || (pitch == 2 && end + 1 == length));
}

Result<BoardReading> read_cut(const CellWords& words, bool certain, const AnyBoard& board) {
  Result<BoardReading> reading = read_cells(words, board);
  constexpr std::string_view doubt =
      ", packed from the margin; other columns would fit too, so check the board";
  if (reading) {
    reading->guesses.push_back({fmt::format("read spaces as free cells{}", certain ? "" : doubt),
                                ReaderGuess::Kind::spaces_are_free});
  }
  return reading;
}

// Reads a drawing whose free cells are spaces, so that only alignment says where a mark is. It
// tries each indent and each distance between cells.
Result<BoardReading> read_aligned(TextRows rows, const Labels& labels, const AnyBoard& board) {
  constexpr std::size_t widest_pitch = 4;
  constexpr std::size_t deepest_indent = 16;
  // The column labels must line up with the cells, which mostly leaves one way to cut the rows.
  const std::string header = labels.of_columns.value_or("");
  if (header.starts_with(' ') || !labels.before_rows) rows.push_back(header);
  std::vector<CellWords> cuts;
  std::optional<CellWords> snug;
  bool first_is_flush = false;
  for (std::size_t offset = labels.before_rows ? 1 : 0; offset <= deepest_indent; ++offset) {
    for (std::size_t pitch = 1; pitch <= widest_pitch; ++pitch) {
      std::optional words = cut_by_column(rows, offset, pitch, board.width());
      if (!words) continue;
      words->resize(board.size());
      if (!snug && fits_snugly(std::span(rows).first(board.height()), offset, pitch, board.width()))
        snug = *words;
      if (cuts.empty()) first_is_flush = offset == 0 && pitch <= 2;
      if (std::ranges::count(cuts, *words) == 0) cuts.push_back(std::move(*words));
    }
  }
  if (snug) cuts = {*snug};
  if (cuts.empty() || (cuts.size() > 1 && !first_is_flush)) {
    return failure("cannot tell which column each mark is in; mark free cells with dots");
  }
  return read_cut(cuts.front(), cuts.size() == 1, board);
}

// Reads rows without separators, such as `X O .`, `XO.` or `X   O`.
Result<BoardReading> read_spaced(const TextRows& rows, const Labels& labels,
                                 const AnyBoard& board) {
  Fields words;
  Fields characters;
  for (const std::string& row : rows) {
    words.push_back(split_words(row));
    characters.push_back(split_characters(trimmed(row)));
  }
  const auto has_several = [](const auto& row) { return row.size() > 1; };
  const bool spaced = std::ranges::any_of(words, has_several);
  const bool packed = !spaced && std::ranges::any_of(characters, has_several);
  Result<BoardReading> reading = read_fields(packed ? characters : words, board);
  const bool only_marks =
      std::ranges::all_of(rows, [](std::string_view row) { return consists_of(row, "XxOo "); });
  const auto too_long = [&](const auto& row) {
    return std::cmp_greater(row.size(), board.width());
  };
  if (reading || !only_marks || std::ranges::any_of(packed ? characters : words, too_long))
    return reading;
  return read_aligned(rows, labels, board);
}

// The rows without their frame, if each has a bar at each end and none between. `| X |` has no
// frame: it is the middle cell of three, with the ends trimmed.
std::optional<TextRows> without_frame(const TextRows& rows, const AnyBoard& board) {
  TextRows inside;
  bool centred = true;
  for (const std::string& line : rows) {
    const std::string_view row = trimmed(line);
    if (std::ranges::count(row, '|') != 2 || !row.starts_with('|') || !row.ends_with('|'))
      return std::nullopt;
    const std::string& inner = inside.emplace_back(row.substr(1, row.size() - 2));
    if (std::cmp_less(inner.size(), board.width())) return std::nullopt;
    const std::string_view content = trimmed(inner);
    const bool lone =
        content.size() == 1 && (inner.find(content) == inner.size() / 2 || !line.ends_with('|'));
    centred = centred && (content.empty() || lone);
  }
  return centred ? std::nullopt : std::optional(inside);
}

}  // namespace

Result<BoardReading> read_rows(const TextRows& rows, const Labels& labels, const AnyBoard& board) {
  if (const std::optional inside = without_frame(rows, board)) return read_rows(*inside, {}, board);
  for (const char separator : {'|', ';', ',', '\t'}) {
    const auto is_separated = [&](std::string_view row) { return has(row, {&separator, 1}); };
    if (std::ranges::none_of(rows, is_separated)) continue;
    Result<BoardReading> reading = read_separated(rows, separator, labels, board);
    if (reading) return reading;
    // Try again in case the bars are doubled, as in `X || O`, or the tabs only indent the rows.
    TextRows simpler;
    for (const std::string& row : rows) {
      const bool indent_only =
          !has(trimmed(row), "\t") && std::cmp_greater_equal(trimmed(row).size(), board.width());
      simpler.emplace_back(separator == '\t' && indent_only ? trimmed(row, "\t")
                                                            : replace_all(row, "||", "|"));
    }
    if (simpler == rows) return reading;
    const Result<BoardReading> retry = read_rows(simpler, labels, board);
    return retry ? retry : reading;
  }
  return read_spaced(rows, labels, board);
}

}  // namespace noughts::grid
