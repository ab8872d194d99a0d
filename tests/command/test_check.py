import contextlib
import os
import shlex
import shutil
import signal
import sys
from pathlib import Path

import pytest
from program import ROOT, answer, answers, read_json_lines, refusal, run, started, wait_until

BOTS = Path(__file__).parent / "bots"
EXAMPLES = ROOT / "examples" / "bots"
FIRST_FREE_PROGRAM = os.environ.get("FIRST_FREE", ROOT / "build" / "examples" / "first_free")
ONCE = ("--repeats", 1)


def program(*args, protocol="exec"):
    return f"{protocol}:" + shlex.join(map(str, [sys.executable, BOTS / "piped.py", *args]))


def fault_of(*args, side="O"):
    found = answer("check", *args, "--side", side, code=1)["sides"][side]
    assert found["verdict"] == "faulty"
    return {"kind": found["fault"], "line": found["line"]} | found["findings"][0]["example"]


def is_running(pid):
    with contextlib.suppress(FileNotFoundError, ProcessLookupError):
        return Path(f"/proc/{pid}/stat").read_text().rsplit(")", 1)[1].split()[0] != "Z"
    return False


def test_the_published_players():
    blocker, clever = (each["sides"] for each in answers("check", "blocker", "clever", code=1))
    counts = [(side["losses"], side["games"]) for side in (*blocker.values(), *clever.values())]
    assert counts == [(0, 199), (12, 719), (0, 140), (0, 489)]
    assert (clever["X"]["odds"]["x_wins"], clever["X"]["best_odds"]["x_wins"]) == ("23/24", "191/192")
    lost = answer("explain", "--moves", blocker["O"]["line"])
    assert (lost["status"], lost["mistakes"][0]["cell"]) == ("x_won", blocker["O"]["losing_move"]["cell"])


def test_the_moves_to_type_do_beat_it():
    moves = run("check", "blocker", code=1).stdout.split("play X and type ")[1].split(".")[0]
    assert "You win" in run("play", "blocker", stdin=moves.replace(" ", "\n")).stdout


def test_built_in_chance_is_proved_not_sampled():
    for player in ("perfect", "learner"):
        got = answer("check", player)
        assert (got["verdict"], got["deterministic"]) == ("unbeatable", False)
    assert answer("check", "random", "--side", "X", code=1)["sides"]["X"]["games"] == 255_168
    assert "--max-positions" in refusal("check", "clever", "--board", "8,8,5", "--max-positions", 1000)


@pytest.mark.parametrize("entry, convention", [
    ("course", 'course(board) with a nested board of "X", "O" and None; it answers (row, column) from 0'),
    ("always_o_from_1", "the marks are exchanged); it answers a cell from 1"),
    ("signs", "1, -1 and 0; it answers (row, column) from 0, after a score"),
    ("three_arguments", "(board, depth, mark)"),
    ("Bot().reply", "Bot().reply(board, opponent)"),
    ("kaggle", "kaggle(obs)"),
    ("changes_the_board", "the changed board"),
    ("returns_a_board", "the changed board"),
    ("keyed", "keyed from 1"),
    ("padded", "from index 1"),
    ("column_first", "(row, column) from 1"),
    ("spins_on_a_strange_board", '"_"'),
    ("three_arguments(state, depth, player)", "before a score"),
])
def test_conventions_are_found(entry, convention):
    got = answer("check", f"{BOTS}/styles.py:{entry}", *ONCE, "--move-time", 1)
    assert got["verdict"] == "unbeatable" and convention in got["convention"]


FIRST_FREE = {"js": "(cells) => ({ index: cells.indexOf(null) })", "rb": "cells.index(nil)"}


