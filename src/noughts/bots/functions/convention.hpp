#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/functions/loader.hpp"

namespace noughts {

/// How a position is put to a function.
struct Call {
  enum class Shape : std::uint8_t { nested, flat, padded, keyed, text, numpy_nested, numpy_flat };
  enum class Arguments : std::uint8_t {
    board,
    board_mark,
    board_opponent,
    board_depth_mark,
    board_mark_opponent,
    mark_board,
    obs,
    obs_config,
    names
  };
  /// A bot that expects to be one mark is shown the board with the marks exchanged when it is not.
  enum class Role : std::uint8_t { either, always_x, always_o };

  /// The symbols as JSON. A free cell may also be one of the `own_` markers of convention.cpp.
  struct Alphabet {
    std::string_view x;
    std::string_view o;
    std::string_view free;
  };

  Shape shape = Shape::flat;
  Alphabet alphabet = {};
  Arguments arguments = Arguments::names;
  Role role = Role::either;

  /// The line for the loader.
  [[nodiscard]] std::string request(const Geometry& geometry, Position position) const;
};

/// How a move is got from a function's reply.
struct Decoder {
  enum class Form : std::uint8_t { cell, row_column, column_row, changed_board };

  Form form = Form::cell;
  int base = 0;
  /// How many numbers the result holds, and how many come before the move, as a score may.
  std::size_t length = 1;
  std::size_t skip = 0;

  /// Nothing unless it is a cell of the board.
  [[nodiscard]] std::optional<Cell> decode(const Reply& reply, const Call& call,
                                           const Geometry& geometry) const;
};

struct Convention {
  Call call;
  Decoder decoder;

  /// For a person: `minimax(board) with a nested board of "X", "O" and None, answering ...`.
  [[nodiscard]] std::string describe(const Source& source) const;
};

// Both lists have the most usual first.
std::vector<Call> possible_calls(const Source& source, const Signature& signature);
std::vector<Decoder> possible_decoders();

}  // namespace noughts
