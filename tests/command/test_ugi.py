"""Both ends of the Universal Game Interface."""

import re
import subprocess
import sys

import pytest
from program import PROGRAM, ROOT, answer, run, started

# It would think for minutes.
SLOW = ("mcts:10000000", "--board", "8,8,5")


def all_said_to(script, *args):
    return run("engine", *(args or ["clever"]), "--protocol", "ugi",
               stdin=script.replace("; ", "\n")).stdout.splitlines()


def said_to(script, *args):
    """Without the `info` that ends each search."""
    return [line for line in all_said_to(script, *args) if not line.startswith("info nodes")]


def nodes_of_searches(script, *args):
    said = all_said_to(script, *args)
    infos = [re.fullmatch(r"info nodes (\d+) time \d+ nps \d+", line) for line in said[::2]]
    assert all(infos) and all(line.startswith("bestmove") for line in said[1::2]), said
    return [int(info[1]) for info in infos]


@pytest.mark.parametrize("columns", ["abc", "ABC"])
def test_a_manager_learns_the_notation_and_keeps_to_the_spec(tmp_path, columns):
    bot = f"ugi:{sys.executable} {ROOT}/tests/command/bots/named_cells.py {columns} {tmp_path}/log"
    got = answer("match", "perfect", bot, "--games", 10, "--swap")
    assert (got["draws"], got["faults"]) == (10, 0)
    heard = (tmp_path / "log").read_text().splitlines()
    words = " ".join(line.split()[0] for line in heard)
    assert re.fullmatch("ugi isready( uginewgame isready( position isready go)+)+ quit", words)


def test_names_and_numbers_mean_the_same_cells_on_any_board():
    for board in ("5,3,3", "2,11,3", "30,2,3"):
        records = [run("match", "random", f"ugi:{PROGRAM} engine random --seed 1 --protocol ugi --notation {notation}",
                       "--board", board, "--seed", 1, "--games", 3, "--record", "/dev/stdout", "--json").stdout
                   for notation in ("names", "numbers")]
        assert records[0].replace("names", "numbers") == records[1] and '"faults":0' in records[0]


@pytest.mark.parametrize("script, expected", [
    ("isready; uginewgame; position startpos moves 0 4 1; query p1turn; query result; go p1time 100 p2time 100",
     "readyok; response false; response none; bestmove 2"),
    ("position fen XX.OO.... moves 2; query gameover; query result; go",
     "response true; response p1win; bestmove none"),
    ("position fen XX.OO.... o; go infinite; isready; stop; quit; isready", "readyok; bestmove 5"),
    ("position fen XX.OO.... o; go infinite; uginewgame; go; stop", "bestmove 5; bestmove 4"),
    ("position startpos; moves 0 4; moves 1; go", "bestmove 2"),
    ("position startpos moves a3 b2 b3; go; uginewgame; go", "bestmove c3; bestmove b2"),
    ("position startpos moves A1 B2 B1; go", "bestmove C1"),
    ("position fen 3/3/3 x; go", "bestmove b2"),
    ("position fen x1x/1o1/3 o 2; go", "bestmove b3"),
    ("position fen mnk 3 3 3 3/1O1/XX1 O; go", "bestmove c1"),
    ("position fen 3/3/3 o moves a1 b2 a2; query p1turn; go", "response true; bestmove a3"),
    ("go; setoption name Notation value names; go", "bestmove 4; bestmove b2"),
    ("position startpos moves 0 3 1 4; perft 2", "info depth 1 nodes 5; info depth 2 nodes 16; nodes 16"),
    ("position startpos moves 0 3 1 4; split depth 2", "2 0; 5 4; 6 4; 7 4; 8 4; nodes 16"),
    ("position startpos moves a3 a2 b3 b2 c1 c3; movelist; position fen XXXOO....; movelist", "c2; a1; b1"),
    ("options; nonsense", "option name Notation type combo default numbers var numbers var names"),
    ("go movetime soon", "info string movetime is ignored, since it needs a number; bestmove 4"),
    ("perft 0", "info string counting needs a position and a depth of at least 1"),
])
def test_the_engine_answers(script, expected):
    assert said_to(script) == expected.split("; ")


def test_each_search_ends_with_what_it_counted():
    assert nodes_of_searches("go nodes 123; go nodes 7", *SLOW) == [123, 7]
    assert nodes_of_searches("go; go infinite; stop", "clever") == [0, 0]


def test_the_expert_keeps_to_a_depth_and_forgets_the_last_game():
    script = "go depth 1; uginewgame; go depth 5; go depth 5; uginewgame; go depth 5"
    shallow, deep, remembered, afresh = nodes_of_searches(script, "expert", "--board", "ultimate")
    assert 0 < shallow < deep == afresh != remembered


def test_perft_gives_the_published_counts():
    counts = [int(line.split()[-1]) for line in said_to("go perft 9")]
    assert counts == [9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 127872]


@pytest.mark.parametrize("position, cause", [
    ("startpos moves 4 4", "illegal move '4'"), ("startpos moves d1", "illegal move 'd1'"),
    ("startpos moves 4 a1", "Notation"), ("startpos 4", "expected moves"), ("fen x2/3/3 x", "O is to move"),
    ("fen xxx/3/3 o", "differ by one"), ("fen 4/4/4/4 x", ""), ("fen 4 4 3 4/4/4/4 x", "--board 4,4,3"),
    ("fen", "missing")])
def test_a_position_that_cannot_be_read_is_reported_and_never_played(position, cause):
    done = run("engine", "--protocol", "ugi",
               stdin=f"position {position}\nquery gameover\ngo\nposition startpos\nquery gameover")
    report, *rest = done.stdout.splitlines()
    assert report.startswith("info string") and cause in report and "cannot read the position" in done.stderr
    assert rest == ["response true", "bestmove none", "response false"]


@pytest.mark.parametrize("script", [
    "go movetime 50", "go nodes 100", "go p1time 300 p2time 9999999", "go infinite; query p1turn; stop", "go; quit",
    "position startpos moves 0; go p1time 9999999 p2time -5 p2inc 0", "perft 12; stop; go nodes 1"])
def test_a_search_ends_at_its_limit(script):
    with started("engine", *SLOW, "--protocol", "ugi", stdin=subprocess.PIPE) as engine:
        assert "bestmove" in engine.communicate(script.replace("; ", "\n") + "\n", timeout=10)[0]


def test_the_engine_listens_while_it_searches():
    said = said_to("go; isready; stop", *SLOW)
    assert [line.split()[0] for line in said] == ["readyok", "bestmove"]
