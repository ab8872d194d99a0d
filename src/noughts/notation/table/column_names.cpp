#include "noughts/notation/table/column_names.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/sorting.hpp"
#include "noughts/base/spelling.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/read/cell_names.hpp"

namespace noughts::table {
namespace {

// Splits a name into words in lower case: `MoveRow2` gives `move`, `row` and `2`.
std::vector<std::string> words_of(std::string_view name) {
  std::vector<std::string> words;
  char before = ' ';
  for (const char symbol : name) {
    const bool is_part = is_ascii_letter(symbol) || is_digit(symbol);
    const bool goes_on = is_digit(symbol)
                             ? is_digit(before)
                             : is_ascii_letter(before) && (symbol >= 'a' || before < 'a');
    if (is_part && !goes_on) words.emplace_back();
    if (is_part) words.back() += lower_case({&symbol, 1});
    before = symbol;
  }
  return words;
}

// The name without case or punctuation: `Best_Move` gives `bestmove`.
std::string joined(std::string_view name) {
  std::string text;
  for (const std::string& word : words_of(name)) text += word;
  return text;
}

// A column's name, split into its words and its place in a series. `cell_1_2` has the stem ` cell `
// and the place {1, 2}, and `top_left` has the place {0}.
struct SeriesName {
  std::string stem = " ";
  std::vector<int> place;
};

SeriesName split_name(std::string_view name, const AnyBoard& board) {
  SeriesName parts;
  std::string place;
  for (const std::string& word : words_of(name)) {
    const bool is_place = board == AnyBoard() && word.size() > 1 &&
                          (cell_in_words(word) || word == "left" || word == "right");
    if (const std::optional number = parse_number<int>(word)) {
      parts.place.push_back(*number);
    } else if (is_place) {
      place += word;
    } else {
      parts.stem += word + " ";
    }
  }
  if (const std::optional cell = place.empty() ? std::nullopt : cell_in_words(place))
    parts.place.push_back(*cell);
  return parts;
}

// The same as `select_columns`, for a selector without commas.
Result<ColumnIndexes> select_part(const ColumnNames& names, std::string_view selector,
                                  const AnyBoard& board) {
  if (const auto exact = std::ranges::find(names, selector); exact != names.end())
    return ColumnIndexes{static_cast<std::size_t>(exact - names.begin())};
  if (const std::size_t dots = selector.find(".."); dots != std::string_view::npos) {
    const Result<ColumnIndexes> first = select_part(names, selector.substr(0, dots), board);
    Result<ColumnIndexes> range =
        first ? select_part(names, selector.substr(dots + 2), board) : first;
    if (!range) return range;
    const std::size_t last = std::exchange(*range, {}).back();
    for (std::size_t column = first->front(); column <= last; ++column) range->push_back(column);
    return range->empty() ? failure(quoted_excerpt(selector) + " runs backwards") : range;
  }
  if (const ColumnIndexes called = columns_called(names, {joined(selector)});
      !called.empty() && !joined(selector).empty())
    return ColumnIndexes{called.front()};
  if (const std::size_t number = parse_number<std::size_t>(selector).value_or(0);
      number - 1 < names.size())
    return ColumnIndexes{number - 1};
  for (const ColumnSeries& series : series_in(names, board)) {
    if (joined(series.stem) == joined(selector)) return series.columns;
  }
  return failure(fmt::format("there is no column {}; {}", quoted_excerpt(selector),
                             suggest(selector, {names.begin(), names.end()})));
}

}  // namespace

ColumnIndexes columns_called(const ColumnNames& names,
                             std::initializer_list<std::string_view> words, bool in_part) {
  ColumnIndexes found;
  for (const std::string_view word : words) {
    for (std::size_t column = 0; column < names.size(); ++column) {
      const std::string_view name = names[column];
      const bool matches = joined(name) == word ||
                           joined(name.substr(name.rfind('.') + 1)) == word ||
                           (in_part && std::ranges::count(words_of(name), word) > 0);
      if (matches && std::ranges::count(found, column) == 0) found.push_back(column);
    }
  }
  return found;
}

std::vector<ColumnSeries> series_in(const ColumnNames& names, const AnyBoard& board) {
  std::vector<ColumnSeries> all_series;
  for (std::size_t column = 0; column < names.size(); ++column) {
    const SeriesName parts = split_name(names[column], board);
    // A `#` marks a name that was made up for a column whose own was blank or repeated.
    if (parts.place.empty() || has(names[column], "#")) continue;
    const auto series = std::ranges::find(all_series, parts.stem, &ColumnSeries::stem);
    (series == all_series.end() ? all_series.emplace_back(ColumnSeries{parts.stem, {}}) : *series)
        .columns.push_back(column);
  }
  std::erase_if(all_series, [](const ColumnSeries& series) { return series.columns.size() < 3; });
  for (ColumnSeries& series : all_series) {
    sort_by(series.columns,
            [&](std::size_t column) { return split_name(names[column], board).place; });
  }
  return all_series;
}

Result<ColumnIndexes> select_columns(const ColumnNames& names, std::string_view selector,
                                     const AnyBoard& board) {
  if (std::ranges::count(names, selector) > 0) return select_part(names, selector, board);
  ColumnIndexes all;
  for (const std::string_view part : split(selector, ',')) {
    Result<ColumnIndexes> columns = select_part(names, trimmed(part), board);
    if (!columns) return columns;
    all.insert(all.end(), columns->begin(), columns->end());
  }
  return all;
}

std::string describe(const ColumnNames& names, const ColumnIndexes& columns) {
  std::string first = quoted_excerpt(names[columns.front()]);
  if (columns.size() == 1) return first;
  return first + (columns.size() == 2 ? " and " : " to ") + quoted_excerpt(names[columns.back()]);
}

}  // namespace noughts::table
