// A game as the fragment of an address, and back.
/* global facts, MARKS, positionAfter, choiceAfter, newGame, opponentsSide, replayLine, isOwnPly */
/* exported fragmentOf, readFragment */

const ADDRESS_KEYS = ["player", "as", "moves", "mode", "results"];

/** @param {Game} game */
function fragmentOf({ player, own, moves, mode, showsResults }) {
  const fields = new URLSearchParams({ player: player.name, as: own, moves: moves.join("") });
  if (mode !== "play") fields.set("mode", mode);
  if (showsResults) fields.set("results", "1");
  return `#${fields}`;
}

/** @param {string} text */
function excerpt(text) {
  const shown = [...text.replace(/\p{C}/gu, "?")];
  return `“${shown.slice(0, 24).join("")}${shown.length > 24 ? "…" : ""}”`;
}

/** @param {URLSearchParams} fields @returns {string} what is wrong with their form, if anything */
function flawInFields(fields) {
  for (const [key, value] of fields) {
    if (!ADDRESS_KEYS.includes(key)) return `${excerpt(key)} means nothing here`;
    if (fields.getAll(key).length > 1) return `it gives ${excerpt(key)} more than once`;
    const form = { as: /^[XO]$/, moves: /^\d*$/, mode: /^(replay|try)$/, results: /^[01]$/ }[key];
    if (form?.test(value) === false) return `${excerpt(key)} cannot be ${excerpt(value)}`;
  }
  return fields.get("moves") && !fields.has("player") ? "it names no opponent" : "";
}

/** @param {Game} game @returns {string} why it cannot have been played, if it cannot */
function flawInGame(game) {
  const { player, moves, mode } = game;
  if (mode !== "play" && !opponentsSide(game)?.line) return `${player.name} has no replay on that side`;
  for (const [ply, cell] of moves.entries()) {
    const before = moves.slice(0, ply);
    const { results } = positionAfter(before);
    if (!results) return `the game is over before move ${ply + 1}`;
    if (cell >= results.length) return `there is no cell ${cell}`;
    if (!results[cell]) return `cell ${cell} is taken by move ${ply + 1}`;
    if (mode === "replay" && cell !== replayLine(game)[ply]) return `move ${ply + 1} is not that of the replay`;
    if (!isOwnPly(game, ply) && !choiceAfter(player, before).some((move) => move.cell === cell))
      return `${player.name} ${player.choices ? "never plays" : "was not seen to play"} ${cell} there, at move ${ply + 1}`;
  }
  return "";
}

/**
 * The game that a fragment holds. If it holds none, a new game and the reason.
 * @param {string} fragment @returns {{game: Game, flaw: string}}
 */
function readFragment(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const name = fields.get("player") ?? facts.players[0].name;
  const player = facts.players.find((one) => one.name === name || one.fullName === name);
  if (!player) return { game: newGame(facts.players[0], "X", false), flaw: `this page has no player ${excerpt(name)}` };

  const wanted = MARKS.find((mark) => mark === fields.get("as"));
  const start = newGame(player, wanted ?? "X", fields.get("results") === "1");
  const game = {
    ...start,
    moves: [...(fields.get("moves") ?? "")].map(Number),
    mode: /** @type {Game["mode"]} */ (fields.get("mode") ?? "play"),
  };
  const flawInSide = wanted && wanted !== start.own ? `${player.name} was not seen to play ${start.own}` : "";
  const flaw = flawInFields(fields) || flawInSide || flawInGame(game);
  return { game: flaw ? start : game, flaw };
}