@pytest.mark.parametrize("file, source, entry", [
    ("page.js", f"document.querySelector('#a').onclick = null; const path = 1, pick = {FIRST_FREE['js']};", "pick"),
    ("common.cjs", "module.exports = { choose: async (b) => require('./helper.cjs').pick(b) };", "choose"),
    ("module.mjs", "import { pick } from './helper.js'; export default pick;", "default"),
    ("private.js", "import { pick } from './helper.js'; const hidden = (b) => pick(b);", "hidden"),
    ("call.js", "function f(a, b, c) { return c[0]; }", "f(board, mark, free)"),
    ("plain.rb", "puts 'hi'\nrequire_relative 'helper'\ndef f(cells) = pick(cells)\ngets if __FILE__ == $0", "f"),
    ("module.rb", "module Bot\n def self.go(obs) = obs.board.index(0)\nend", "Bot.go"),
    ("symbols.rb", "def f(b) = (b.compact - %i[x o]).empty? && b.index(nil)", "f"),
    ("call.rb", "def f(a) = a.first", "f(free)"),
    ("it's a \"bot\"; $(x).py", "import os\nassert 'NOUGHTS_FLAG' not in os.environ\nf = lambda b: b.index(None)", "f"),
])
def test_every_kind_of_file_loads(tmp_path, file, source, entry):
    (tmp_path / "helper.cjs").write_text(f"exports.pick = {FIRST_FREE['js']};")
    (tmp_path / "helper.js").write_text(f"export const pick = {FIRST_FREE['js']};")
    (tmp_path / "helper.rb").write_text(f"def pick(cells) = {FIRST_FREE['rb']}")
    (tmp_path / file).write_text(source)
    got = answer("odds", f"{file}:{entry}", "random", *ONCE, cwd=tmp_path, env=os.environ | {"NOUGHTS_FLAG": "f"})
    assert got["x_wins"] == answer("odds", f"exec:{FIRST_FREE_PROGRAM}", "random", *ONCE)["x_wins"] == "25/32"


def test_the_examples():
    bots = [EXAMPLES / "minimax.py:best_move", EXAMPLES / "win_or_block.js:pick", EXAMPLES / "any_cell.rb:choose",
            f"exec:{FIRST_FREE_PROGRAM}"]
    got = [(each["verdict"], each["deterministic"]) for each in answers("check", *bots, "--repeats", 3, code=1)]
    assert got == [("unbeatable", True), ("beatable", True), ("beatable", False), ("beatable", True)]


@pytest.mark.parametrize("file, source, cause", [
    ("a.py", "while True:\n try: input()\n except: pass", "__main__"),
    ("a.rb", "gets", "__FILE__"),
    ("a.js", "prompt('move?')", "require.main"),
    ("a.py", "while True: pass", "main guard"),
    ("a.py", "def f(:", "SyntaxError"),
    ("a.py", "def g(b): pass", "its functions are: g"),
    ("a.py", "def f(a, b, c, d): pass", "write the call yourself"),
    ("a.js", "function g() {}", "no function f"),
    ("a.rb", "def f(b) = raise('boom')", "boom"),
])
def test_a_file_that_cannot_play_says_why(tmp_path, file, source, cause):
    (tmp_path / file).write_text(source)
    limit = 1 if cause == "main guard" else 30
    assert cause in fault_of(tmp_path / f"{file}:f", "--start-time", limit, side="X")["message"]


def test_a_bug_is_told_from_a_wrong_guess():
    found = fault_of(f"{BOTS}/styles.py:fails_at_the_end", side="X")
    assert (found["kind"], len(found["line"])) == ("crash", 8) and "in fails_at_the_end" in found["stderr"]
    found = fault_of(f"{BOTS}/styles.py:shrugs")
    assert found["kind"] == "illegal-move" and "no calling convention fits" in found["message"]


@pytest.mark.parametrize("flaw, kind, words", [
    ("off-board", "illegal-move", "answered '9'"),
    ("crashes", "crash", "exited with code 1"),
    ("dies-but-pipes-live", "crash", "signal 6"),
    ("endless-output", "timeout", "no answer"),
    ("endless-line", "timeout", "no answer"),
])
def test_faults_are_told_apart(flaw, kind, words):
    found = fault_of(program(flaw), "--move-time", 1 if kind == "timeout" else 30)
    assert (found["kind"], len(found["line"])) == (kind, 5) and words in found["message"]
    assert len(found["said"]) <= 2000


