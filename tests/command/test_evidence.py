"""`unbeatable` is said only of a bot that draws on no chance, and whose games do not spoil one another."""

import subprocess

import pytest
from program import ROOT, answer, refusal, run, write

SOUND = {
    "py": (ROOT / "tests/command/bots/sound.py").read_text(),
    "js": """
const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"], known = new Map();
function values(cells, mark) {
  if (!known.has(cells)) known.set(cells, [...cells].map((held, cell) => {
    if (held !== ".") return -2;
    const after = cells.slice(0, cell) + mark + cells.slice(cell + 1);
    if (LINES.some((line) => [...line].every((place) => after[place] === mark))) return 1;
    return after.includes(".") ? -Math.max(...values(after, mark === "X" ? "O" : "X")) : 0;
  }));
  return known.get(cells);
}
function best(board, mark) {
  const found = values(board.map((cell) => cell ?? ".").join(""), mark);
  return found.indexOf(Math.max(...found));
}
""",
    "rb": """
LINES = %w[012 345 678 036 147 258 048 246].map { |line| line.chars.map(&:to_i) }
KNOWN = {}
def values(cells, mark)
  KNOWN[cells] ||= (0..8).map do |cell|
    next -2 if cells[cell]
    after = cells.dup.tap { |copy| copy[cell] = mark }
    next 1 if LINES.any? { |line| line.all? { |place| after[place] == mark } }
    after.all? ? 0 : -values(after, mark == 'X' ? 'O' : 'X').max
  end
end
def best(board, mark)
  values(board, mark).index(values(board, mark).max)
end
""",
}
PINNED = ("--convention", "board,mark/flat/X,O,null/cell")


@pytest.fixture
def check(tmp_path):
    def checked(ending, source, *options, code=0):
        write(tmp_path, {f"bot.{ending}": f"{SOUND[ending]}\n{source}\n"})
        return answer("check", f"bot.{ending}:f", *PINNED, *options, code=code, cwd=tmp_path)
    return checked


def weak_if(ending, condition, start=""):
    """A sound bot, but that it may answer an opening with the first free cell."""
    return {"py": f"{start}\ndef f(b, m):\n if b.count(None) == 8 and {condition}: return b.index(None)\n"
                  " return best(b, mark=m)",
            "js": f"{start}\nconst f = (b, m) => b.filter(Boolean).length === 1 && {condition} ? b.indexOf(null)"
                  " : best(b, m);",
            "rb": f"{start}\ndef f(b, m)\n b.count(nil) == 8 && {condition} ? b.index(nil) : best(b, m)\nend"}[ending]


@pytest.mark.sample
@pytest.mark.parametrize("ending, never, start", [
    ("py", "False", "import random, time, logging, numpy\nrandom.seed()\nlogging.debug(list({1, 2, (3, 4)}))"),
    ("js", "false", "console.log(new Date(0));"),
    ("rb", "false", "require 'set'\nrequire 'securerandom'")])
def test_a_bot_that_draws_on_nothing_is_asked_once_in_each_position(check, ending, never, start):
    got = check(ending, weak_if(ending, never, start))
    assert got["verdict"] == "unbeatable"
    assert all(side["answers"] == side["positions"] for side in got["sides"].values())


@pytest.mark.sample
@pytest.mark.parametrize("ending, rarely, start", [
    ("py", "random.random() < 1e-5", "import random"),
    ("py", "randint(1, 100_000) == 100_000", "from random import randint"),
    ("py", "numpy.random.rand() > 0.99999", "import numpy"),
    ("js", "Math.random() < 1e-5", ""),
    ("rb", "rand(100_000).zero?", "")])
def test_a_slip_too_rare_to_sample_is_shown(check, ending, rarely, start):
    side = check(ending, weak_if(ending, rarely, start), "--side", "O", code=1)["sides"]["O"]
    assert (side["verdict"], side["note"]) == ("beatable", "it draws on random numbers")


