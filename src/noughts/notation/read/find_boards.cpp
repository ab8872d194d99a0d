#include "noughts/notation/read/find_boards.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "noughts/base/sorting.hpp"
#include "noughts/base/text.hpp"
#include "noughts/game/message_parts.hpp"
#include "noughts/notation/read/find_drawings.hpp"
#include "noughts/notation/read/find_literals.hpp"
#include "noughts/notation/read/geometry.hpp"
#include "noughts/notation/read/grid.hpp"
#include "noughts/notation/read/plain_text.hpp"
#include "noughts/notation/read/ultimate_turn.hpp"

namespace noughts {
namespace {

bool is_read(const FoundBoard& found) { return found.reading.has_value(); }

// Reads the whole text as one board, so that its blank lines and margins can be free cells. Nothing
// if the text has prose, since blanks may then be mere spacing.
std::optional<Result<BoardReading>> read_whole(std::string_view text, const AnyBoard& board) {
  std::string unescaped = replace_all(text, "\\n", "\n");
  if (unescaped.ends_with('\n')) unescaped.pop_back();
  // In `Board: X   O    `, spaces are cells if just a board's worth of characters follow the
  // caption.
  const std::size_t cells_at = unescaped.size() - board.size();
  if (std::cmp_greater(unescaped.size(), board.size() + 2) &&
      unescaped.find(": ") == cells_at - 2 && !has(unescaped, "\n") &&
      consists_of(unescaped.substr(cells_at), "XO ")) {
    unescaped.erase(0, cells_at);
  }
  const std::vector lines = split(unescaped, '\n');
  if (std::ranges::any_of(lines, grid::is_prose)) return std::nullopt;
  return read_grid({lines.begin(), lines.end()}, board);
}

// Finds the literals first, and then the drawings in what is left.
std::vector<FoundBoard> find_among_words(std::string_view text, const ReadSettings& settings) {
  std::string rest(text);
  std::vector<FoundBoard> found_boards = take_literals(rest, settings);
  std::ranges::move(find_drawings(std::move(rest), settings.board),
                    std::back_inserter(found_boards));
  sort_by(found_boards, [](const FoundBoard& found) { return found.offset; });
  return found_boards;
}

// Whether the last board in `text`, and at least half of them all, can be read at this size without
// a guess about where the cells are.
bool fits_plainly(std::string_view text, const AnyBoard& board) {
  // Each cell takes a character, unless free ones are counted, as in `x3/4/4/4` or `<3 empty
  // items>`.
  const bool may_count = std::ranges::count(text, '/') + 1 >= board.height() || has(text, "empty");
  if (std::cmp_less(text.size(), board.size()) && !may_count) return false;
  const Result<std::vector<FoundBoard>> found_boards = find_boards(text, {board});
  const auto is_plain = [](const FoundBoard& found) {
    return found.reading && !found.reading->is_sparse &&
           !has_guess(found.reading->guesses, ReaderGuess::Kind::spaces_are_free) &&
           !has_guess(found.reading->guesses, ReaderGuess::Kind::placeholder);
  };
  return found_boards && is_plain(found_boards->back()) &&
         2 * std::ranges::count_if(*found_boards, is_plain) >= std::ssize(*found_boards);
}

// `bare` is the text without its comment signs, if it is a comment.
Result<std::vector<FoundBoard>> find_in(std::string_view text,
                                        const std::optional<std::string>& bare,
                                        const ReadSettings& settings) {
  const std::string_view hint = settings.board.plain() != nullptr
                                    ? "; write a position like XO..X...O"
                                    : "; write the 81 cells row by row, as X, O and dots";
  if (consists_of(text, "\n")) return failure(fmt::format("the input is empty{}", hint));
  std::optional whole = read_whole(text, settings.board);
  if (whole && *whole) return std::vector<FoundBoard>{{std::move(*whole)}};
  if (bare) {
    if (Result<std::vector<FoundBoard>> found_boards = find_in(*bare, std::nullopt, settings))
      return found_boards;
  }
  std::vector<FoundBoard> found_boards = find_among_words(text, settings);
  if (std::ranges::any_of(found_boards, is_read)) return found_boards;
  if (const std::optional error = error_in_literal(text, settings)) return tl::unexpected(*error);
  if (whole) return tl::unexpected(whole->error());
  if (!found_boards.empty()) return tl::unexpected(found_boards.back().reading.error());
  return failure(fmt::format("found no board in {}{}", quoted_excerpt(trimmed(text)), hint));
}

}  // namespace

Result<std::vector<FoundBoard>> find_boards(std::string_view text, const ReadSettings& settings) {
  return find_in(text, uncommented(text), settings);
}

std::optional<Error> find_other_size(std::string_view text, const AnyBoard& board) {
  if (board.plain() == nullptr) return std::nullopt;
  // Each size that is tried costs a search of the text, so only the last lines are searched. They
  // show the boards' size as well as the whole text would.
  constexpr std::size_t enough = 2048;
  constexpr int shortest_side = 3;
  if (text.size() > enough) text.remove_prefix(text.rfind('\n', text.size() - enough) + 1);
  if (text.size() > 2 * enough) return std::nullopt;
  // A flat list of cells shows no width, so it is tried only as a square board.
  const bool may_show_rows = has(trimmed(text), "\n") || has_any(text, {"/", "],", "\\n", ";"});
  std::vector<Geometry> sizes;
  for (int width = shortest_side; width * shortest_side <= max_cells; ++width) {
    for (int height = shortest_side; width * height <= max_cells; ++height) {
      const int line = usual_line_length(width, height);
      if (width == height || may_show_rows)
        sizes.push_back(Geometry::make(width, height, line).value());
    }
  }
  sort_by(sizes, [](const Geometry& size) {
    return std::pair(size.width() != size.height(), -size.size());
  });
  // If the text reads well at the size asked for, it can be a larger board only where several
  // boards were found with no blank line between them.
  const Result<std::vector<FoundBoard>> own = find_boards(text, {board});
  if (own && std::ranges::all_of(*own, is_read) &&
      (own->size() == 1 || has(trimmed(text, " \n"), "\n\n")))
    return std::nullopt;
  if (fits_plainly(take_ultimate_turn(text).rest, Ultimate())) {
    return detailed_failure("the board has 81 cells; for ultimate tic-tac-toe, use ", "ultimate",
                            Error::Remedy::board)
        .value();
  }
  for (const Geometry& size : sizes) {
    if (size.width() == board.width() && size.height() == board.height()) continue;
    if (!fits_plainly(text, size)) continue;
    return detailed_failure(
               fmt::format(
                   "the board has {} rows of {} cells, not {} of {}; if {} in a row wins, use ",
                   size.height(), size.width(), board.height(), board.width(), size.line_length()),
               fmt::format("{},{},{}", size.width(), size.height(), size.line_length()),
               Error::Remedy::board)
        .value();
  }
  return std::nullopt;
}

}  // namespace noughts
