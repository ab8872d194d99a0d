// Draws what the engine has worked out. It knows no rule of the game: every fact is looked up.
"use strict";

/**
 * @typedef {"X" | "O"} Mark
 * @typedef {{toMove?: Mark, results?: number[], ending?: string, line?: number[]}} Position
 * @typedef {{cell: number, weight: number, reason: string}} Move
 * @typedef {{share: number, percent: string, exactly: string}} Chance
 * @typedef {{ply: number, reason: string}} BadMove
 * @typedef {{verdict: string, summary: string, line: number[] | null, bad: BadMove | null,
 *            odds: Record<string, Chance> | null}} Side
 * @typedef {{name: string, summary: string, verdict: string, sides: Partial<Record<Mark, Side>>,
 *            seesMoves: boolean, choices: number[] | null, answers: Record<string, number>,
 *            faults: Record<string, string>}} Player
 * Lists refer to each other by index. A policy has `choices`, which run parallel to `positions`.
 * A player that was asked has `answers` and `faults`, by board, or by moves if it `seesMoves`.
 * A position is "BOARD ENDING", or "BOARD MOVER RESULTS" with a base-36 digit for each cell.
 * @typedef {{positions: string[], endings: Position[], results: [string, string][],
 *            reasons: string[], moves: [number, number, number][], choices: number[][],
 *            players: Player[]}} Facts
 */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @type {Facts} */
const facts = JSON.parse(byId("facts").textContent ?? "");
const boardIndex = new Map(facts.positions.map((position, index) => [position.split(" ")[0], index]));
/** @type {Mark[]} */
const MARKS = ["X", "O"];

const state = {
  player: facts.players[0],
  /** @type {Mark} */
  own: "X",
  /** @type {number[]} */
  moves: [],
  /** @type {Side | null} the side whose lost game is being stepped through */
  study: null,
};

/** @param {string} board @returns {Position} */
function positionAt(board) {
  const [, second, results] = facts.positions[boardIndex.get(board) ?? 0].split(" ");
  if (!results) return facts.endings[Number(second)];
  return { toMove: /** @type {Mark} */ (second), results: [...results].map((digit) => parseInt(digit, 36)) };
}

/**
 * The board before each move and after the last. It stops at a move that leads nowhere.
 * @param {number[]} moves
 */
function boardsAlong(moves) {
  const boards = [facts.positions[0].split(" ")[0]];
  for (const cell of moves) {
    const board = boards[boards.length - 1];
    const { toMove, results } = positionAt(board);
    if (!results?.[cell]) break;
    boards.push(board.slice(0, cell) + toMove + board.slice(cell + 1));
  }
  return boards;
}

const currentBoard = () => boardsAlong(state.moves)[state.moves.length];

/** @param {number[]} moves */
const keyAfter = (moves) => (state.player.seesMoves ? moves.join("") : boardsAlong(moves)[moves.length]);

/** @param {number[]} moves @returns {Move[]} */
function opponentsMoves(moves) {
  const { choices, answers } = state.player;
  const key = keyAfter(moves);
  return (facts.choices[choices ? choices[boardIndex.get(key) ?? 0] : answers[key]] ?? [])
    .map((move) => facts.moves[move])
    .map(([cell, weight, reason]) => ({ cell, weight, reason: facts.reasons[reason] }));
}

function letOpponentMove() {
  if (state.study || positionAt(currentBoard()).toMove === state.own) return;
  const moves = opponentsMoves(state.moves);
  let ticket = Math.random() * moves.reduce((total, move) => total + move.weight, 0);
  const chosen = moves.find((move) => (ticket -= move.weight) <= 0);
  if (chosen) state.moves.push(chosen.cell);
}

/**
 * Text goes in as text, so a bot's name or output can never be markup.
 * @param {string} tag @param {string} className @param {...(string | Node)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children);
  return made;
}

/** @param {HTMLElement} button @param {boolean} usable It keeps the focus, as `disabled` would not. */
const allow = (button, usable) => button.setAttribute("aria-disabled", String(!usable));

