#include "noughts/notation/read/dictionary.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cell_names.hpp"
#include "noughts/notation/read/cells.hpp"

namespace noughts {
namespace {

struct KeyedCell {
  std::string key;
  std::string value;
};

// A key as text. The tuple `(1, 2)` becomes `1 2 `.
std::string flattened(const Literal& key) {
  std::string text = key.text;
  for (const Literal& item : key.items) text += flattened(item) + ' ';
  return text;
}

// Reads `4: 'X'`, and with `pairs_allowed` also `[4, 'X']` and Lisp's `(4 . X)`.
std::optional<KeyedCell> entry_of(const Literal& item, bool pairs_allowed) {
  const std::vector<Literal>& parts = item.items;
  const bool pair = pairs_allowed && item.key.empty() &&
                    (parts.size() == 2 || (parts.size() == 3 && parts[1].text == "."));
  if (!pair && item.key.empty()) return std::nullopt;
  const std::optional value = single_value(pair ? parts.back() : item);
  if (!value || (!pair && item.is_list && item.items.empty())) return std::nullopt;
  return KeyedCell{.key = flattened(pair ? parts.front() : item.key.front()), .value = *value};
}

std::optional<CellName> place_named(std::string_view key) {
  const std::optional cell = cell_in_words(key);
  return cell ? std::optional(CellName{*cell}) : std::nullopt;
}

// The cell that a key such as `4`, `1,1` or `1 1` names.
std::optional<CellName> place_numbered(std::string_view key) {
  std::vector<int> numbers;
  const std::string spaced = replace_all(trimmed(key, "()"), ",", " ");
  for (const std::string_view word : split_words(spaced)) {
    const std::optional number = parse_number<int>(word);
    if (!number) return std::nullopt;
    numbers.push_back(*number);
  }
  if (numbers.size() == 2) return CellName::pair(numbers[0], numbers[1]);
  return numbers.size() == 1 ? std::optional(CellName{numbers[0]}) : std::nullopt;
}

// The cell that each key names, as `place` reads it. Empty unless it can read them all.
std::vector<CellName> places_of(const std::vector<KeyedCell>& entries,
                                std::optional<CellName> (*place)(std::string_view)) {
  std::vector<CellName> names;
  for (const KeyedCell& entry : entries) {
    const std::optional name = place(entry.key);
    if (!name) return {};
    names.push_back(*name);
  }
  return names;
}

Result<BoardReading> with_guesses(Result<BoardReading> reading, const ReaderGuesses& guesses,
                                  const Numbering& numbering) {
  if (reading) add_guesses(reading->guesses, guesses);
  if (reading) reading->numbering = numbering;
  return reading;
}

// The cell that each key names. Fails if a key is off the board or comes twice.
Result<std::vector<Cell>> cells_named(const std::vector<CellName>& keys,
                                      const Numbering& numbering) {
  std::vector<Cell> cells;
  for (const CellName& key : keys) {
    const std::optional cell = numbering.find(to_text(key));
    if (!cell || std::ranges::count(cells, *cell) > 0) {
      return failure(
          fmt::format("the key {} {}", to_text(key), cell ? "comes twice" : "is off the board"));
    }
    cells.push_back(*cell);
  }
  return cells;
}

// Reads a dictionary whose keys say where its cells are.
Result<BoardReading> read_placed(const std::vector<KeyedCell>& entries,
                                 const std::vector<CellName>& keys, const ReadSettings& settings) {
  ReaderGuesses guesses;
  const Numbering numbering = find_numbering(keys, settings, {}, guesses);
  const Result<std::vector<Cell>> cells = cells_named(keys, numbering);
  if (!cells) return tl::unexpected(cells.error());
  CellWords words(settings.board.size());
  for (std::size_t index = 0; index < entries.size(); ++index)
    words[(*cells)[index]] = entries[index].value;
  Result<BoardReading> reading = read_cells(words, settings.board);
  if (reading) reading->is_sparse = cells->size() != words.size();
  return with_guesses(std::move(reading), guesses, numbering);
}

// Reads a dictionary in the order written, whatever its keys. It must list every cell.
Result<BoardReading> read_in_order(const std::vector<KeyedCell>& entries, const AnyBoard& board,
                                   const Numbering& numbering) {
  if (std::cmp_not_equal(entries.size(), board.size())) {
    return failure("cannot tell which cell the key " + quoted_excerpt(entries.front().key) +
                   " names; use cell numbers, or list every cell");
  }
  CellWords words;
  for (const KeyedCell& entry : entries) words.push_back(entry.value);
  return with_guesses(read_cells(words, board),
                      {{"took the cells in the order written, from " +
                        quoted_excerpt(entries.front().key) + " at the top left"}},
                      numbering);
}

// The keys and values of `list`. Empty unless every item has both.
std::vector<KeyedCell> entries_of(const Literal& list, const AnyBoard& board) {
  std::vector<KeyedCell> entries;
  for (const Literal& item : list.items) {
    // A list with as many pairs as the board has rows more likely holds rows than keys and values.
    const std::optional entry =
        entry_of(item, std::cmp_not_equal(list.items.size(), board.height()));
    if (!entry) return {};
    entries.push_back(*entry);
  }
  // Programs that count cells from 1 often leave a key 0 unused.
  if (std::cmp_equal(entries.size(), board.size() + 1) && entries[0].key == "0" &&
      !is_mark_word(entries[0].value)) {
    entries.erase(entries.begin());
  }
  return entries;
}

// Whether `list` is pairs such as `[[0, 1], [1, 1]]`, which could as well be moves or a narrow
// board. Pairs count as a dictionary only if they join a cell's number to a mark, as `(4 . X)`
// does.
bool are_unclear_pairs(const Literal& list, const std::vector<KeyedCell>& entries) {
  const auto is_letter_or_free = [](const KeyedCell& entry) { return is_cell_word(entry.value); };
  return list.items.front().key.empty() && (places_of(entries, place_numbered).empty() ||
                                            !std::ranges::all_of(entries, is_letter_or_free));
}

}  // namespace

std::optional<Result<BoardReading>> read_dictionary(const Literal& list,
                                                    const ReadSettings& settings) {
  const std::vector entries = entries_of(list, settings.board);
  if (entries.empty()) return std::nullopt;
  // Cells that are left out are free, so a dictionary that was cut short would be misread.
  if (!list.is_closed && std::cmp_less(entries.size(), settings.board.size()))
    return failure("the dictionary of the board's cells is not closed");
  if (are_unclear_pairs(list, entries)) return std::nullopt;

  const std::vector<CellName> keypad{{7}, {8}, {9}, {4}, {5}, {6}, {1}, {2}, {3}};
  const std::vector numbered = places_of(entries, place_numbered);
  if (!numbered.empty() && numbered != keypad) return read_placed(entries, numbered, settings);
  const std::vector named = places_of(entries, place_named);
  if (!named.empty() && settings.board == AnyBoard())
    return read_placed(entries, named, {settings.board, 0});
  return read_in_order(entries, settings.board,
                       numbered.empty() ? Numbering() : Numbering::keypad(settings.board));
}

bool has_misplaced_key(const Literal& list, const ReadSettings& settings) {
  const std::vector entries = entries_of(list, settings.board);
  if (entries.empty() || are_unclear_pairs(list, entries)) return false;
  const std::vector keys = places_of(entries, place_numbered);
  if (keys.empty() && settings.board == AnyBoard())
    return !cells_named(places_of(entries, place_named), Numbering::counted(settings.board, 0));
  ReaderGuesses unused;
  return !cells_named(keys, find_numbering(keys, settings, {}, unused));
}

}  // namespace noughts
