#include "noughts/notation/table/turn_column.hpp"

#include <array>

#include "noughts/base/text.hpp"
#include "noughts/notation/read/cells.hpp"

namespace noughts::table {
namespace {

// For each value in the column, how often its board shows that X is to move, and how often O.
using Votes = std::map<std::string, std::array<int, 2>>;

Votes count_votes(std::size_t column, const BoardColumns& board, std::span<const Row> sample,
                  const ReadOptions& options) {
  Votes votes;
  for (const Row& row : sample) {
    const Result<BoardLog> log = board.read(row, options);
    const Result<Setup> setup = log.and_then(
        [&](const BoardLog& read) { return set_up(options.geometry, read.boards.back().plain()); });
    if (!setup || options.geometry.status(setup->position) != Status::ongoing ||
        trimmed(row[column]).empty())
      continue;
    auto& [x, o] = votes[std::string(trimmed(row[column]))];
    if (setup->position.plies() % 2 == 1) ++(setup->to_move() == Mark::x ? x : o);
  }
  return votes;
}

}  // namespace

std::optional<Mark> TurnColumn::mover_in(const Row& row) const {
  const std::string_view value = trimmed(row[column]);
  if (const auto found = meanings.find(value); found != meanings.end()) return found->second;
  if (!is_mark_word(value)) return std::nullopt;
  // The reader of cells knows every word for a mark, so the value is read as a board of one cell.
  const Geometry one_cell = Geometry::make(1, 1, 1).value();
  return read_cells({std::string(value)}, one_cell).value().marks.x.any() ? Mark::x : Mark::o;
}

std::optional<TurnColumn> turns_in(std::size_t column, const BoardColumns& board,
                                   std::span<const Row> sample, const ReadOptions& options) {
  const Votes votes = count_votes(column, board, sample, options);
  TurnColumn turns{column};
  if (std::ranges::any_of(votes, [](const auto& vote) { return is_mark_word(vote.first); }))
    return turns;
  if (votes.size() > 2) return std::nullopt;
  std::optional<Mark> known;
  for (const auto& [value, counts] : votes) {
    const auto [x, o] = counts;
    if (x + o == 0) continue;
    const Mark mover = x > o ? Mark::x : Mark::o;
    // A value must mean one side in nine rows of ten, and two values must not mean the same side.
    if (10 * std::min(x, o) > x + o || known == mover) return std::nullopt;
    known = turns.meanings[value] = mover;
  }
  for (const auto& [value, counts] : votes) {
    // A value that no board explains is the side that the other value is not. If neither is
    // explained, 1 is X, and -1 or 2 is O.
    if (!known && value != "1" && value != "-1" && (value != "2" || votes.contains("-1")))
      return std::nullopt;
    turns.meanings.try_emplace(value, other(known.value_or(value == "1" ? Mark::o : Mark::x)));
  }
  return turns;
}

}  // namespace noughts::table
