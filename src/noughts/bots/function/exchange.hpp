#pragma once

#include <optional>
#include <string>
#include <vector>

#include "noughts/base/json.hpp"
#include "noughts/bots/function/convention.hpp"

/// Turns a call into a loader's request, and the loader's reply into a move. loader.hpp describes
/// the JSON.
namespace noughts {

/// The names of the fields in which a returned object may hold its move, such as `row` and `col`,
/// with commas between. A loader sends only these fields of an object that is not a dictionary.
std::string move_field_names();

/// The request that calls the function in `position`. With `tracks_board`, the reply also has the
/// board before and after the call, for a function that makes its move on the board.
Json request_for(const Call& call, const Source& source, const Geometry& geometry,
                 Position position, bool tracks_board);

/// The parts of a call's result that could be a move. A Decoder picks one reading of them.
struct Reply {
  /// The one cell in which the board that was returned, or left behind, differs from the one given.
  struct Change {
    Cell cell = 0;
    /// Whose mark was put there, if the same symbol stands elsewhere on the board.
    std::optional<Mark> mark = {};
  };

  Json value;
  /// The whole numbers in `value`, in order. Any other item in it appears as -1.
  std::vector<int> numbers = {};
  std::optional<Change> change = {};

  /// The cell as `decoder` reads it, free or not. Nothing if the reply names no cell that way.
  [[nodiscard]] std::optional<Cell> decode(const Decoder& decoder, const Geometry& geometry) const;
};

Reply reply_of(const Json& answer, const Geometry& geometry, Position position);

/// The cells of a board of any shape, in order.
std::vector<Json> cells_in(const Json& board);

}  // namespace noughts
