const assert = require("node:assert/strict");
const { execFileSync } = require("node:child_process");
const fs = require("node:fs");
const os = require("node:os");
const path = require("node:path");
const { after, before, test } = require("node:test");
const { pathToFileURL } = require("node:url");
const { chromium } = require("playwright-core");

const program = process.env.NOUGHTS ?? path.resolve(__dirname, "../../build/noughts");
const folder = fs.mkdtempSync(path.join(os.tmpdir(), "noughts-page-"));
const noughts = (...args) => execFileSync(program, args, { cwd: folder, encoding: "utf8", stdio: "pipe" });
let browser;

before(async () => {
  noughts("page", "-o", "all.html");
  const executablePath = execFileSync("sh", ["-c", "command -v chromium"], { encoding: "utf8" }).trim();
  browser = await chromium.launch({ executablePath, args: ["--disable-background-networking"] });
});

after(async () => {
  await browser?.close();
  fs.rmSync(folder, { recursive: true });
});

// Any error in the page, or any request beyond the file itself, fails the test.
async function open(context, address, options = {}) {
  const page = await browser.newPage(options);
  const trouble = [];
  page.on("pageerror", (error) => trouble.push(error));
  page.on("console", (message) => trouble.push(message.text()));
  page.on("request", (request) => request.isNavigationRequest() || trouble.push(request.url()));
  context.after(() => assert.deepEqual(trouble, []));
  await page.goto(new URL(address, pathToFileURL(folder + "/")).href);
  return page;
}

const labels = (page) => page.$$eval("#board button", (cells) => cells.map((cell) => cell.ariaLabel));
const boardOf = async (page) => (await labels(page)).map((label) => label.split(", ")[1].replace("free", ".")).join("");

test("is small, and holds the built-in policies with their odds", async (context) => {
  assert.ok(fs.statSync(path.join(folder, "all.html")).size < 500_000);
  const page = await open(context, "all.html");
  const names = await page.locator("#chart th").allTextContents();
  assert.deepEqual(names, ["random", "blocker", "clever", "house", "perfect", "trapper"]);
  assert.match(await page.textContent("#chart tr:nth-child(3)"), /23\/24.*92\/105/);
});

test("plays by keyboard, gives reasons and undoes", async (context) => {
  const page = await open(context, "all.html#player=blocker");
  await page.keyboard.type("0476");
  assert.match(await page.textContent("#status"), /blocker plays 3: blocks 0-3-6/);
  await page.focus("#board button:nth-child(5)");
  for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await page.keyboard.press(key);
  assert.match(await page.textContent("#status"), /X has won/);
  await page.keyboard.type("1uu");
  assert.equal(await boardOf(page), "X.O.O..X.");
});

test("plays as O, and shows the engine's result for each cell", async (context) => {
  const page = await open(context, "all.html");
  await page.selectOption("#opponent", "clever");
  await page.selectOption("#side", "O");
  await page.click("#board button:nth-child(2)");
  await page.check("#results");
  const shown = await labels(page);
  const { moves } = JSON.parse(noughts("explain", await boardOf(page), "--json"));
  assert.equal(moves.length, 6);
  for (const { cell, value, plies } of moves) assert.equal(shown[cell], `Cell ${cell}, free, ${value} in ${plies}`);
});

test("steps through the game that beats a player", async (context) => {
  const page = await open(context, "all.html#player=blocker");
  assert.equal(await page.textContent("#verdict"), "beatable");
  await page.click("text=Show it lose as O");
  for (let step = 0; step < 9; step++) await page.keyboard.press("ArrowRight");
  assert.match(await page.textContent("#status"), /X has won/);
  assert.deepEqual((await labels(page)).filter((label) => label.includes("bad move")), ["Cell 2, O, bad move"]);
});

test("shares a game through the fragment, and survives a wrong one", async (context) => {
  const page = await open(context, "all.html#player=random&as=O");
  await page.locator("#board [aria-disabled=false]").first().click();
  assert.equal(await boardOf(await open(context, page.url())), await boardOf(page));
  assert.equal(await boardOf(await open(context, "all.html#player=%zz&moves=0440x")), "X...O....");
});

test("keeps a bot's name and output as text", async (context) => {
  const markup = "</script><!--<script><img src=x onerror=alert(1)>/*SCRIPT*/";
  const source = `def f(b):\n  if b.count(None) == 8 and b[8]: raise Exception("${markup}")\n  return b.index(None)`;
  fs.writeFileSync(path.join(folder, "bot.py"), source);
  const name = `bot.py:f(cells) # ${markup}`;
  noughts("page", name, "--repeats", "1", "-o", "own.html");
  const page = await open(context, "own.html");
  assert.equal(await page.textContent("#name"), name);
  await page.keyboard.type("4");
  assert.equal(await boardOf(page), "O...X....");
  await page.keyboard.type("n8");
  assert.ok((await page.textContent("#status")).includes(markup));
});

test("plays a bot that sees the order of the moves as it would", async (context) => {
  const bot = `ugi:python3 '${path.resolve(__dirname, "../command/bots/by_order.py")}' ugi`;
  noughts("page", bot, "Clever", "--repeats", "1", "-o", "order.html");
  const page = await open(context, "order.html");
  await page.keyboard.type("08");
  assert.equal(await boardOf(page), "XO..O...X");
  await page.keyboard.type("n80");
  assert.equal(await boardOf(page), "X...O..OX");
  await page.selectOption("#opponent", "Clever");
  assert.equal(await page.textContent("#summary"), "the classic eight rules");
});

test("fits a phone, and follows the dark scheme", async (context) => {
  const look = async (colorScheme) => {
    const page = await open(context, "all.html#player=house", { colorScheme, viewport: { width: 320, height: 640 } });
    assert.equal(await page.evaluate("document.documentElement.scrollWidth"), 320);
    return page.evaluate("getComputedStyle(document.body).backgroundColor");
  };
  assert.notEqual(await look("light"), await look("dark"));
});
