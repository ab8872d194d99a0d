#include "noughts/notation/read_position.hpp"

#include "noughts/base/failure.hpp"
#include "noughts/notation/read/games.hpp"
#include "noughts/os/decoding.hpp"

namespace noughts {

Result<Reading> read_position(std::string_view text, const ReadOptions& options) {
  return attempt([&] {
    const BoardLog log = require(read_last_board({.position = decoded(text)}, options));
    return Reading{log.boards.back().plain(), texts_of(log.guesses), log.to_move};
  });
}

}  // namespace noughts