def test_a_report_shows_the_last_words_escaped():
    text = run("check", program("crashes"), "--side", "X", code=1).stdout
    assert "| my last words" in text and "| \\x1b[31mout of ideas" in text


def test_a_rare_blunder_is_caught():
    got = answer("check", program("blunders"), "--budget", 60, "--repeats", 20, code=1)
    assert (got["verdict"], got["deterministic"]) == ("beatable", False)


def test_chance_in_the_opening_alone_is_noticed():
    bot = (program("opens-anywhere"), "--budget", 60, "--repeats", 12)
    got = answer("check", *bot, "--side", "X")
    assert got["verdict"] == "no-loss-found" and got["sides"]["X"]["answers"] > 1000
    assert "varies" in refusal("odds", bot[0], "random", *bot[1:])


def test_whole_games():
    counter = f"{BOTS}/styles.py:counts_turns"
    assert fault_of(counter, side="X")["kind"] == "crash"
    plain = answer("check", f"exec:{FIRST_FREE_PROGRAM}", "--side", "X", *ONCE, code=1)["sides"]["X"]
    got = answer("check", counter, "--whole-games", "--side", "X", *ONCE, code=1)["sides"]["X"]
    assert (got["verdict"], got["games"], got["odds"]) == ("beatable", plain["games"], plain["odds"])


def test_a_class_gets_a_row_each(tmp_path):
    (tmp_path / "broken.py").write_text("import nowhere")
    shutil.copy(EXAMPLES / "minimax.py", tmp_path)
    rows = run("check", "broken.py:f", "absent.py:f", "minimax.py:best_move", *ONCE, cwd=tmp_path, code=1).stdout
    assert [row.split()[1] for row in rows.splitlines()[1:4]] == ["faulty", "faulty", "unbeatable"]
    assert "nowhere" in rows and sorted(file.name for file in tmp_path.iterdir()) == ["broken.py", "minimax.py"]


@pytest.mark.parametrize("name, cause", [
    ("absent.py:f", "no file"), (EXAMPLES / "minimax.py", "name the function"), ("exec:", "empty"),
    ("exec:no-such-bot", "no such program"), ("exec:cat | cat", "sh -c"), ("exec:cat 'a", "not closed"),
    ("bot.java:f", "unknown kind"), ("mcts:0", "playouts")])
def test_a_bot_that_cannot_be_found(name, cause):
    assert cause in refusal("check", name)


def test_a_fault_forfeits_one_game_of_a_match(tmp_path):
    got = answer("match", program("crashes"), "perfect", "--games", 4, "--swap", "--record", tmp_path / "games")
    assert (got["faults"], got["players"][1]["wins"]) == (4, 4)
    games = [(game["fault"], game["result"], len(game["moves"])) for game in read_json_lines(tmp_path / "games")]
    assert games == [("crash", "o_won", 4), ("crash", "x_won", 5)] * 2


def test_outside_bots_play_in_every_command():
    for bot in (program("none"), program("codingame", protocol="codingame")):
        assert answer("explain", "X...O...X", "--player", bot)["choice"]["cells"] == [1]
        assert run("play", bot, stdin="0\n1\nundo\n8\n").stdout.count(" plays ") == 3
        assert answer("connect", "--practice", "--opponent", "random", "--rounds", 20, "--player", bot)["losses"] == 0
    assert "out of ideas" in run("connect", "--practice", "--player", program("crashes"), code=1).stderr


@pytest.mark.parametrize("ending", ["timeout", signal.SIGINT, signal.SIGKILL])
def test_no_child_outlives_the_command(tmp_path, ending):
    ids = tmp_path / "ids"
    limit = 1 if ending == "timeout" else 200
    with started("check", program("hangs", ids), "--side", "X", "--move-time", limit) as process:
        wait_until(lambda: ids.exists() and ids.read_text().endswith("\n"))
        if ending != "timeout":
            process.send_signal(ending)
        assert process.wait(60) == {"timeout": 1, signal.SIGINT: 3, signal.SIGKILL: -9}[ending]
    if ending == signal.SIGKILL:
        wait_until(lambda: not any(map(is_running, ids.read_text().split())))
    assert not any(map(is_running, ids.read_text().split()))
