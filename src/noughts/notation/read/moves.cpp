#include "noughts/notation/read/moves.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <span>

#include "noughts/base/text.hpp"
#include "noughts/game/any_game.hpp"

namespace noughts {
namespace {

// How the game stands after these moves. Nothing if one is illegal.
std::optional<Status> end_of(const std::vector<Cell>& cells, const AnyBoard& board) {
  AnyGame game(board);
  for (const Cell cell : cells) {
    if (!game.play(cell)) return std::nullopt;
  }
  return game.status();
}

// Reads a list for each side, as in `X: 4 0 7, O: 8 1`, where the first has `first_size` cells.
// Interleaves the lists if they seem to be in the order played, and otherwise gives only the marks.
Result<MoveList> from_two_lists(MoveList list, std::size_t first_size, const AnyBoard& board,
                                const MoveContext& context) {
  const std::vector<Cell> all = std::exchange(list.cells, {});
  std::array sides{std::span(all).first(first_size), std::span(all).subspan(first_size)};
  const bool second_began = sides[1].size() > sides[0].size() ||
                            (sides[1].size() == sides[0].size() && list.first == Mark::o);
  if (!list.first) list.guesses.push_back({"took the side that began for X"});
  Mark opener = list.first.value_or(second_began ? Mark::o : Mark::x);
  if (second_began) {
    std::swap(sides[0], sides[1]);
    opener = other(opener);
  }
  WrittenMarks marks;
  for (std::size_t side = 0; side < 2; ++side) {
    for (const Cell cell : sides[side]) {
      if (marks.taken()[cell])
        return failure(fmt::format("cell {} is listed twice", list.numbering.name(cell)));
      marks.of(side == 0 ? opener : other(opener)).set(cell);
    }
  }
  for (std::size_t index = 0; index < all.size() && sides[0].size() <= sides[1].size() + 1; ++index)
    list.cells.push_back(sides[index % 2][index / 2]);
  // Lists in rising order have most likely been sorted. Ultimate allows so few orders of play that
  // a legal one is no accident.
  const bool shows_order =
      board.ultimate() != nullptr || !std::ranges::all_of(sides, std::ranges::is_sorted);
  if (context.lists_are_moves && shows_order && !list.cells.empty() && end_of(list.cells, board)) {
    list.guesses.push_back({"took each side's cells to be in the order played"});
    list.first = opener;
    return list;
  }
  if (context.lists_are_moves) list.guesses.push_back({"the lists do not show the order of play"});
  list.cells.clear();
  list.first.reset();
  list.held = marks;
  return list;
}

// Renames each `(row,column)` as `(column,row)`, so that reports use the text's own order.
Numbering with_columns_first(const Numbering& pairs) {
  Numbering::Names names = pairs.names();
  for (std::string& name : names) {
    const std::vector parts = split(trimmed(name, "()"), ',');
    if (parts.size() == 2) name = fmt::format("({},{})", parts[1], parts[0]);
  }
  return Numbering(std::move(names));
}

// Reads moves after a lone mark, as in `O,4,0,8`, which is how data sets give the winner. Fails
// unless that side does win the game.
Result<MoveList> after_lone_mark(MoveList list, Mark mark, const AnyBoard& board) {
  if (end_of(list.cells, board) != won_by(mark)) {
    return failure(
        fmt::format("the leading {0} is not the winner, so it may have begun or have made "
                    "all the moves; mark each move, as in {0}4 {1}0",
                    letter(mark), letter(other(mark))),
        Error::Remedy::against);
  }
  list.first.reset();
  list.guesses.push_back({fmt::format("took the leading {} for the winner", letter(mark))});
  return list;
}

}  // namespace

Result<MoveList> place_moves(WrittenMoves written, ReadSettings settings,
                             const MoveContext& context) {
  using Order = WrittenMoves::Order;
  if (context.is_one_side) {
    if (written.names_players && written.order != Order::one_side && written.names.size() > 1)
      return failure("these are both sides' moves, so there are no replies to fill in");
    written.order = Order::turns;
  } else if (written.order == Order::one_side) {
    return failure(fmt::format("all these moves are given to {}; for a whole game, list both "
                               "sides' in turn, with no name or with one each",
                               written.word),
                   Error::Remedy::against);
  } else if (written.order == Order::unsure && !written.word.empty()) {
    return failure(
        fmt::format("unexpected {} in the moves, so it is not plain whose they are; write "
                    "cells like 4 0 8, or name each move's player",
                    written.word),
        Error::Remedy::against);
  }

  if (!settings.base) settings.base = written.base;
  MoveList list{
      .first = written.first,
      .guesses = std::move(written.guesses),
      .names_players = written.names_players,
      .is_bare = !written.names_players && !context.is_one_side && written.order == Order::turns,
      .unclear_tag = std::move(written.unclear_tag)};
  list.numbering =
      find_numbering(written.names, settings,
                     written.shown.is_known() ? written.shown : context.shown, list.guesses);
  for (const CellName& name : written.names) {
    const std::optional cell = list.numbering.find(to_text(name));
    if (!cell) {
      return failure(fmt::format("move {} is off the board: {}, counting from {}",
                                 list.cells.size() + 1, to_text(name), list.numbering.name(0)));
    }
    list.cells.push_back(*cell);
  }
  if (written.is_column_first) list.numbering = with_columns_first(list.numbering);
  if (written.order == Order::two_lists)
    return from_two_lists(std::move(list), written.first_list_size, settings.board, context);
  if (written.order == Order::unsure)
    return after_lone_mark(std::move(list), written.first.value_or(Mark::x), settings.board);
  return list;
}

Result<MoveList> read_moves(std::string_view text, const ReadSettings& settings,
                            const MoveContext& context) {
  return read_written_moves(text, settings.board).and_then([&](WrittenMoves written) {
    return place_moves(std::move(written), settings, context);
  });
}

}  // namespace noughts
