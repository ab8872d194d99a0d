// A game as the page shows it, and what follows from it.
/* global otherMark, positionAfter, choiceAfter, mistakeAt */
/* exported newGame, opponentsSide, replayLine, isOwnPly, lastOwnPly, withReply, shownMistakes */

/**
 * All that the page shows follows from this, and its address holds all of this.
 * A "replay" steps through the opponent's `line`, and a "try" is play with that line to hand.
 * @typedef {{player: Player, own: Mark, moves: number[], mode: "play" | "replay" | "try",
 *            showsResults: boolean}} Game
 */

/**
 * The user has `wanted`, unless that is the only side that the player takes.
 * @param {Player} player @param {Mark} wanted @param {boolean} showsResults @returns {Game}
 */
function newGame(player, wanted, showsResults) {
  const own = player.sides[otherMark(wanted)] ? wanted : otherMark(wanted);
  return { player, own, moves: [], mode: "play", showsResults };
}

/** @param {Game} game */
const opponentsSide = (game) => game.player.sides[otherMark(game.own)];

/** @param {Game} game */
const replayLine = (game) => opponentsSide(game)?.line ?? [];

/** @param {Game} game @param {number} ply from 0 */
const isOwnPly = (game, ply) => positionAfter(game.moves.slice(0, ply)).toMove === game.own;

/** @param {Game} game @returns {number} -1 if there is none */
const lastOwnPly = (game) => game.moves.map((_, ply) => isOwnPly(game, ply)).lastIndexOf(true);

/** @param {Game} game outside a replay, where the opponent moves at once if it can */
const hasStopped = (game) => !isOwnPly(game, game.moves.length);

/**
 * After the opponent's move, if one is due and it has one.
 * @param {Game} game @returns {Game}
 */
function withReply(game) {
  if (game.mode === "replay" || isOwnPly(game, game.moves.length)) return game;
  const choice = choiceAfter(game.player, game.moves);
  let ticket = Math.random() * choice.reduce((total, move) => total + move.weight, 0);
  const chosen = choice.find((move) => (ticket -= move.weight) <= 0) ?? choice.at(-1);
  return chosen ? { ...game, moves: [...game.moves, chosen.cell] } : game;
}

/**
 * Why each move is a mistake, if it is. While the user still has to move, that would be a hint.
 * @param {Game} game
 */
function shownMistakes(game) {
  const areShown = game.mode === "replay" || hasStopped(game);
  return game.moves.map((_, ply) => (areShown ? mistakeAt(game.moves, ply) : ""));
}
