/* global document, NodeFilter, facts, MARKS, newGame, otherMark, positionAfter, boardsAlong, choiceAfter, sourceAfter, statusLines */
const assert = require("node:assert/strict");
const fs = require("node:fs");
const path = require("node:path");
const { test } = require("node:test");
const { folder, inEachBrowser, noughts, write } = require("./visit.js");

const MARKUP = "</script><!--<script><img src=x onerror=alert(1)>/*SCRIPT*/";
const FIRST_FREE = "def move(b):\n  return b.index(None)\n";
const ANNS = `${folder}/class/ann/src/tictactoe.py:move(cells)`;
const makePage = (file, ...players) => noughts("page", ...players, "--repeats", "1", "-o", file);

write("class/ann/src/tictactoe.py", FIRST_FREE);
write("class/bob/src/tictactoe.py", FIRST_FREE);
write("2048.py", `def f(b):\n  if b.count(None) == 8 and b[8]: raise Exception("${MARKUP}")\n  return b.index(None)`);
write("broken.py", "raise ValueError('No board.')\n" + FIRST_FREE);
write("stuck.py", "import sys\nfor line in sys.stdin: print(4, flush=True)\n");
makePage("all.html");
makePage("class.html", ANNS, "class/bob/src/tictactoe.py:move(cells)", "win,block@44.5%,fork@33%,block-fork@71%,centre@13%,corner", "random", "random");
makePage("faults.html", `2048.py:f(cells) # ${MARKUP}`, "broken.py:move", "exec:python3 ./stuck.py");
makePage("order.html", `ugi:python3 '${path.resolve(__dirname, "../command/bots/by_order.py")}' ugi`, "Clever");

// Each has another reason to leave gaps in a walk: chance, a sample of whole games, a hang, and many faults.
write("chance.py", `import random, time
def free(b): return [cell for cell in range(9) if not b[cell]]
def pure(b): return random.choice(free(b))
def opening(b): return random.choice(free(b)) if not any(b) else free(b)[0]
def hangs(b): return time.sleep(60) if b[8] and len(free(b)) == 8 else free(b)[0]
def crashes(b): return free(b)[-1] + (len(free(b)) < 6 and b[0] == "X") * 9
`);
write("ugi.py", `import random, sys
for word, *rest in map(str.split, sys.stdin):
  if word == "position": free = set("012345678") - set(rest)
  if word in ("ugi", "isready"): print("ugiok" if word == "ugi" else "readyok", flush=True)
  if word == "go": print("bestmove", random.choice(sorted(free)), flush=True)
`);
// It is perfect until one process has played both sides.
write("tires.py", `${fs.readFileSync(path.resolve(__dirname, "../command/bots/sound.py"), "utf8")}
sides = set()
def tires(b):
  sides.add(b.count(None) % 2)
  return b.index(None) if len(sides) > 1 else best_cells("".join(cell or "." for cell in b))[0]
`);
noughts("page", "tires.py:tires(cells)", "-o", "tires.html");
const BY_CHANCE = ["pure", "opening", "hangs", "crashes"].map((name) => `chance.py:${name}(cells)`);
noughts("page", ...BY_CHANCE, "ugi:python3 ugi.py", "mcts:5", "--repeats", "2", "--move-time", "1", "-o", "chance.html");

