// Runs in the page before its own scripts, and serves the requests that ../../agent.hpp describes.
"use strict";

const { watchChance, beginTurn } = require("./chance.js");
const { real, clock, nextTimer, fire, installClock } = require("./clock.js");
const { noted, listen, installHooks, atMost, catchUp } = require("./hooks.js");
const { Board } = require("./sight.js");
const { aimAt, click, use } = require("./hand.js");
const { survey, wordsShown } = require("./survey.js");

/** @typedef {{id: number, seed: number, answers: string[], steers: boolean}} Run */

const MOST_DIALOGS = 30;
const MOST_WINDOWS = 10;
/** In real milliseconds. A longer wait is asked for again, by a host that knows how busy the machine was. */
const LONGEST_WAIT = 300;
const CARRIED = "noughts";
/** Thrown to get out of a page's script. */
const HALT = new Error("halted");

/** @type {InstanceType<typeof Board> | null} */
let board = null;
let lastLooks = "";
let windows = 0;
let dialogs = 0;
let isLeaving = false;
let haltsAtDialog = false;
let isHalted = false;
const blankNews = () => ({
  frames: /** @type {object[]} */ ([]),
  dialogs: /** @type {object[]} */ ([]),
  errors: /** @type {string[]} */ ([]),
  draws: /** @type {object[]} */ ([]),
});
let news = blankNews();

/** Notes the board if it has changed, and returns whether it has. */
function glance() {
  if (!board) return false;
  const looks = isLeaving ? null : board.looks();
  const text = JSON.stringify(looks);
  if (text === lastLooks) return false;
  lastLooks = text;
  news.frames.push({ looks, words: wordsShown() });
  return true;
}

/** @param {string[]} answers Those for its first questions. */
function replaceDialogs(answers) {
  /** @param {string} kind @param {unknown} text @param {string} usual */
  const ask = (kind, text, usual) => {
    isHalted ||= haltsAtDialog || ++dialogs > MOST_DIALOGS;
    if (isHalted) throw HALT;
    document
      .getAnimations()
      .forEach((animation) => animation.effect?.getComputedTiming().endTime === Infinity || animation.finish());
    glance();
    const answer = kind === "alert" ? "" : answers.shift();
    news.dialogs.push({ kind, text: String(text ?? "").slice(0, 500), usual, answered: answer !== undefined });
    return answer ?? usual;
  };
  window.alert = (text) => void ask("alert", text, "");
  window.confirm = (text) => ask("confirm", text, "OK") === "OK";
  window.prompt = (text, usual) => ask("prompt", text, String(usual ?? ""));
  window.print = window.close = () => {};
}

// Between menus it may go to another of its pages. In a game, that is the end.
function guardTheWayOut() {
  window.open = (address, target) => {
    isHalted ||= ++windows > MOST_WINDOWS;
    if (isHalted) throw HALT;
    const place = new URL(address || "about:blank", location.href);
    const isAnother = place.origin === location.origin && place.pathname !== location.pathname;
    if (target === "_self" || (isAnother && !board && windows === 1)) location.href = place.href;
    return null;
  };
  listen.call(
    window,
    "click",
    (event) => {
      if (event.target instanceof Element) event.target.closest("a[target]")?.removeAttribute("target");
    },
    true,
  );
  listen.call(Reflect.get(window, "navigation"), "navigate", (/** @type {any} */ event) => {
    if (event.destination.sameDocument) return;
    const isOwn = new URL(event.destination.url).origin === location.origin;
    glance();
    if (board || !isOwn) event.preventDefault();
    isLeaving ||= isOwn;
  });
}

function noteErrors() {
  /** @param {unknown} error @param {string} place */
  const note = (error, place) => {
    if (error !== HALT && news.errors.length < 5) news.errors.push(`${error}${place}`.slice(0, 300));
  };
  listen.call(window, "error", (event) => {
    if (!(event instanceof ErrorEvent)) return;
    const file = event.filename.split("/").pop()?.split("?")[0];
    note(event.error ?? event.message, file ? ` (${file}:${event.lineno})` : "");
  });
  listen.call(window, "unhandledrejection", (event) => note(Reflect.get(event, "reason"), ""));
}

