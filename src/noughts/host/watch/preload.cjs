// Starts the watcher of chance in a Node process. The library appends this file to rng_watch.cjs, and loads the result
// through NODE_OPTIONS. notes.hpp describes the notes that it writes and the orders that it reads.
/* global noughtsWatchRng */

/** @param {string} notes @param {string | undefined} ordersFile */
function noughtsStartWatching(notes, ordersFile) {
  const fs = require("node:fs");
  /** @param {string} note */
  function tell(note) {
    const file = fs.openSync(notes, fs.constants.O_WRONLY | fs.constants.O_APPEND | fs.constants.O_NOCTTY);
    fs.writeSync(file, `\x1b]noughts;${note}\x07`);
    fs.closeSync(file);
  }

  // A game must be repeatable, and Node's own generator cannot be seeded. Marsaglia's xorshift128 takes its place.
  const state = new Uint32Array(4);
  function nextWord() {
    const mixed = state[0] ^ (state[0] << 11);
    state.copyWithin(0, 1);
    return (state[3] ^= (state[3] >>> 19) ^ mixed ^ (mixed >>> 8)) >>> 0;
  }
  if (ordersFile) Math.random = () => nextWord() / 2 ** 32;

  const now = performance.now.bind(performance);
  const nextMove = noughtsWatchRng((/** @type {string} */ source) => tell(`drew ${source}`));
  tell("watches javascript");
  if (!ordersFile) return;

  const file = fs.openSync(ordersFile, "r");
  const orders = Buffer.alloc(6);
  let salt = -1;
  function beginAnyNewTurn() {
    fs.readSync(file, orders, 0, orders.length, 0);
    if (salt === orders.readUInt32LE()) return;
    salt = orders.readUInt32LE();
    state.set([salt, 0x9e3779b9, 0x243f6a88, 0xb7e15162]);
    for (let round = 0; round < 16; ++round) nextWord();
    nextMove(orders[5] !== 0);
  }

  // Reading the orders at every draw would slow a search's playouts. They are read only after a pause between draws
  // that is long enough for a new turn to have begun.
  const SHORTEST_TURN_MS = 0.05;
  const watched = Math.random;
  let lastDraw = -Infinity;
  Math.random = () => {
    if (now() - lastDraw > SHORTEST_TURN_MS) beginAnyNewTurn();
    lastDraw = now();
    return watched();
  };
}

if (process.env.NOUGHTS_DRAWS) noughtsStartWatching(process.env.NOUGHTS_DRAWS, process.env.NOUGHTS_ORDERS);
