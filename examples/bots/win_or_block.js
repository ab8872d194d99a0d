// Looks one move ahead, so a fork beats it. Try: noughts check examples/bots/win_or_block.js:pick
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

/**
 * @param {string[]} cells "X", "O", or "" for a free cell
 * @param {string} mark
 */
function pick(cells, mark) {
  const free = [4, 0, 2, 6, 8, 1, 3, 5, 7].filter((cell) => cells[cell] === "");
  /** @param {string} player */
  const winningCell = (player) =>
    free.find((cell) => LINES.some((line) => line.every((place) => place === cell || cells[place] === player)));
  return winningCell(mark) ?? winningCell(mark === "X" ? "O" : "X") ?? free[0];
}

module.exports = { pick };