@pytest.mark.parametrize("ending, never, start, source", [
    ("py", "LUCK > 1", "import random\nLUCK = random.random()", "random numbers"),
    ("py", "len(os.urandom(1)) > 1", "import os", "random numbers"),
    ("py", "RNG.random() > 1", "import numpy\nRNG = numpy.random.default_rng()", "random numbers"),
    ("py", "time() < 0", "from time import time", "the clock"),
    ("py", "datetime.now().year < 2000", "from datetime import datetime", "the clock"),
    ("py", "next(iter({'a', 'b'})) == 'c'", "", "the order of a set"),
    ("py", "len(list({Key('a'), Key('b')})) > 2", "class Key:\n def __init__(self, mark): self.cells = [mark]\n"
     " def __hash__(self): return hash(str(self.cells))", "the order of a set"),
    ("py", "hash(m) == -1", "", "the hash of a string"),
    ("py", "'c' in dict.fromkeys({'a', 'b'})", "", "the order of a set"),
    ("js", "Date.now() < 0", "", "the clock"),
    ("js", "require('crypto').randomInt(2) > 2", "", "random numbers"),
    ("rb", "Time.now.year < 2000", "", "the clock"),
    ("rb", "DateTime.now.year < 2000", "require 'date'", "the clock"),
    ("rb", "Random.random_number(2) > 2", "", "random numbers"),
    ("rb", "[1, 2].shuffle.empty?", "", "random numbers")])
def test_a_bot_that_draws_is_never_proved_though_no_answer_varies(check, ending, never, start, source):
    got = check(ending, weak_if(ending, never, start), "--side", "O", "--repeats", 2)
    assert got["verdict"] == "no-loss-found" and source in got["sides"]["O"]["note"]
    assert "odds" not in got["sides"]["O"]


def test_watching_sets_breaks_no_class_of_the_bot(check):
    start = """
class Move:
 def __init__(self, row): self.row = row
 def __hash__(self): return hash((self.row, 0))
 def __eq__(self, other): return self.row == other.row
list({(0, 0), (1, 0)})
one, another = Move(0), Move(1)
list({one, another})
one, another = Move(2), Move(3)
one.next, another.next = another, one
list({one, another})
"""
    assert check("py", weak_if("py", "False", start), "--side", "X", "--repeats", 1)["verdict"] == "no-loss-found"


def test_a_random_opening_leaves_the_other_side_proved(check):
    got = check("py", "import random\ndef f(b, m): return best(b) if any(b) else random.choice([0, 4])", "--repeats", 9)
    assert [side["verdict"] for side in got["sides"].values()] == ["no-loss-found", "unbeatable"]


def test_a_bot_that_draws_has_no_exact_odds(tmp_path):
    write(tmp_path, {"bot.py": SOUND["py"] + "\n" + weak_if("py", "random.random() > 1", "import random")})
    assert "draws on random numbers" in refusal("odds", "random", "bot.py:f", *PINNED, "--repeats", 1, cwd=tmp_path)


def test_steering_breaks_no_table_of_random_keys(check):
    source = """
import random
A = [random.randint(0, 2**64) for _ in range(9)]
B = [random.randint(0, 2**64) for _ in range(9)]
def f(b, m): return best(b, mark=m) if len({*A, *B}) == 18 else b.index(None)
"""
    assert check("py", source, "--side", "X")["verdict"] == "no-loss-found"


ON_PIPES = """
import sys
for line in sys.stdin:
    position, mark = line.split()
    print(f([None if cell == "." else cell for cell in position], mark), flush=True)
"""


@pytest.mark.sample
@pytest.mark.parametrize("condition, start, verdict, code", [
    ("False", "import random", "unbeatable", 0), ("random.random() < 1e-5", "import random", "beatable", 1),
    ("time.time() < 0", "import time", "no-loss-found", 0)])
def test_a_bot_on_pipes_is_watched_too(tmp_path, condition, start, verdict, code):
    write(tmp_path, {"bot.py": "\n".join([SOUND["py"], weak_if("py", condition, start), ON_PIPES])})
    options = ("--side", "O", "--budget", 60, "--repeats", 12)
    side = answer("check", "exec:python3 bot.py", *options, code=code, cwd=tmp_path)["sides"]["O"]
    assert side["verdict"] == verdict and (side["answers"] == side["positions"]) == (verdict == "unbeatable")


