import json
import os
import pickle
import signal
import subprocess
import sys
import threading
import time
import typing
from fractions import Fraction

import numpy as np
import pytest

import noughts
from noughts import _core, _options


def command(*words):
    return subprocess.run([sys.executable, "-m", "noughts", *words], capture_output=True, text=True)


def undeclared(report):
    """The keys, at any depth, that its type does not have."""
    if isinstance(report, (list, dict)):
        return [key for part in (report.values() if isinstance(report, dict) else report) for key in undeclared(part)]
    if not isinstance(report, noughts.reports.Report):
        return []
    declared = typing.get_type_hints(type(report))
    return [bad for key in report.to_dict() for bad in (undeclared(report[key]) if key in declared else [key])]


@pytest.mark.parametrize("call, typed", [
    (lambda: noughts.odds("clever", "house"), "odds clever house"),
    (lambda: noughts.check("blocker", side="O"), "check blocker --side O"),
    (lambda: noughts.match("house", "clever", games=99, swap=True, seed=0),
     "match house clever --games 99 --swap --seed 0"),
    (lambda: noughts.match("random", "random", board=(4, 4, 3), swap=False, seed=1),
     "match random random --board 4,4,3 --seed 1"),
    (lambda: noughts.tournament("house", "random", seed=1), "tournament house random --seed 1"),
    (lambda: noughts.tournament(["house", "random"], seed=1), "tournament house random --seed 1"),
    (lambda: noughts.explain(moves=[1, 5, 8, 3], base=1), "explain --moves 1,5,8,3 --base 1"),
    (lambda: noughts.explain(moves=np.array([0, 2]), against="clever", as_="O"),
     "explain --moves 0,2 --against clever --as O"),
    (lambda: noughts.explain("XXXOOO..."), "explain XXXOOO...")])
def test_a_verb_gives_what_the_command_does(call, typed):
    report = call()
    assert report.to_dict() == json.loads(command(*typed.split(), "--json").stdout)
    assert undeclared(report) == [] and pickle.loads(pickle.dumps(report)) == report
    assert str(report) and repr(report) and report._repr_html_()


@pytest.mark.parametrize("verb", ["Check", "Explain", "Grade", "Match", "Solve", "Tournament", "Survey"])
def test_the_types_list_every_option(verb):
    options = set(_core.options_of(verb.lower().replace("survey", "odds"))) - {"--json", "--batch"}
    keywords = getattr(_options, f"{verb}Options").__annotations__
    assert {"--" + keyword.rstrip("_").replace("_", "-") for keyword in keywords} == options


def test_keys_are_attributes_and_chances_are_fractions():
    side = noughts.check("clever").sides["X"]
    assert side.odds.x_wins == side["odds"]["x_wins"] == Fraction(23, 24) and isinstance(side.odds.o_wins, Fraction)
    assert side.line is None and "line" not in side and not hasattr(side, "lines")


@pytest.mark.parametrize("board", [
    "XO..X....", [["X", "O", None], [None, "X", None], [None] * 3], ("X", "O", " ", " ", "X", " ", " ", " ", " "),
    np.array([1, 2, 0, 0, 1, 0, 0, 0, 0], np.int8), np.array([[1., -1, 0], [0, 1, 0], [0, 0, 0]]),
    [np.array(list(row)) for row in ("XO.", ".X.", "...")], {(0, 0): "X", (0, 1): "O", (1, 1): "X"}])
def test_a_board_is_text_lists_or_an_array(board):
    for report in (noughts.explain(board), noughts.solve(board)):
        assert (report.position, report.value) == ("XO..X....", "loss")


def test_several_games_and_several_players():
    records = '{"board": "3,3,3", "moves": [4]}\n{"board": "4,3,3", "moves": [11]}'
    assert [len(report.position) for report in noughts.explain_all(records)] == [9, 12]
    with pytest.raises(ValueError, match="explain_all"):
        noughts.explain(records)
    assert [each.verdict for each in noughts.check_all(["clever", "clevr", "random"])] == ["unbeatable", "not-checked",
                                                                                           "beatable"]


def test_grade_takes_a_file_or_rows(tmp_path):
    rows = [{"id": 7, "position": np.array([1, 0, 0, 0, 2, 0, 0, 0, 1]), "answer": np.int64(cell)} for cell in (1, 2)]
    got = noughts.grade(rows, by="id", csv=tmp_path / "sheet.csv")
    assert [(row["id"], row.grade, row.best_moves) for row in got.rows] == [(7, "sound", [1, 3, 5, 7]),
                                                                            (7, "blunder", [1, 3, 5, 7])]
    assert got.summary.groups[0].accuracy == 0.5 and undeclared(got.summary) == []
    again = noughts.grade(tmp_path / "sheet.csv", keep_rows=False)
    assert (again.rows, again.summary.blunder) == ([], 1)
    with pytest.warns(RuntimeWarning, match="line 3"):
        assert noughts.grade([*rows, {"position": "XXXX", "answer": 1}]).summary.errors == 1


