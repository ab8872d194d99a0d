#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "noughts/base/json.hpp"
#include "noughts/bots/function/convention.hpp"

/// One call, as the JSON that a loader takes and gives.
namespace noughts {

/// The fields of an object that may hold a move, alone or in pairs, with commas between.
std::string move_field_names();

/// With `watch`, the reply also shows what became of the board.
Json request_for(const Call& call, const Source& source, const Geometry& geometry,
                 Position position, bool watch);

/// What came of a call, as the parts of it that could be a move.
struct Reply {
  /// Where the board, as returned or as left behind, differs from the one given in one place.
  struct Change {
    Cell cell = 0;
    /// Whose mark was put there, where the board shows that.
    std::optional<Mark> mark = {};
  };

  Json value;
  /// The whole numbers of the value, in order. Anything else in it is -1.
  std::vector<int> numbers = {};
  std::optional<Change> change = {};

  /// Nothing unless it is a cell of the board.
  [[nodiscard]] std::optional<Cell> decode(const Decoder& decoder, const Geometry& geometry) const;
};

Reply reply_of(const Json& answer, const Geometry& geometry, Position position);

/// The cells of a board of any shape, in order.
std::vector<Json> cells_in(const Json& board);

}  // namespace noughts