/** Storage lasts from page to page of one run, and no longer. @param {Run} run */
function resume(run) {
  const carried = JSON.parse(sessionStorage.getItem(CARRIED) ?? "null");
  sessionStorage.removeItem(CARRIED);
  const isSameRun = carried?.id === run.id;
  if (!isSameRun) [localStorage, sessionStorage].forEach((storage) => storage.clear());
  const own = /** @type {Run} */ (isSameRun ? carried : run);
  if (isSameRun) news.draws = carried.draws;
  listen.call(window, "pagehide", () => {
    sessionStorage.setItem(CARRIED, JSON.stringify({ ...own, seed: own.seed + 1, draws: news.draws }));
  });
  return own;
}

/** Runs timers for as long as `goesOn` says. @param {number} limit @param {() => boolean} goesOn */
async function runTimers(limit, goesOn) {
  let lastGlance = clock.now;
  let ticks = 0;
  for (let next; !isLeaving && !isHalted && (next = nextTimer()) && next[1].due <= limit && goesOn(); ticks++) {
    fire(next);
    await catchUp();
    if (ticks < 20 || clock.now - lastGlance >= 100) {
      lastGlance = clock.now;
      glance();
    }
  }
  glance();
}

/** Until it has nothing planned for a while, and its board stands still. @param {number} horizon */
async function calmDown(horizon) {
  await catchUp();
  glance();
  const start = clock.now;
  let [frames, lastChange] = [news.frames.length, start];
  await runTimers(start + (windows > 0 ? 60000 : horizon), () => {
    if (news.frames.length > frames) [frames, lastChange] = [news.frames.length, clock.now];
    const hasPlans = (nextTimer("once")?.[1].due ?? Infinity) <= start + horizon;
    return hasPlans || windows > 0 || clock.now - lastChange < (board ? 150 : horizon / 2);
  });
}

/**
 * Returns how long the wait should be in all, or 0 if it is over.
 * @param {{limit: number, patience: number, longest: number}} times The last two are real.
 */
async function awaitChange({ limit, patience, longest }) {
  const isUnchanged = () => news.frames.length === 0 && !isLeaving && !isHalted;
  const wanted = () => (noted.helpers > 0 ? longest : patience);
  const [end, realStart] = [clock.now + limit, real.now()];
  for (;;) {
    await runTimers(end, isUnchanged);
    if (!isUnchanged() || news.errors.length > 0) return 0;
    if (real.now() - realStart >= Math.min(wanted(), LONGEST_WAIT)) return wanted();
    // The page is charged for each look, so a long wait has few of them.
    await atMost(2 + (real.now() - realStart) / 4);
    await catchUp();
  }
}

/** @param {any} request @returns {Promise<object>} */
async function perform(request) {
  switch (request.do) {
    case "survey":
      return survey(request.cells);
    case "use":
      if (!use(request.id, request.value)) return { missing: true };
      break;
    case "watch":
      board = new Board(request.spots, request.loose);
      lastLooks = "";
      break;
    case "click": {
      haltsAtDialog = request.halts;
      beginTurn(request.steers);
      const [own, element] = [board, board?.element(request.cell)];
      if (own && element && !isLeaving)
        click(
          aimAt(element, () => own.area(request.cell)),
          own.isLoose ? element : undefined,
        );
      break;
    }
    case "await":
      return { wanted: await awaitChange(request) };
    case "calm":
      await calmDown(request.limit);
      return {};
  }
  await catchUp();
  glance();
  return {};
}

/** @param {Run} run */
function install(run) {
  const { seed, answers, steers } = resume(run);
  installClock(seed);
  watchChance((source) => news.draws.push({ source, looks: board?.looks() }));
  beginTurn(steers);
  installHooks();
  replaceDialogs(answers);
  guardTheWayOut();
  noteErrors();
  const loaded = new Promise((resolve) => listen.call(window, "load", resolve));
  const stringify = JSON.stringify;
  /** @param {object} request */
  const serve = async (request) => {
    await loaded;
    const start = clock.now;
    const result = await perform(request);
    const reply = {
      ...news,
      ...result,
      run: run.id,
      page: real.timeOrigin,
      leaving: isLeaving && !board,
      words: wordsShown(),
      waited: clock.now - start,
      idle: clock.timers.size === 0 && noted.helpers === 0 && !isLeaving,
      endless: windows > MOST_WINDOWS ? "windows" : dialogs > MOST_DIALOGS ? "dialogs" : "",
    };
    news = blankNews();
    return stringify(reply, (_, value) => (typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "?") : value));
  };
  Object.defineProperty(window, "__noughts", { value: serve });
}

module.exports = { install };
