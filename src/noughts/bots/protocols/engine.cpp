#include "noughts/bots/protocols/engine.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "noughts/base/failure.hpp"
#include "noughts/base/text.hpp"
#include "noughts/notation/read/games.hpp"
#include "noughts/notation/read_position.hpp"
#include "noughts/notation/ultimate.hpp"

namespace noughts {
namespace {

RefereePosition plain_setup(const Geometry& geometry, std::span<const std::string_view> words) {
  const Marks marks = require(read_position(words[0], {.geometry = geometry})).marks;
  return position_with(geometry, marks, words.size() > 1 ? words[1] : "");
}

RefereePosition ultimate_setup(const Ultimate& rules, std::span<const std::string_view> words) {
  const std::string text = fmt::format("{}", fmt::join(words, " "));
  const BoardLog log = require(read_last_board({.position = text}, {Ultimate()}));
  const ultimate::Position::Marks marks = ultimate::marks_of(log.boards.back());
  require(ultimate::check_marks(marks, log.to_move));
  if (!log.target) refuse("the small board to play in is missing; write 0 to 8, or - for any");
  return {ultimate::Game(rules, {marks, *log.target})};
}

}  // namespace

Cell Engine::move(const AnyGame& shown, const Limits& limits) {
  if (shown.over()) refuse("asked for a move in a finished game");
  MoveRequest request{.rng = rng_,
                      .think = limits.think,
                      .nodes = limits.nodes,
                      .hurry = limits.hurry,
                      .depth = limits.depth};
  // No player of ultimate learns, so its games need not be reconstructed.
  const Cell cell = shown.plain() != nullptr ? move_in_reconstructed_game(*shown.plain(), request)
                                             : player_->move_for(shown, request).value();
  nodes_visited_ = request.nodes_visited;
  throw_if_stopped(stop_);  // the search may have been cut short
  return cell;
}

Cell Engine::move_in_reconstructed_game(const Game& shown, MoveRequest& request) {
  const Position position = shown.position();
  // If the position is our last one and one more mark, the game goes on. Otherwise a new game has
  // begun. The extra bit keeps `lowest` from being given an empty set.
  const Cell reply = lowest((position.taken() & ~game_.position().taken()) | only(max_cells - 1));
  if (position.plies() == 0 || game_.position().after(reply) != position || !game_.play(reply)) {
    if (from_the_start_) seat_.finish(game_, own_);
    game_ = game_leading_to(shown.geometry(), position);
    from_the_start_ = position.plies() <= 1;
  }
  own_ = position.to_move();
  const Cell cell = seat_.ask(game_, request).value();
  game_.play_legal(cell);
  return cell;
}

RefereePosition position_with(const Geometry& geometry, Marks marks, std::string_view mover) {
  const bool o_begins = lower_case(mover) == "o" && count(marks.x) == count(marks.o);
  const Setup setup =
      require(set_up(geometry, marks, o_begins ? std::optional(Mark::o) : std::nullopt));
  return {game_leading_to(geometry, setup.position), setup.first};
}

Result<RefereePosition> read_setup(const AnyBoard& board, std::span<const std::string_view> words) {
  if (words.empty()) return failure("a position is missing");
  return attempt([&] {
    return board.plain() != nullptr ? plain_setup(*board.plain(), words)
                                    : ultimate_setup(*board.ultimate(), words);
  });
}

}  // namespace noughts
