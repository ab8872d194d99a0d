// Watches whether a JavaScript program uses random numbers or the clock. It can also steer Math.random, which means
// making it often give an extreme, so that a rare blunder is soon seen. It is run as plain text before the program,
// under Node or in a page.

/**
 * @param {(source: string) => void} onDraw Told of each source once in each move. bots/draws.hpp lists the names.
 * @param {() => boolean} counts Whether the present draw is the program's own, and so is to be reported.
 * @returns {(isSteered: boolean) => void} To be called before the program's loading, and then before each move.
 */
// eslint-disable-next-line no-unused-vars
function noughtsWatchRng(onDraw, counts = () => true) {
  // A steered draw lands within this fraction of one end of its range. A smaller one could show faults that are too
  // rare for anyone to meet.
  const EXTREME = 1e-6;
  // Finding the place of a draw takes a stack trace, which is too slow for all of a search's playouts.
  const MOST_TRACES = 100;
  const drawn = new Set();
  // Only the first draw at each place in a move is steered, so that loops end and playouts stay fair.
  const steeredPlaces = new Set();
  let tracesLeft = 0;

  /** @param {string} source */
  function note(source) {
    if (drawn.has(source) || !counts()) return;
    drawn.add(source);
    onDraw(source);
  }

  /** @param {any} owner @param {string[]} names @param {string} source */
  function watchCalls(owner, names, source) {
    for (const name of names.filter((each) => typeof owner?.[each] === "function")) {
      const value = new Proxy(owner[name], {
        apply(real, self, given) {
          note(source);
          return Reflect.apply(real, self, given);
        },
      });
      Reflect.defineProperty(owner, name, { value, writable: true, configurable: true });
    }
  }

  const random = Math.random;
  Math.random = () => {
    note("random");
    if (tracesLeft === 0) return random();
    --tracesLeft;
    const place = new Error().stack?.split("\n", 5).join();
    if (steeredPlaces.has(place)) return random();
    steeredPlaces.add(place);
    // The extremes vary a little, or else two random keys of a hash table, such as Zobrist's, could be equal.
    const margin = (EXTREME * (1 + random())) / 2;
    return [margin, 1 - margin][Math.floor(4 * random())] ?? random();
  };

  watchCalls(Date, ["now"], "clock");
  globalThis.Date = new Proxy(Date, {
    construct(real, given, made) {
      if (given.length === 0) note("clock");
      return Reflect.construct(real, given, made);
    },
  });
  watchCalls(globalThis.performance, ["now"], "clock");
  watchCalls(globalThis.crypto, ["getRandomValues", "randomUUID"], "random");
  if (globalThis.process?.versions?.node) {
    watchCalls(require("node:crypto"), ["randomInt", "randomBytes", "randomFillSync", "randomUUID"], "random");
    watchCalls(process.hrtime, ["bigint"], "clock");
    watchCalls(process, ["hrtime", "uptime"], "clock");
    watchCalls(process, ["cpuUsage"], "processor-time");
  }

  return (isSteered) => {
    drawn.clear();
    steeredPlaces.clear();
    tracesLeft = isSteered ? MOST_TRACES : 0;
  };
}
