"""Forfeits are shown, end a match that they decide, and pass no test."""

import re

import pytest
from program import answer, read_json_lines, run, write

# It plays the first free cell, or a taken one where `fails` holds.
BOT = """import sys
for line in sys.stdin:
    board = line.split()[0]
    print(board.index("X" if {fails} else "."), flush=True)
"""


@pytest.fixture
def failing(tmp_path):
    def bot(condition):
        write(tmp_path, {"bot.py": BOT.format(fails=condition)})
        return f"bot=exec:python3 -S {tmp_path}/bot.py"
    return bot


@pytest.mark.parametrize("baseline", ["exec:false", "codingame:false", "ugi:false", "codingame:yes '9 9'"])
@pytest.mark.parametrize("bounds", ["0,10", "0,400", "-400,0"])
def test_a_baseline_that_never_plays_passes_no_test(baseline, bounds):
    args = ("match", "random", baseline, "--board", "ultimate", "--openings", 4, f"--sprt={bounds}", "--seed", 1)
    got = answer(*args, code=1)
    assert (got["sprt"]["result"], got["sprt"]["pentanomial"], got["sprt"]["llr"]) == ("undecided", [0] * 5, 0)
    assert got["stopped_by_forfeits"] and "interrupted" not in got
    assert got["games"] == got["faults"] == got["players"][1]["faults"] == 2 * got["sprt"]["forfeited_pairs"] <= 20


def test_a_test_of_a_dead_baseline_tells_of_the_forfeits_and_of_no_lead():
    shown = run("match", "random", "old=exec:false", "--sprt", "0,10", code=1).stdout
    assert re.search(r"Points +Forfeits\nrandom .* 0\nold .* 20\n", shown)
    assert "Stopped after 20 of 10,000 games" in shown and "H1" not in shown and "Elo +" not in shown


def test_a_baseline_that_fails_on_one_side_passes_no_test(failing):
    baseline = failing("board.count('X') > board.count('O')")
    got = answer("match", "random", baseline, "--sprt", "0,10", "--seed", 1, code=1)
    assert (got["sprt"]["result"], got["games"], got["x_faults"], got["o_faults"]) == ("undecided", 40, 0, 20)


def test_a_lead_in_play_passes_despite_a_few_forfeits(failing):
    got = answer("match", "mcts:50", failing("board == '..X......'"), "--sprt", "0,50", "--openings", 1, "--seed", 1)
    assert got["sprt"]["result"] == "H1" and got["sprt"]["forfeited_pairs"] == got["faults"] > 0


def test_the_forfeits_of_the_player_on_test_are_losses():
    got = answer("match", "exec:false", "random", "--board", "ultimate", "--openings", 4, "--sprt", "0,400", code=1)
    assert (got["sprt"]["result"], got["sprt"]["forfeited_pairs"]) == ("H0", 0)


def test_a_match_of_forfeits_stops_and_keeps_its_record(tmp_path):
    shown = run("match", "random", "dead=exec:false", "--record", tmp_path / "games").stdout
    assert re.search(r"Share +By forfeit\nX wins \(random\) +20 +100.00% +20\n", shown) and "Stopped after 20" in shown
    assert len(read_json_lines(tmp_path / "games")) == 20


def test_a_match_with_some_forfeits_goes_on(failing):
    got = answer("match", "random", failing("board.count('.') == 8 and 'X' in board[:4]"), "--games", 60, "--seed", 1)
    assert got["games"] == 60 and got["faults"] == got["o_faults"] >= 20 and "stopped_by_forfeits" not in got


def test_standings_tell_wins_by_forfeit():
    field = ("tournament", "perfect", "clever", "exec:false", "--games", 4)
    rows = answer(*field)["standings"]
    assert [(row["wins_by_forfeit"], row["faults"]) for row in rows] == [(4, 0), (4, 0), (0, 8)]
    assert "Wins by forfeit" in run(*field).stdout
