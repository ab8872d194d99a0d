// The sentences about a game. A name may begin with a digit, so a sentence that begins
// with one gets a line of its own.
/* global positionAfter, sourceAfter, choiceAfter, faultAfter, opponentsSide, replayLine, isOwnPly, shownMistakes */
/* exported moveWords, headline, statusLines, adviceWords, whoseResults */

/**
 * Who plays what. The opponent is never said to have made a move that it was not seen to make.
 * @param {Game} game @param {number} ply from 0
 */
function whoPlays(game, ply) {
  const { player, moves } = game;
  if (isOwnPly(game, ply)) return `You play ${moves[ply]}`;
  const source = sourceAfter(player, moves.slice(0, ply));
  if (source === "standIns") return `${player.name} was not seen to move here, so the page plays ${moves[ply]} for it`;
  return `${player.name} plays ${moves[ply]}${source === "borrowed" ? " (seen on this board in another game)" : ""}`;
}

/** @param {Game} game @param {number} ply from 0 */
function plainMoveWords(game, ply) {
  const { player, moves } = game;
  const choice = isOwnPly(game, ply) ? [] : choiceAfter(player, moves.slice(0, ply));
  const move = choice.find(({ cell }) => cell === moves[ply]);
  return `${whoPlays(game, ply)}${move ? ": " + move.reason : ""}.`;
}

/** @param {Game} game @param {number} ply from 0 */
function moveWords(game, ply) {
  const mistake = shownMistakes(game)[ply];
  return mistake ? `${whoPlays(game, ply)}, a mistake that ${mistake}.` : plainMoveWords(game, ply);
}

/**
 * The last mistake is the one that settled the result.
 * @param {Game} game
 */
function lastMistakeWords(game) {
  const mistakes = shownMistakes(game);
  const ply = mistakes.map(Boolean).lastIndexOf(true);
  if (ply < 0) return "Neither side made a mistake.";
  return `${isOwnPly(game, ply) ? "Your" : "Its"} ${game.moves[ply]} at move ${ply + 1} ${mistakes[ply]}.`;
}

/** @param {Game} game */
const isMidReplay = (game) => game.mode === "replay" && game.moves.length < replayLine(game).length;

/** @param {Game} game @returns {string} how it ended, or nothing while it goes on */
function headline(game) {
  const { toMove, winner } = positionAfter(game.moves);
  if (!toMove) return winner === game.own ? "You win." : winner ? "You lose." : "A draw.";
  return toMove === game.own || isMidReplay(game) ? "" : "You win.";
}

/** @param {Game} game @returns {string[]} */
function statusLines(game) {
  const { player, own, moves } = game;
  const { toMove } = positionAfter(moves);
  const last = moves.length > 0 ? [moveWords(game, moves.length - 1)] : [];
  if (!toMove) return [plainMoveWords(game, moves.length - 1), `${headline(game)} ${lastMistakeWords(game)}`];
  if (isMidReplay(game)) return last.length > 0 ? last : ["Press Next move to step through the game."];
  if (toMove === own) return [[...last, `Your move, ${own}.`].join(" ")];
  return [...last, `${player.name} ${faultAfter(player, moves)}`, "You win by forfeit."];
}

/** @param {Game} game */
function adviceWords(game) {
  if (game.mode === "play") return "";
  const { luck } = opponentsSide(game) ?? {};
  if (game.mode === "replay") return `This is a replay. “Try it” leaves it and lets you play. ${luck}`;
  const replay = { ...game, moves: replayLine(game) };
  const cells = replay.moves.filter((_, ply) => isOwnPly(replay, ply));
  return cells.length > 0 ? `In the replay you played ${cells.join(", then ")}. ${luck}` : `${luck}`;
}

/** @param {Game} game */
function whoseResults({ own, moves, showsResults }) {
  const { toMove } = positionAfter(moves);
  if (!showsResults || !toMove) return "";
  return `for ${toMove === own ? "you" : "the bot"} (${toMove})`;
}