/** Runs in the page: plays all its games, and gives what goes wrong, and where each player's moves come from. */
function playEveryGame() {
  const flaws = [];
  const sources = {};
  for (const player of facts.players) {
    const used = new Set();
    for (const mark of MARKS.filter((one) => player.sides[one])) {
      const start = newGame(player, otherMark(mark), false);
      const followed = new Set();
      const follow = (moves, isByOrder) => {
        const board = boardsAlong(moves).at(-1);
        const key = isByOrder ? moves.join("") : board;
        if (followed.has(key)) return;
        followed.add(key);
        const { toMove } = positionAfter(moves);
        const free = [...board].flatMap((symbol, cell) => (toMove && symbol === "." ? [cell] : []));
        const source = toMove === mark ? sourceAfter(player, moves) : "";
        const next = source ? choiceAfter(player, moves).map(({ cell }) => cell) : free;
        if (source) used.add(source);
        const words = next.length > 0 ? "" : statusLines({ ...start, moves }).join(" ");
        const ends = /You win|You lose|A draw/.test(words) && !words.includes("undefined") && (!toMove || source === "faults");
        if (next.length > 0 ? next.some((cell) => !free.includes(cell)) : !ends) flaws.push(`${player.name} after ${moves}`);
        // Once a game has left those of the walk, the page goes by its board alone.
        for (const cell of next) follow([...moves, cell], isByOrder && source !== "borrowed" && source !== "standIns");
      };
      follow([], player.seesMoves);
    }
    sources[player.name] = [...used].sort();
  }
  return { flaws: flaws.slice(0, 5), sources };
}

/** Runs in the page: the words and fractions that are split between lines. */
function brokenWords() {
  const broken = [];
  const walker = document.createTreeWalker(document.querySelector("main"), NodeFilter.SHOW_TEXT);
  for (let node; (node = walker.nextNode()); ) {
    for (const { 0: word, index } of node.data.matchAll(/\d+\/\d+|[\w.]*\w/g)) {
      const range = document.createRange();
      range.setStart(node, index);
      range.setEnd(node, index + word.length);
      if (new Set([...range.getClientRects()].map(({ top }) => top)).size > 1) broken.push(word);
    }
  }
  return broken;
}

test("is small", () => assert.ok(fs.statSync(path.join(folder, "all.html")).size < 500_000));

