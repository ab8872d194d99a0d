#include "noughts/diagnosis/played_game.hpp"

#include <fmt/format.h>

#include "noughts/base/text.hpp"

namespace noughts::diagnosis {
namespace {

void note_symbols(PlayedGame& game, const Driver& driver) {
  game.symbols = driver.marks();
  if (game.computer == Mark::x) std::swap(game.symbols[0], game.symbols[1]);
}

void add_move(PlayedGame& game, Cell cell) {
  game.position = game.position.after(cell);
  game.last_move = cell;
}

}  // namespace

PlayedGame PlayedGame::begun(Replay replay, Turn opening, bool has_computer, const Driver& driver) {
  PlayedGame game{.replay = std::move(replay), .turn = std::move(opening)};
  if (has_computer) game.computer = game.turn.reply ? Mark::x : Mark::o;
  if (game.turn.reply) add_move(game, *game.turn.reply);
  note_symbols(game, driver);
  return game;
}

PlayedGame PlayedGame::after(const Replay::OurMove& move, Turn next, const Driver& driver) const {
  PlayedGame game = *this;
  game.replay.moves.push_back(move);
  if (next.kind == Turn::Kind::had_ended) {
    game.turn.kind = next.kind;
    if (game.turn.doubt.empty()) game.turn.doubt = next.doubt;
    return game;
  }
  next.draws.add(turn.draws);
  if (next.doubt.empty()) next.doubt = turn.doubt;
  add_move(game, move.cell);
  if (next.reply) add_move(game, *next.reply);
  game.turn = std::move(next);
  note_symbols(game, driver);
  return game;
}

std::string PlayedGame::name_of(Mark mark) const {
  if (computer) return mark == computer ? "the computer" : "you";
  const std::string& symbol = symbols[static_cast<std::size_t>(mark)];
  if (split_characters(symbol).size() == 1 && !is_digit(symbol[0])) return symbol;
  return mark == Mark::x ? "the first player" : "the second player";
}

std::string PlayedGame::doing(Mark mark, std::string_view you, std::string_view one) const {
  return fmt::format("{} {}", name_of(mark), computer == other(mark) ? you : one);
}

}  // namespace noughts::diagnosis
