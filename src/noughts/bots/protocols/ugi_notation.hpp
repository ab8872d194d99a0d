#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>

#include "noughts/bots/protocols/engine.hpp"

/// The spec of UGI leaves it to each game how moves and positions are written.
namespace noughts::ugi {

/// The words of a command, or some of them.
using UgiWords = std::span<const std::string_view>;

/// How cells are written: as `4`, `b2` or `B2`. A name has a letter for the column and a number for
/// the row, with `a1` at the bottom left. Columns after `z` are `aa`, `ab` and so on.
enum class Notation : std::uint8_t { numbers, names, capitals };

Notation notation_of(std::string_view move);
std::string write_move(const AnyBoard& board, Cell cell, Notation notation);
/// Reads a move in any notation. Nothing if it is no cell of the board.
std::optional<Cell> read_move(const AnyBoard& board, std::string_view move);

struct ParsedPosition {
  RefereePosition shown;
  /// The notation that the position or its moves were written in, if they show one.
  std::optional<Notation> notation = {};
};

/// Reads the words after the command `position`, such as `startpos moves b2 a1` or
/// `fen x2/1o1/3 x`.
Result<ParsedPosition> read_position(const AnyBoard& board, UgiWords words);

}  // namespace noughts::ugi
