#include "noughts/notation/read/literal_board.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"
#include "noughts/notation/read/dictionary.hpp"
#include "noughts/notation/read/grid.hpp"
#include "noughts/notation/read/literal.hpp"

namespace noughts {
namespace {

std::size_t count_leaves(const Literal& literal) {
  std::size_t leaves = 0;
  for (const Literal& item : literal.items) leaves += count_leaves(item);
  // A string of several cells weighs as much as they do.
  return std::max({leaves, literal.is_quoted ? literal.text.size() : 0, std::size_t{1}});
}

Result<Reading> read_flat(const std::vector<Literal>& items, const Geometry& geometry) {
  CellWords words;
  std::string as_rows;
  std::size_t longest = 0;
  for (const Literal& item : items) {
    words.push_back(single_value(item).value_or(""));
    as_rows += words.back() + '\n';
    longest =
        std::max(longest, is_cell_word(words.back()) && !item.is_quoted ? 0 : words.back().size());
  }
  if (std::cmp_equal(words.size(), geometry.size())) return read_cells(words, geometry);
  if (std::cmp_equal(words.size(), geometry.size() + 1)) {
    if (words.front() != "#" || std::ranges::count(words, "#") > 1) {
      return failure(fmt::format(
          "the list has {} cells, one too many; if the first is a placeholder, delete it",
          words.size()));
    }
    Result<Reading> reading = read_cells({words.begin() + 1, words.end()}, geometry);
    if (reading) {
      reading->guesses.emplace_back(
          "took the # at index 0 for a placeholder, and index 1 for the top left");
    }
    return reading;
  }
  if (std::cmp_greater_equal(longest, geometry.width()) &&
      std::cmp_greater_equal(words.size(), geometry.height())) {
    return read_grid(as_rows, geometry);
  }
  return wrong_count("the list", words.size(), "cell", geometry.size(), geometry);
}

Result<Reading> read_nested(const std::vector<Literal>& rows, const Geometry& geometry) {
  if (std::cmp_not_equal(rows.size(), geometry.height())) {
    return wrong_count("the list", rows.size(), "row", geometry.height(), geometry);
  }
  CellWords words;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    const std::vector<Literal>& cells = rows[row].items;
    if (std::cmp_not_equal(cells.size(), geometry.width())) {
      return wrong_count(fmt::format("row {}", row + 1), cells.size(), "cell", geometry.width(),
                         geometry);
    }
    for (const Literal& cell : cells) words.push_back(single_value(cell).value_or("[...]"));
  }
  return read_cells(words, geometry);
}

Result<Reading> read_value(const Literal& literal, const ReadOptions& options) {
  if (!literal.is_list) return read_grid(literal.text, options.geometry);
  if (std::optional dictionary = read_dictionary(literal, options)) return std::move(*dictionary);
  const auto is_cell = [](const Literal& item) { return single_value(item).has_value(); };
  if (std::ranges::all_of(literal.items, is_cell))
    return read_flat(literal.items, options.geometry);
  return read_nested(literal.items, options.geometry);
}

void find_boards(const Literal& literal, const ReadOptions& options, std::vector<Reading>& found) {
  if (!literal.is_list && (!literal.is_quoted || literal.text.empty())) return;
  if (Result<Reading> reading = read_value(literal, options)) {
    if (found.empty() || found.front().marks != reading->marks)
      found.push_back(std::move(*reading));
    return;
  }
  for (const Literal& item : literal.items) find_boards(item, options, found);
}

// The part that holds most of the text is what the user meant for the board.
const Literal* bulk_of(const Literal& literal) {
  const std::size_t leaves = count_leaves(literal);
  for (const Literal& item : literal.items) {
    if (3 * count_leaves(item) >= 2 * leaves && (item.is_list || item.is_quoted))
      return bulk_of(item);
  }
  return &literal;
}

}  // namespace

std::optional<Result<Reading>> read_literal(std::string_view text, const ReadOptions& options) {
  Literal whole = parse_literal(text);
  // Outside brackets, bare words are code, titles or labels. Rows may still follow one another.
  const bool has_lists = std::ranges::any_of(whole.items, &Literal::is_list);
  const auto is_bare = [](const Literal& item) { return !item.is_list && !item.is_quoted; };
  const auto is_bare_cell = [&](const Literal& item) {
    return is_bare(item) && is_cell_word(item.text);
  };
  const bool bare_cells = !has_lists && std::ranges::any_of(whole.items, is_bare_cell);
  std::erase_if(whole.items, is_bare);
  for (Literal& item : whole.items) item.key.clear();
  if (whole.items.empty() || (bare_cells && whole.items.size() > 1)) return std::nullopt;

  std::vector<Reading> found;
  find_boards(whole, options, found);
  if (found.size() == 1) return std::move(found.front());
  if (found.size() > 1) return failure("there is more than one board here; give one alone");
  const Literal& bulk = *bulk_of(whole);
  // An aside in a title is no literal.
  const bool has_keys = !bulk.items.empty() && !bulk.items.front().key.empty();
  if (!has_keys && std::cmp_less(count_leaves(bulk), options.geometry.width())) return std::nullopt;
  return read_value(bulk, options);
}

}  // namespace noughts
