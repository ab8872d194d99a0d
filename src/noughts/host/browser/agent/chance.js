// Tells what a page draws on, besides the game. The names of the sources are listed in bots/draws.hpp.
"use strict";

/* global noughtsWatchRng -- from bots/function/loaders/rng_watch.cjs, which is run first */

// These frameworks draw for their own ends, such as ids and scheduling, and offer a program no chance. A file's name
// must have a version or a build in it, since a page's own script may well be called jquery.js.
const FRAMEWORKS = "jquery|react|react-dom|vue|angular|bootstrap|popper";
const BUILDS = String.raw`@\d+|-\d+\.\d+\.\d+|\.(min|slim|bundle|global|prod|production|development)`;
const IN_A_FRAMEWORK = new RegExp(String.raw`/(${FRAMEWORKS})(${BUILDS})+(\.js)?:\d+:\d+`);

/** In this turn. @type {Set<string>} */
const drawn = new Set();
/** @type {(source: string) => void} */
let tell = () => {};
/** @type {(isSteered: boolean) => void} */
let nextMove = () => {};

function isPagesOwnCall() {
  // Our own code has no address, so this finds the function that has called it.
  const caller = String(new Error().stack).match(/https?:\/\/.*/);
  return !caller || !IN_A_FRAMEWORK.test(caller[0]);
}

/** @param {string} source */
function noteDraw(source) {
  if (drawn.has(source) || (source !== "unwatched" && !isPagesOwnCall())) return;
  drawn.add(source);
  tell(source);
}

/** @param {object} owner @param {string} name */
function watchTimeIn(owner, name) {
  const read = Object.getOwnPropertyDescriptor(owner, name)?.get;
  Object.defineProperty(owner, name, {
    get() {
      noteDraw("clock");
      return read?.call(this);
    },
  });
}

/** Call it once the clock is installed. @param {(source: string) => void} onDraw Told of each source once a turn. */
function watchChance(onDraw) {
  tell = onDraw;
  nextMove = noughtsWatchRng(noteDraw, isPagesOwnCall);
  watchTimeIn(Event.prototype, "timeStamp");
  watchTimeIn(Performance.prototype, "timeOrigin");
}

/** @param {boolean} isSteered */
function beginTurn(isSteered) {
  drawn.clear();
  nextMove(isSteered);
}

module.exports = { watchChance, noteDraw, beginTurn };