/** @param {number} ply from 0 */
function wordsFor(ply) {
  const [board, cell] = [boardsAlong(state.moves)[ply], state.moves[ply]];
  const theirs = positionAt(board).toMove !== state.own;
  const who = theirs ? state.player.name : "You";
  const bad = state.study?.bad;
  if (bad?.ply === ply) return `${who} plays ${cell}, the bad move. It ${bad.reason}.`;
  const reason = opponentsMoves(state.moves.slice(0, ply)).find((move) => move.cell === cell)?.reason;
  return theirs ? `${who} plays ${cell}${reason ? ": " + reason : ""}.` : `${who} play ${cell}.`;
}

function statusWords() {
  const { toMove, ending } = positionAt(currentBoard());
  const last = state.moves.length > 0 ? wordsFor(state.moves.length - 1) : "";
  if (ending) return `${last} ${ending}`;
  if (state.study && state.moves.length < (state.study.line?.length ?? 0)) return last || "Step through the game.";
  if (toMove === state.own) return `${last} Your move, ${toMove}.`;
  return `${state.player.name} has no move here: ${state.player.faults[keyAfter(state.moves)] ?? "it was not asked in this position"}.`;
}

function drawBoard() {
  const board = currentBoard();
  const { toMove, results, line } = positionAt(board);
  const badCell = state.moves[state.study?.bad?.ply ?? -1];
  cells.forEach((button, cell) => {
    const mark = board[cell] === "." ? "" : board[cell];
    const [value, words] = facts.results[(byId("results").checked && results?.[cell]) || 0];
    const tag = cell === badCell ? "bad move" : "";
    const inLine = line?.includes(cell) ?? false;
    button.replaceChildren(
      element("span", "number", String(cell)),
      mark ? element("span", `mark ${mark}`, mark) : element("span", `result ${value}`, words),
      element("span", "tag", tag),
    );
    button.classList.toggle("last", cell === state.moves[state.moves.length - 1]);
    button.classList.toggle("in-line", inLine);
    button.classList.toggle("bad", cell === badCell);
    const label = [`Cell ${cell}`, mark || "free", words, tag, inLine && "in the winning line"];
    button.setAttribute("aria-label", label.filter(Boolean).join(", "));
    allow(button, !mark && !state.study && toMove === state.own);
  });
}

function drawGame() {
  drawBoard();
  byId("status").textContent = statusWords().trim();
  byId("stepping").hidden = !state.study;
  allow(byId("back"), state.moves.length > 0);
  allow(byId("forward"), state.moves.length < (state.study?.line?.length ?? 0));
  allow(byId("undo"), lastOwnPly() >= 0);
  byId("no-moves").hidden = state.moves.length > 0;
  const boards = boardsAlong(state.moves);
  const rows = state.moves.map((_, ply) => {
    const mark = positionAt(boards[ply]).toMove ?? "";
    const className = state.study?.bad?.ply === ply ? "loss" : "";
    return element("li", className, element("b", mark, `${ply + 1}. ${mark}`), " ", wordsFor(ply));
  });
  byId("moves").replaceChildren(...rows);
}

function drawPlayer() {
  const { name, summary, verdict, sides } = state.player;
  byId("opponent").value = String(facts.players.indexOf(state.player));
  byId("side").value = state.own;
  byId("name").textContent = name;
  byId("summary").textContent = summary;
  Object.assign(byId("verdict"), { textContent: verdict, className: verdict });
  const rows = MARKS.map((mark, index) => {
    const side = sides[mark];
    if (!side) return element("li", "", `It never plays ${mark}.`);
    const row = element("li", "", element("span", "", `As ${mark}: `, element("b", side.verdict, side.verdict), `, ${side.summary}`));
    if (side.line) {
      const button = element("button", "", side.verdict === "faulty" ? `Show the fault as ${mark}` : `Show it lose as ${mark}`);
      button.onclick = () => {
        change({ own: MARKS[1 - index], moves: [], study: side });
        byId("forward").focus();
      };
      row.append(button);
    }
    return row;
  });
  byId("sides").replaceChildren(...rows);
}