inEachBrowser((open, browser) => {
  test("holds the built-in policies with their odds", async (context) => {
    const visit = await open(context, "all.html");
    assert.deepEqual(await visit.texts("#chart th"), ["random", "blocker", "clever", "house", "perfect", "trapper"]);
    assert.match(await visit.text("#chart tr:nth-child(3)"), /23\/24.*92\/105/);
    assert.equal(await visit.text("#status"), "Your move, X.");
  });

  test("plays by keyboard, gives reasons and undoes", async (context) => {
    const visit = await open(context, "all.html#player=blocker");
    await visit.type("0476");
    assert.match(await visit.text("#status"), /blocker plays 3: blocks 0-3-6/);
    assert.deepEqual(await visit.mistakes(), []);
    await visit.page.focus("#board button:nth-child(5)");
    for (const key of ["ArrowDown", "ArrowRight", "Enter"]) await visit.page.keyboard.press(key);
    assert.match(await visit.text("#status"), /You win\. Its 2 at move 4 loses: .*3, 5, 6 or 8 would have held/);
    assert.deepEqual(await visit.mistakes(), [2]);
    await visit.type("1uu");
    assert.equal(await visit.board(), "X.O.O..X.");
  });

  test("names the move that lost, and a better one", async (context) => {
    const visit = await open(context, "all.html#player=clever&as=O");
    await visit.type("13");
    assert.match(await visit.text("#status"), /You lose\. Your 1 at move 2 loses.*0, 2, 6 or 8 would have held the draw\.$/);
    assert.deepEqual(await visit.mistakes(), [1]);
  });

  test("marks the mistakes of both sides as `explain` does, in a draw too", async (context) => {
    const visit = await open(context, "all.html");
    for (const [moves, result] of [["012435768", "A draw"], ["0132586", "You win"], ["031485", "You lose"], ["408263571", "A draw"]]) {
      await visit.retype(`player=random&as=X&moves=${moves}`);
      assert.ok((await visit.text("#status")).includes(result), moves);
      const told = [...noughts("explain", "--moves", [...moves].join(" ")).matchAll(/[XO] (\d) +Mistake, (.*)/g)];
      assert.deepEqual(await visit.mistakes(), told.map(([, cell]) => Number(cell)).sort());
      const rows = await visit.texts("#moves .loss");
      told.forEach(([, , reason], index) => assert.ok(rows[index].endsWith(`${reason}.`), rows[index]));
    }
  });

  test("shows the engine's result for each cell, and says whose it is", async (context) => {
    const visit = await open(context, "all.html#player=clever");
    await visit.choose("#side", "O, second");
    await visit.page.click("#board button:nth-child(2)");
    await visit.page.click("#results");
    const shown = await visit.labels();
    const { moves } = JSON.parse(noughts("explain", await visit.board(), "--json"));
    assert.equal(moves.length, 6);
    for (const { cell, value, plies } of moves) assert.equal(shown[cell], `Cell ${cell}, free, ${value} in ${plies}`);
    assert.equal(await visit.text("#whose"), "for you (O)");
    await visit.retype("player=blocker&as=X&moves=0&mode=replay&results=1");
    assert.equal(await visit.text("#whose"), "for the bot (O)");
  });

  test("starts clean, and says why, at an address that is no possible game", async (context) => {
    const visit = await open(context, "all.html#player=clevr&as=O&moves=410");
    assert.match(await visit.text(".refusal"), /no player “clevr”/);
    assert.equal(await visit.board(), ".........");
    for (const [fragment, reason] of [
      ["player=perfect&as=X&moves=01326", /perfect never plays 1 there, at move 2/],
      ["player=blocker&moves=0440", /cell 4 is taken/],
      ["player=blocker&moves=049", /no cell 9/],
      ["player=blocker&moves=04x", /cannot be “04x”/],
      ["player=blocker&moves=04726381", /over before move 8/],
      ["player=blocker&as=Z", /cannot be “Z”/],
      ["player=blocker&moves=0&moves=1", /more than once/],
      ["player=blocker&moves=8&mode=replay", /not that of the replay/],
      ["player=perfect&mode=replay", /no replay/],
      ["playr=blocker", /“playr”/],
      ["constructor", /“constructor”/],
      ["moves=04", /no opponent/],
      ["player=%zz<b>", /“%zz<b>”/],
    ]) {
      await visit.retype(fragment);
      assert.match((await visit.text(".refusal")) ?? fragment, reason);
      assert.equal(await visit.board(), ".........");
    }
    await visit.type("4");
    assert.deepEqual(await visit.texts(".refusal"), []);
  });

  test("opens the addresses of release 0.1", async (context) => {
    const visit = await open(context, "all.html#player=blocker&as=X&moves=047");
    assert.equal(await visit.board(), "X.O.O..X.");
    await visit.open(`class.html#${new URLSearchParams({ player: ANNS, as: "O", moves: "041" })}`);
    assert.equal(await visit.board(), "XX..O....");
  });

  test("keeps a game and a replay through a reload, and in a shared address", async (context) => {
    const visit = await open(context, "all.html#player=house&as=O");
    const look = async () => [await visit.labels(), await visit.text("#words"), await visit.texts("#moves li")];
    const survives = async () => {
      const before = await look();
      await visit.page.reload();
      assert.deepEqual(await look(), before);
      return before;
    };
    await visit.type("0r");
    await survives();
    await visit.press("Show it lose as O");
    await visit.step(3);
    await survives();
    await visit.step();
    assert.notDeepEqual(await visit.mistakes(), []);
    const ending = await survives();
    await visit.open(await visit.address());
    assert.deepEqual(await look(), ending);
  });

  test("shows after Back what its controls say", async (context) => {
    const visit = await open(context, "all.html");
    await visit.choose("#opponent", "clever");
    await visit.choose("#side", "O, second");
    await visit.type("0r");
    const before = await visit.labels();
    await visit.page.goto(new URL("order.html", await visit.address()).href);
    await visit.page.evaluate("history.back()");
    await visit.page.waitForFunction("location.pathname.endsWith('all.html') && document.readyState === 'complete'");
    assert.deepEqual([await visit.isTicked(), await visit.labels()], [true, before]);
    assert.deepEqual(await visit.texts("option:checked"), ["clever", "O, second"]);
    await visit.retype("player=house");
    assert.equal(await visit.isTicked(), false);
    await visit.page.evaluate("history.back()");
    await visit.page.waitForFunction("document.querySelector('#name').textContent === 'clever'");
    assert.deepEqual([await visit.isTicked(), await visit.labels()], [true, before]);
  });

  test("can finish every game that it can play", { skip: browser !== "chromium" && "one browser is enough" }, async (context) => {
    const visit = await open(context, "chance.html");
    const { flaws, sources } = await visit.page.evaluate(playEveryGame);
    assert.deepEqual(flaws, []);
    for (const name of ["chance.py:pure(cells)", "chance.py:opening(cells)"]) assert.deepEqual(sources[name], ["answers"]);
    assert.deepEqual(sources["chance.py:hangs(cells)"], ["answers", "faults", "standIns"]);
    for (const file of ["all.html", "faults.html", "order.html", "tires.html"]) {
      await visit.open(file);
      assert.deepEqual((await visit.page.evaluate(playEveryGame)).flaws, []);
    }
  });

  test("says when a move is not the bot's own", async (context) => {
    const visit = await open(context, "chance.html#player=chance.py:hangs(cells)");
    await visit.type("47");
    assert.match(await visit.text("#status"), /was not seen to move here, so the page plays 1 for it/);
  });

  test("replays a loss that came only after other games", async (context) => {
    const visit = await open(context, "tires.html");
    await visit.press("Show it lose as O");
    await visit.step();
    await visit.page.reload();
    assert.match(await visit.text("#status"), /You win/);
    assert.doesNotMatch(await visit.text("#moves"), /not seen/);
    assert.match(await visit.text("#advice"), /may not play this game again/);
  });

  test("promises no win against a bot that was only sampled", async (context) => {
    const visit = await open(context, "chance.html");
    for (const note of await visit.texts("#sides .note")) assert.match(note, /may not play this game again\.$/);
  });

  test("leaves letters to a list that has the focus, and takes digits", async (context) => {
    const visit = await open(context, "all.html#player=random&moves=40");
    await visit.page.focus("#opponent");
    await visit.type("random");
    assert.deepEqual([await visit.board(), await visit.isTicked()], ["O...X....", false]);
    await visit.open("all.html#player=blocker");
    await visit.page.focus("#opponent");
    await visit.type("07ur");
    assert.deepEqual([await visit.board(), await visit.isTicked()], ["X...O....", true]);
  });

  test("returns to a game that was left for a replay, an opponent or a new game", async (context) => {
    const visit = await open(context, "all.html#player=blocker", 320, 640);
    await visit.type("07");
    const address = await visit.address();
    const goBack = async () => {
      await visit.page.evaluate("new Promise((done) => (addEventListener('hashchange', () => done()), history.back()))");
      assert.ok((await visit.box("#board")).top >= 0);
    };
    const replay = async () => {
      await visit.press("Show it lose as O");
      await visit.step(3);
    };
    for (const leave of [replay, () => visit.choose("#opponent", "clever"), () => visit.press("New game")]) {
      for (const comeBack of [goBack, () => visit.press("Back to your game")]) {
        await leave();
        assert.notEqual(await visit.address(), address);
        await comeBack();
        assert.deepEqual([await visit.address(), await visit.board()], [address, "X.O.O..X."]);
      }
    }
  });

  test("leaves a replay for a try, and says when a win needs luck", async (context) => {
    const visit = await open(context, "all.html#player=blocker");
    assert.equal(await visit.text("#verdict"), "beatable");
    await visit.press("Show it lose as O");
    await visit.step(4);
    assert.match(await visit.text("#status"), /blocker plays 2, a mistake that loses/);
    assert.doesNotMatch(await visit.text("main"), /luck|vary/);
    await visit.press("Try it");
    await visit.type((await visit.text("#advice")).replace(/\D/g, ""));
    assert.match(await visit.text("#status"), /You win/);
    await visit.choose("#opponent", "house");
    await visit.press("Show it lose as O");
    assert.match(await visit.text("#advice"), /A win needs luck: your best play wins \d/);
    await visit.choose("#opponent", "random");
    // 191/192, the odds of `trapper` as X.
    assert.match(await visit.text("#sides li:last-child"), /wins 99\.48%/);
  });

  for (const [width, height] of [[1280, 720], [390, 720], [320, 640]]) {
    test(`keeps a replay in view and its button still, at ${width}x${height}`, async (context) => {
      const visit = await open(context, "all.html#player=house", width, height);
      await visit.press("Show it lose as X");
      const button = await visit.box("#forward");
      for (let step = 0; step < 8; step++) {
        await visit.page.mouse.click(button.x + button.width / 2, button.y + 2);
        assert.deepEqual(await visit.box("#forward"), button);
        assert.ok((await visit.box("#board")).top >= 0 && (await visit.box("#advice")).bottom <= height);
      }
      assert.match(await visit.text("#status"), /You win/);
    });
  }

  for (const [width, height] of [[390, 660], [320, 480]]) {
    test(`shows the end of a game, and stays still under a double tap, at ${width}x${height}`, async (context) => {
      const visit = await open(context, "all.html#player=blocker&moves=047263", width, height);
      const cell = await visit.box("#board button:nth-child(9)");
      for (let tap = 0; tap < 2; tap++) await visit.page.mouse.click(cell.x + 20, cell.y + 20);
      assert.deepEqual(await visit.box("#board button:nth-child(9)"), cell);
      assert.deepEqual([await visit.board(), await visit.text("#headline")], ["X.OOO.XXX", "You win."]);
    });
  }

  test("breaks no word or fraction at 320 px", async (context) => {
    for (const address of ["all.html#player=house&mode=replay&results=1&moves=0", "class.html#moves=40&player=" + ANNS]) {
      const visit = await open(context, address, 320, 640);
      assert.deepEqual(await visit.page.evaluate(brokenWords), []);
      assert.ok((await visit.page.evaluate("document.documentElement.scrollWidth")) <= 320);
    }
  });

  test("gives each bot a short name of its own", async (context) => {
    const visit = await open(context, "class.html");
    const names = ["ann/…/tictactoe.py:move(cells)", "bob/…/tictactoe.py:move(cells)", "win,block@44.5%,fork@33%…k@71%,centre@13%,corner", "random", "random (2)"];
    assert.deepEqual(await visit.texts("#opponent option"), names);
    assert.ok(!(await visit.text("main")).includes(folder));
    for (const name of [names[1], names[4]]) {
      await visit.choose("#opponent", name);
      await visit.page.reload();
      assert.equal(await visit.text("#name"), name);
    }
  });

  test("tells of a fault in a sentence, with a bot's name and output as text", async (context) => {
    const visit = await open(context, "faults.html");
    assert.equal((await visit.read("#name", "title"))[0], `2048.py:f(cells) # ${MARKUP}`);
    await visit.type("8");
    assert.ok((await visit.text("#status")).includes(` crashed: raised Exception: ${MARKUP}`));
    await visit.choose("#opponent", "broken.py:move");
    await visit.type("0");
    assert.match(await visit.text("#status"), /broken.py:move crashed while loading: raised ValueError: No board\b.* You win by forfeit\.$/);
    await visit.choose("#opponent", "python3 stuck.py");
    await visit.type("4");
    assert.match(await visit.text("#status"), /stuck.py broke the rules: answered '4', which is taken\./);
  });

  test("plays a bot that sees the order of the moves as it would", async (context) => {
    const visit = await open(context, "order.html");
    await visit.type("08");
    assert.equal(await visit.board(), "XO..O...X");
    await visit.type("n80");
    assert.equal(await visit.board(), "X...O..OX");
    await visit.choose("#opponent", "Clever");
    assert.equal(await visit.text("#summary"), "the classic eight rules");
  });

  test("follows the dark scheme", { skip: browser !== "chromium" && "only Chromium can be told to" }, async (context) => {
    const visit = await open(context, "all.html");
    const look = async (value) => {
      await visit.page.emulateMediaFeatures([{ name: "prefers-color-scheme", value }]);
      return visit.page.evaluate("getComputedStyle(document.body).backgroundColor");
    };
    assert.notEqual(await look("dark"), await look("light"));
  });
});
