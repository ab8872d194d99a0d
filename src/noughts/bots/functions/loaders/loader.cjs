// Loads a JavaScript bot and answers calls to it. The protocol is in ../loader.hpp.
// One function holds it all, because `node -e` would show the bot every name at the top level.
(async () => {
  const fs = require("node:fs");
  const path = require("node:path");
  const Module = /** @type {any} */ (require("node:module"));
  const { pathToFileURL } = require("node:url");

  /** @typedef {{exports: any, evaluate: (code: string) => any}} Scope */

  /** @param {object} message */
  const send = (message) => fs.writeSync(4, JSON.stringify(message) + "\n");

  /** @param {any} error */
  function report(error) {
    const frames = String(error?.stack).split("\n").filter((line) => !/node:|\[eval\]/.test(line));
    fs.writeSync(2, frames.slice(0, 6).join("\n") + "\n");
    send({ error: `threw ${error}`.slice(0, 1000) });
  }

  /**
   * As much of a value as JSON can carry and a move could need.
   * @param {any} value
   * @returns {any}
   */
  function plain(value, depth = 0) {
    if (value === null || value === undefined) return null;
    if (typeof value === "number" || typeof value === "boolean") return value;
    if (typeof value !== "object" || depth > 2) return String(value).slice(0, 200);
    if (Array.isArray(value)) return value.slice(0, 70).map((item) => plain(item, depth + 1));
    return Object.fromEntries(Object.entries(value).slice(0, 70).map(([key, item]) => [key, plain(item, depth + 1)]));
  }

  // Scripts from web pages look for their buttons as they load. This takes anything done to it.
  function pretendToBeABrowser() {
    /** @type {any} */
    const anything = new Proxy(function () {}, {
      get(_, key) {
        if (key === Symbol.toPrimitive) return () => 0;
        if (key === Symbol.iterator) return () => [].values();
        return key === "then" ? undefined : anything;
      },
      set: () => true,
      apply: () => anything,
    });
    const prompt = () => {
      send({ error: "waited for input; move the game loop under: if (require.main === module)" });
      process.exit(1);
    };
    Object.assign(globalThis, { document: anything, $: anything, alert() {}, addEventListener() {}, prompt, window: globalThis });
  }

  // A line added to the source reaches the names that the file does not export.
  const PEEPHOLE = "(noughtsCode) => eval(noughtsCode)";

  /** @param {string} file @returns {Promise<Scope>} */
  async function importModule(file) {
    const url = pathToFileURL(fs.realpathSync(file)).href;
    const hook = `import { readFileSync } from "node:fs";
      export async function load(url, context, next) {
        if (!/^file:.*[.]m?js$/.test(url)) return next(url, context);
        let source = readFileSync(new URL(url), "utf8");
        if (url === ${JSON.stringify(url)}) source += "\\n;export const noughtsEvaluate = ${PEEPHOLE};";
        else if (!/^\\s*(import|export)\\b/m.test(source)) return next(url, context);
        return { format: "module", source, shortCircuit: true };
      }`;
    Module.register?.("data:text/javascript," + encodeURIComponent(hook));
    const exports = await import(url);
    return { exports, evaluate: exports.noughtsEvaluate ?? ((code) => exports[code]) };
  }

  /** @param {string} file @returns {Promise<Scope>} */
  async function load(file) {
    process.chdir(path.dirname(file));
    process.argv = [process.argv[0]];
    pretendToBeABrowser();
    const source = fs.readFileSync(file, "utf8").replace(/^\uFEFF/, "");
    if (file.endsWith(".mjs") || /^\s*(import[\s{*"']|export[\s{])/m.test(source)) return importModule(file);
    const script = new Module(file);
    Object.assign(script, { filename: file, paths: Module._nodeModulePaths(path.dirname(file)) });
    script._compile(`${source}\n;module.noughtsEvaluate = ${PEEPHOLE};`, file);
    return { exports: script.exports, evaluate: script.noughtsEvaluate };
  }

  /** @param {Scope} scope @param {string} entry @returns {Function} */
  function findFunction({ exports, evaluate }, entry) {
    if (typeof exports?.[entry] === "function") return exports[entry].bind(exports);
    if (typeof exports === "function" && [exports.name, "default"].includes(entry)) return exports;
    if (evaluate(`typeof ${entry}`) !== "function") throw new Error(`the file has no function ${entry}`);
    return evaluate(entry).bind(entry.includes(".") ? evaluate(entry.replace(/\.[^.]*$/, "")) : undefined);
  }

  function* requests() {
    const buffer = Buffer.alloc(65536);
    let pending = "";
    for (let size; (size = fs.readSync(3, buffer)) > 0; ) {
      const lines = (pending + buffer.toString("utf8", 0, size)).split("\n");
      pending = lines.pop() ?? "";
      yield* lines.map((line) => JSON.parse(line));
    }
  }

  const [file, entry, kind] = process.argv.slice(1);
  let bot;
  try {
    const scope = await load(file);
    const names = "{ board, cells, state, position, free, depth, mark, opponent, player }";
    bot = kind === "expression" ? scope.evaluate(`(${names}) => (${entry})`) : findFunction(scope, entry);
  } catch (error) {
    report(error);
    process.exit(1);
  }
  // `length` stops at the first default value, so one more argument is always worth a try.
  send({ least: bot.length, most: Math.max(bot.length, 2) });
  for (const { args, names } of requests()) {
    try {
      const value = await (names ? bot(names) : bot(...args));
      send({ value: plain(value), board: plain(args?.find(Array.isArray)) });
    } catch (error) {
      report(error);
    }
  }
  process.exit(0);
})();
