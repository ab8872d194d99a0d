// Puts a game on the screen.
/* global facts, MARKS, boardsAlong, positionAfter, replayLine, lastOwnPly, shownMistakes */
/* global moveWords, headline, statusLines, adviceWords, whoseResults */
/* exported byId, cells, drawGame, drawPlayer, drawChart */

/** @param {string} id */
const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/**
 * Lets a line break between the parts of a name, and never within `23/24` or `0-4-8`.
 * @param {string} text @returns {(string | Node)[]}
 */
function typeset(text) {
  return text.split(/(\b\d{1,12}(?:[-/]\d{1,12}){1,2}\b)/).flatMap((piece, index) => {
    if (index % 2 === 1) return [Object.assign(element("span", "whole"), { textContent: piece })];
    return piece.split(/(?<=[:,/_…])(?=\p{L})/u).flatMap((part, at) => (at > 0 ? [element("wbr", ""), part] : [part]));
  });
}

/**
 * Text goes in as text, so a bot's name or output can never be markup.
 * @param {string} tag @param {string} className @param {...(string | Node)} children
 */
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  made.className = className;
  made.append(...children.flatMap((child) => (typeof child === "string" ? typeset(child) : [child])));
  return made;
}

/**
 * Uses `aria-disabled`, because a button that is `disabled` loses the focus.
 * @param {HTMLElement} button @param {boolean} usable
 */
const allow = (button, usable) => button.setAttribute("aria-disabled", String(!usable));

const cells = [...boardsAlong([])[0]].map(() => byId("board").appendChild(element("button", "")));

/** @param {Game} game */
function drawBoard(game) {
  const { own, moves, mode, showsResults } = game;
  const board = boardsAlong(moves)[moves.length];
  const { toMove, results, line } = positionAfter(moves);
  const mistakes = shownMistakes(game);
  cells.forEach((button, cell) => {
    const mark = board[cell] === "." ? "" : board[cell];
    const [value, words] = facts.results[(showsResults && results?.[cell]) || 0];
    const tag = mistakes[moves.indexOf(cell)] ? "mistake" : "";
    const inLine = line?.includes(cell) ?? false;
    button.replaceChildren(
      element("span", "number", String(cell)),
      mark ? element("span", `mark ${mark}`, mark) : element("span", `result ${value}`, words),
      element("span", "tag", tag),
    );
    button.classList.toggle("last", cell === moves.at(-1));
    button.classList.toggle("in-line", inLine);
    button.classList.toggle("mistake", tag !== "");
    const label = [`Cell ${cell}`, mark || "free", words, tag, inLine && "in the winning line"];
    button.setAttribute("aria-label", label.filter(Boolean).join(", "));
    allow(button, !mark && mode !== "replay" && toMove === own);
  });
}

/** @param {Game} game */
function drawControls(game) {
  const isReplay = game.mode === "replay";
  byId("opponent").value = String(facts.players.indexOf(game.player));
  byId("side").value = game.own;
  for (const option of byId("side").querySelectorAll("option"))
    option.disabled = !game.player.sides[option.value === "X" ? "O" : "X"];
  byId("results").checked = game.showsResults;
  byId("whose").textContent = headline(game) ? "" : whoseResults(game);
  byId("headline").textContent = headline(game);
  byId("stepping").hidden = !isReplay;
  byId("playing").hidden = isReplay;
  allow(byId("back"), isReplay && game.moves.length > 0);
  allow(byId("forward"), isReplay && game.moves.length < replayLine(game).length);
  allow(byId("try"), isReplay);
  allow(byId("undo"), !isReplay && lastOwnPly(game) >= 0);
}

/** @param {Game} game */
function drawMoves(game) {
  const rows = shownMistakes(game).map((mistake, ply) => {
    const mark = positionAfter(game.moves.slice(0, ply)).toMove ?? "";
    return element("li", mistake ? "loss" : "", element("b", mark, `${ply + 1}. ${mark}`), " ", moveWords(game, ply));
  });
  byId("no-moves").hidden = rows.length > 0;
  byId("moves").replaceChildren(...rows);
}

/** @param {Game} game @param {string} refusal why it is not the game that was asked for, if it is not */
function drawGame(game, refusal) {
  drawBoard(game);
  drawControls(game);
  drawMoves(game);
  const lines = statusLines(game).map((words) => element("span", "line", words, " "));
  if (refusal) lines.unshift(element("span", "line refusal", refusal, " "));
  byId("status").replaceChildren(...lines);
  byId("advice").textContent = adviceWords(game).trim();
}

/** @param {Player} player @param {(mark: Mark) => void} onReplay is given the player's mark */
function drawPlayer({ name, fullName, summary, verdict, sides }, onReplay) {
  byId("name").replaceChildren(...typeset(name));
  byId("name").title = fullName;
  byId("summary").textContent = summary;
  Object.assign(byId("verdict"), { textContent: verdict, className: verdict });
  const rows = MARKS.map((mark) => {
    const side = sides[mark];
    if (!side) return element("li", "", `It was not seen to play ${mark}.`);
    const words = [`As ${mark}: `, element("b", side.verdict, side.verdict), `, ${side.summary} `];
    const heading = side.verdict === "no-loss-found" ? "Not proved" : "Note";
    const note = [side.doubt && `${heading}: ${side.doubt}.`, side.luck].filter(Boolean).join(" ");
    const row = element("li", "", element("span", "", ...words, element("span", "note", note)));
    if (side.line) {
      const label = side.verdict === "faulty" ? `Show the fault as ${mark}` : `Show it lose as ${mark}`;
      row.appendChild(element("button", "", label)).onclick = () => onReplay(mark);
    }
    return row;
  });
  byId("sides").replaceChildren(...rows);
}

/** @param {Side | undefined} side */
function oddsCell(side) {
  if (!side) return element("td", "note", "It was not seen to play this side.");
  const { odds } = side;
  if (!odds) return element("td", "note", `No exact odds: ${side.whyNoOdds}.`);
  const bar = element("div", "bar");
  bar.setAttribute("aria-hidden", "true");
  for (const [end, { share }] of Object.entries(odds)) bar.appendChild(element("i", end)).style.flex = `0 0 ${100 * share}%`;
  const { win, draw, loss } = odds;
  const losses = loss.share > 0 ? `loses ${loss.percent}` : "never loses";
  const words = `wins ${win.percent}${win.exactly && ` (${win.exactly})`}, draws ${draw.percent}, ${losses}`;
  return element("td", "", bar, element("div", "note", words));
}

function drawChart() {
  for (const { name, fullName, sides } of facts.players) {
    const heading = Object.assign(element("th", "", name), { scope: "row", title: fullName });
    const row = byId("chart").appendChild(element("tr", "", heading));
    for (const mark of MARKS) row.appendChild(oddsCell(sides[mark])).dataset.mark = mark;
  }
}