@pytest.mark.parametrize("option, note", [("-O1", "it draws on random numbers"), ("-static", None),
                                          ("-fsanitize=address", None)])
def test_a_compiled_bot_that_takes_no_watcher_is_still_checked(tmp_path, option, note):
    write(tmp_path, {"bot.c": r"""
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
int main(void) {
  for (char line[99]; fgets(line, 99, stdin); fflush(stdout)) printf("%zu\n", strcspn(line, ".") + (rand() < 0));
}"""})
    subprocess.run(["gcc", option, "-fno-builtin", "bot.c", "-o", "bot"], cwd=tmp_path, check=True)
    side = answer("check", "exec:./bot", "--side", "X", "--repeats", 1, code=1, cwd=tmp_path)["sides"]["X"]
    assert (side["verdict"], side.get("note")) == ("beatable", note)


FORGETS_ITS_MARK = """
import time
known = {}
def score(cells, turn, me):
    if cells not in known:
        won = [cells[a] for a, b, c in TRIPLES if cells[a] and cells[a] == cells[b] == cells[c]]
        known[cells] = (1 if won[0] == me else -1) if won else (max if turn == me else min)(
            (score(after, "XO"[turn == "X"], me) for after in moves(cells, turn).values()), default=0)
    return known[cells]
def moves(cells, mark): return {i: cells[:i] + (mark,) + cells[i + 1:] for i in range(9) if not cells[i]}
def f(b, m):
    time.sleep(PAUSE * (not any(b)))
    options = moves(tuple(b), m)
    return max(options, key=lambda cell: score(options[cell], "XO"[m == "X"], m))
"""


@pytest.mark.sample
@pytest.mark.parametrize("pause", [0, 0.6], ids=["quick", "with an opening too slow to repeat"])
def test_a_cache_without_the_mark_loses_after_the_games_that_are_named(check, pause):
    source = FORGETS_ITS_MARK.replace("PAUSE", str(pause))
    got = check("py", source, code=1)
    for mark, side in got["sides"].items():
        assert side["verdict"] == "beatable" and "same process" in side["note"]
        bot = {}
        exec(SOUND["py"] + "\n" + source, bot)
        for game in [*side["earlier_games"], {"side": mark, "line": side["line"]}]:
            board = [None] * 9
            for ply, cell in enumerate(game["line"]):
                assert "XO"[ply % 2] != game["side"] or bot["f"](board, game["side"]) == cell
                board[cell] = "XO"[ply % 2]
        assert answer("explain", "--moves", side["line"])["status"] == {"X": "o_won", "O": "x_won"}[mark]
    assert check("py", source, "--side", "O")["verdict"] == "unbeatable"


@pytest.mark.parametrize("later, verdict, code", [
    ("return b.index(None)", "beatable", 1), ("raise IndexError", "faulty", 1),
    ("return best_cells(''.join(cell or '.' for cell in b))[-1]", "no-loss-found", 0)])
def test_a_bot_that_changes_after_a_few_games(check, later, verdict, code):
    source = f"games = 0\ndef f(b, m):\n global games\n games += not any(b)\n if games > 3: {later}\n return best(b)"
    got = check("py", source, "--side", "X", code=code)
    assert got["verdict"] == verdict and got["sides"]["X"]["note"]


def test_a_bot_that_keeps_its_first_mark_is_left_to_do_so(tmp_path):
    source = "ME = None\ndef f(board, mark):\n global ME\n ME = ME or mark\n return best(board, mark=ME)\n"
    write(tmp_path, {"bot.py": SOUND["py"] + "\n" + source})
    assert answer("check", "bot.py:f", code=1, cwd=tmp_path)["verdict"] == "beatable"


def test_an_expression_for_one_side_gets_the_true_board(tmp_path):
    write(tmp_path, {"bot.py": SOUND["py"] + "\nAI = 'X'\n"})
    call = "bot.py:best(cells, mark=AI)"
    assert run("check", call, "--side", "O", code=1, cwd=tmp_path).stdout.startswith(f"{call}: beatable")
    assert answer("check", call, "--side", "X", cwd=tmp_path)["verdict"] == "unbeatable"