/** @param {Side | undefined} side */
function oddsCell(side) {
  if (!side) return element("td", "note", "It never plays this side.");
  const { odds } = side;
  if (!odds) return element("td", "note", "No exact odds: it varies or has a fault.");
  const bar = element("div", "bar");
  bar.setAttribute("aria-hidden", "true");
  for (const [end, { share }] of Object.entries(odds)) bar.appendChild(element("i", end)).style.flex = `0 0 ${100 * share}%`;
  const { win, draw, loss } = odds;
  const losses = loss.share > 0 ? `loses ${loss.percent}` : "never loses";
  const words = `wins ${win.percent} (${win.exactly}), draws ${draw.percent}, ${losses}`;
  return element("td", "", bar, element("div", "note", words));
}

function drawChart() {
  for (const { name, sides } of facts.players) {
    const heading = element("th", "", name);
    heading.setAttribute("scope", "row");
    byId("chart").append(element("tr", "", heading, oddsCell(sides.X), oddsCell(sides.O)));
  }
}

/** @param {Partial<typeof state>} changes */
function change(changes) {
  Object.assign(state, changes);
  const { sides } = state.player;
  if (!sides[state.own === "X" ? "O" : "X"]) Object.assign(state, { own: sides.X ? "O" : "X", moves: [], study: null });
  letOpponentMove();
  if (changes.player || changes.own) drawPlayer();
  drawGame();
  const fragment = new URLSearchParams({ player: state.player.name, as: state.own, moves: state.moves.join("") });
  history.replaceState(null, "", `#${fragment}`);
}

function readFragment() {
  const fragment = new URLSearchParams(location.hash.slice(1));
  const moves = [...(fragment.get("moves") ?? "")].map((digit) => parseInt(digit));
  change({
    player: facts.players.find((player) => player.name === fragment.get("player")) ?? facts.players[0],
    own: fragment.get("as") === "O" ? "O" : "X",
    moves: moves.slice(0, boardsAlong(moves).length - 1),
    study: null,
  });
}

function lastOwnPly() {
  const movers = boardsAlong(state.moves).slice(0, -1).map((board) => positionAt(board).toMove);
  return movers.lastIndexOf(state.own);
}

/** @param {HTMLElement} button @param {() => void} act */
function onPress(button, act) {
  button.onclick = () => button.getAttribute("aria-disabled") !== "true" && act();
}

/** @param {KeyboardEvent} event */
function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || event.target instanceof HTMLSelectElement) return;
  const key = event.key.toLowerCase();
  const step = { arrowleft: -1, arrowright: 1, arrowup: -3, arrowdown: 3 }[key];
  const focused = cells.findIndex((button) => button === event.target);
  if (step && state.study && Math.abs(step) === 1) {
    byId(step < 0 ? "back" : "forward").click();
  } else if (step && focused >= 0) {
    event.preventDefault();
    cells[focused + step]?.focus();
  } else {
    const id = { u: "undo", n: "restart", r: "results" }[key];
    (id ? byId(id) : cells[parseInt(key)])?.click();
  }
}

const cells = [...boardsAlong([])[0]].map((_, cell) => {
  const button = byId("board").appendChild(element("button", ""));
  onPress(button, () => change({ moves: [...state.moves, cell] }));
  return button;
});
facts.players.forEach(({ name }, index) => byId("opponent").append(new Option(name, String(index))));
byId("opponent").onchange = () => change({ player: facts.players[Number(byId("opponent").value)], moves: [], study: null });
byId("side").onchange = () => change({ own: byId("side").value === "O" ? "O" : "X", moves: [], study: null });
byId("results").onchange = drawBoard;
onPress(byId("restart"), () => change({ moves: [], study: null }));
onPress(byId("undo"), () => change({ moves: state.moves.slice(0, lastOwnPly()), study: null }));
onPress(byId("back"), () => change({ moves: state.moves.slice(0, -1) }));
onPress(byId("forward"), () => change({ moves: state.study?.line?.slice(0, state.moves.length + 1) ?? [] }));
addEventListener("keydown", onKey);
addEventListener("hashchange", readFragment);
drawChart();
readFragment();
