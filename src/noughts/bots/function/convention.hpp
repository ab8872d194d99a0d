#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/bots/source/language.hpp"
#include "noughts/game/geometry.hpp"

namespace noughts {

/// What stands in a cell, or is passed as a constant.
struct Symbol {
  enum class Kind : std::uint8_t {
    /// `null`, `true` or a number.
    json,
    text,
    /// An expression in the bot's own scope, such as `Mark.X`.
    code,
    /// A free cell holds its own number: from 0, from 1, or from 1 as a string.
    index,
    number,
    digit
  };

  Kind kind = Kind::json;
  std::string text = "null";

  static Symbol of(std::string text) { return {Kind::text, std::move(text)}; }
  static Symbol of(int number) { return {Kind::json, std::to_string(number)}; }

  [[nodiscard]] bool numbers_cells() const { return kind >= Kind::index; }
  [[nodiscard]] std::string shown(const Language& language) const;

  bool operator==(const Symbol&) const = default;
};

struct MarkSymbols {
  Symbol x = Symbol::of("X");
  Symbol o = Symbol::of("O");

  [[nodiscard]] const Symbol& of(Mark mark) const { return mark == Mark::x ? x : o; }
  bool operator==(const MarkSymbols&) const = default;
};

/// One thing that a function is given.
struct Argument {
  /// `depth` is the number of free cells, `free` the list of them, and `plies` the number of marks.
  /// `mask` and `info` are as an environment of the Python package gives them.
  enum class Kind : std::uint8_t {
    board,
    mark,
    opponent,
    depth,
    free,
    obs,
    config,
    plies,
    mask,
    info,
    constant
  };

  Kind kind = Kind::board;
  Symbol constant = {};

  bool operator==(const Argument&) const = default;
};

/// A variable of the bot's that is set before each call, such as `board` or `self.board`.
struct Binding {
  std::string variable;
  Argument::Kind kind;

  bool operator==(const Binding&) const = default;
};

/// How a position is put to a function.
struct Call {
  enum class Shape : std::uint8_t {
    nested,
    flat,
    /// From index 1.
    padded,
    /// From 1, by number or by string.
    keyed,
    keyed_by_string,
    string,
    tuple,
    numpy_nested,
    numpy_flat,
    int8_flat,
    float_nested,
    float_flat
  };

  std::vector<Argument> arguments = {};
  Shape shape = Shape::nested;
  MarkSymbols marks = {};
  Symbol free = {};
  /// For the constructor, where the function is a method.
  std::vector<Argument> constructor = {};
  std::vector<Binding> bindings = {};
  /// A bot that is written for one mark is shown the marks exchanged when the other is to move.
  std::optional<Mark> plays = {};

  /// Whether it is told its mark, or its opponent's. Its marks are then never exchanged.
  [[nodiscard]] bool gives_mark() const;
  /// Whether it is given what an environment of the Python package would give it.
  [[nodiscard]] bool is_observation() const;
  [[nodiscard]] bool is_array() const { return shape >= Shape::numpy_nested; }
  [[nodiscard]] bool counts_from_1() const {
    return shape >= Shape::padded && shape < Shape::string;
  }
  [[nodiscard]] bool is_in_rows() const {
    return shape == Shape::nested || shape == Shape::numpy_nested || shape == Shape::float_nested;
  }

  bool operator==(const Call&) const = default;
};

/// `call` with its board written as an environment's observation is.
Call with_observed_board(Call call);

/// How a move is got from a function's result.
struct Decoder {
  enum class Form : std::uint8_t { cell, row_column, column_row, changed_board };
  enum class Score : std::uint8_t { none, first, last };

  Form form = Form::row_column;
  int base = 0;
  Score score = Score::none;
  /// Whether only a number or a list of them will do, and no object or string.
  bool strict = false;

  /// How many numbers an answer holds.
  [[nodiscard]] std::size_t size() const {
    return (form == Form::cell ? 1 : 2) + (score == Score::none ? 0 : 1);
  }

  bool operator==(const Decoder&) const = default;
};

struct Convention {
  Call call;
  Decoder decoder;

  /// For a person: `minimax(board) with a nested board of "X", "O" and None; it answers ...`.
  [[nodiscard]] std::string describe(const Source& source) const;
  /// `(row, column) from 0`.
  [[nodiscard]] std::string describe_answer() const;

  bool operator==(const Convention&) const = default;
};

/// One word that `read_convention` reads back: `board,mark/flat/X,O,space/cell`.
std::string spec_of(const Convention& convention);

/// A spec, `cs50`, `kaggle` or `observation`.
Result<Convention> read_convention(std::string_view spec);

}  // namespace noughts
