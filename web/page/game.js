// A game as the page shows it, and what follows from it.
/* global otherMark, positionAfter, choiceAfter, mistakeAt */
/* exported newGame, opponentsSide, replayLine, isOwnPly, lastOwnPly, withReply, shownMistakes */

/**
 * The whole state of the page, which is also kept in its address. `own` is the user's mark.
 * A "replay" steps through the game that the opponent lost, and a "try" is play with that game shown as advice.
 * @typedef {{player: Player, own: Mark, moves: number[], mode: "play" | "replay" | "try",
 *            showsResults: boolean}} Game
 */

/**
 * The user plays `wanted`, unless that is the only side that the player takes.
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

/**
 * Outside a replay the opponent moves at once, so if it is not the user's turn, the game has ended or had a fault.
 * @param {Game} game
 */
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
 * Why each move is a mistake, if it is. None is shown while the user still has to move, since that would be a hint.
 * @param {Game} game
 */
function shownMistakes(game) {
  const areShown = game.mode === "replay" || hasStopped(game);
  return game.moves.map((_, ply) => (areShown ? mistakeAt(game.moves, ply) : ""));
}