@pytest.mark.parametrize("call, typed", [
    (lambda: noughts.odds("clevr", "random"), "odds clevr random"), (lambda: noughts.check("clevr"), "check clevr"),
    (lambda: noughts.match("random", "random", games=-1), "match random random --games -1"),
    (lambda: noughts.solve(board="9,9,5"), "solve --board 9,9,5"),
    (lambda: noughts.solve(memory="1"), "solve --memory 1"),
    (lambda: noughts.explain("XO"), "explain XO"), (lambda: noughts.odds("mcts", "random"), "odds mcts random"),
    (lambda: noughts.grade("no such file"), "grade no_such_file"),
    (lambda: noughts.tournament("random"), "tournament random")])
def test_bad_input_raises_the_commands_message(call, typed):
    with pytest.raises(ValueError) as raised:
        call()
    assert f"noughts: {raised.value}\n" == command(*(word.replace("_", " ") for word in typed.split())).stderr


@pytest.mark.parametrize("call", [
    lambda file, **more: noughts.match("random", "random", games=2, record=file, **more),
    lambda file, **more: noughts.tournament("random", "random", games=2, record=file, **more),
    lambda file, **more: noughts.check("clever", csv=file, **more),
    lambda file, **more: noughts.check_all(["clever", "perfect"], junit=file, **more),
    lambda file, **more: noughts.solve(certificate=file, **more),
    lambda file, **more: noughts.grade([{"position": "X...O...X", "answer": 1}], csv=file, **more)])
def test_another_file_is_replaced_only_by_force(tmp_path, call):
    notes = tmp_path / "notes"
    notes.write_text("mine")
    with pytest.raises(ValueError, match="--force"):
        call(notes)
    assert notes.read_text() == "mine"
    call(notes, force=True)
    assert b"mine" not in notes.read_bytes()


def test_a_dead_baseline_passes_no_test():
    with pytest.warns(RuntimeWarning, match="stopped early"):
        match = noughts.match("random", "exec:false", sprt=(0, 10))
    assert (match.sprt.result, match.sprt.forfeited_pairs, match.stopped_by_forfeits) == ("undecided", 10, True)


def test_other_errors_have_their_own_types(tmp_path):
    with pytest.raises(TypeError, match="did you mean games"):
        noughts.match("random", "random", game=1)
    with pytest.raises(OSError, match="No space"):
        noughts.match("random", "random", record="/dev/full")
    with pytest.raises(noughts.BotError, match="crash"):
        noughts.odds("exec:false", "random")


@pytest.mark.parametrize("work", [
    lambda: noughts.match("house", "random", games=10**15), lambda: noughts.solve(board="8,8,5"),
    lambda: noughts.check("exec:sleep 600"), lambda: noughts.check(lambda board: time.sleep(600), convention="cs50"),
    lambda: noughts.check(lambda board: time.sleep(600))])
def test_long_work_lets_other_threads_run_and_stops_on_ctrl_c(work):
    # The timer is Python, so it fires only if the GIL is free.
    threading.Timer(0.2, os.kill, (os.getpid(), signal.SIGINT)).start()
    with pytest.raises(KeyboardInterrupt):
        work()
    assert noughts.solve().value == "draw"


def test_a_notebook_gets_the_boards_and_names_stay_text():
    def bot(board):
        return board.index(None)
    bot.__name__ = "b<script>"
    page = noughts.check(bot, side="O")._repr_html_()
    assert page.count("<figure") == 5 and "<script" not in page


def test_ultimate():
    def last(cells, moves):
        assert cells[moves[-1]] is None
        return moves[-1]

    match = noughts.match("strong=expert:500", last, board="ultimate", openings=4, sprt=(0, 100), seed=1)
    assert (match.sprt.result, match.faults, match.players[0].player) == ("H1", 0, "strong")
    table = noughts.tournament("mcts", "random", last, board="ultimate-draw", games=2, gauntlet=True, think=0.001)
    assert table.games == table.distinct_games == 4
    cells = np.zeros((9, 9), int)
    cells[3, 5] = 1
    explained = noughts.explain(cells, board="ultimate", think=0.01)
    assert explained.small_board == 2 and 0 < explained.moves[0].estimate < 1 and "estimates" in str(explained)
    assert noughts.explain(moves=[(3, 5)], board="ultimate", think=0.01).position == explained.position
    assert undeclared([match, table, explained]) == []
    for refused in (noughts.solve, noughts.positions):
        with pytest.raises(ValueError, match="needs a W,H,K board"):
            refused(board="ultimate")


def test_repeated_games_give_a_warning():
    with pytest.warns(RuntimeWarning, match="only 1 distinct game"):
        noughts.match(lambda board: board.index(None), "clever", games=10)
