import functools
import pickle
import subprocess
import sys
from fractions import Fraction

import numpy as np
import pytest
from naive import Game, after, digits, mover, text

import noughts

BOARDS = [(3, 3, 3), (4, 2, 3), (3, 2, 2), (1, 1, 1)]
DATA = noughts.positions()


def random_table(board=(3, 3, 3), seed=1):
    """With many a move that is never made."""
    rng, legal = np.random.default_rng(seed), noughts.positions(board).legal
    table = rng.random(legal.shape) * legal
    return np.where((table > 0.6) | (table == table.max(axis=1, keepdims=True)), table + 1e-3, 0)


@pytest.mark.parametrize("board", BOARDS)
def test_positions_are_those_of_the_naive_game_in_the_order_of_saved_tables(board):
    game, data = Game(*board), noughts.positions(board)
    positions = game.positions()
    assert [text(row) for row in data.boards] == positions
    assert data.values.tolist() == [game.value(position) for position in positions]
    assert data.to_move.tolist() == [digits(mover(position))[0] for position in positions]
    assert data.finished.tolist() == [not game.moves(position) for position in positions]
    assert [list(np.flatnonzero(row)) for row in data.legal] == [game.moves(position) for position in positions]
    assert data.move_values[data.legal].tolist() == [
        -game.value(after(position, cell)) for position in positions for cell in game.moves(position)]
    assert (data.rows(data.boards) == np.arange(len(data))).all()


def test_a_symmetry_class_is_a_position_with_its_images():
    squares = DATA.boards.reshape(-1, 3, 3)
    for image in (np.rot90(squares, axes=(1, 2)), squares[:, ::-1]):
        assert (DATA.symmetry_class[DATA.rows(image)] == DATA.symmetry_class).all()
    assert set(DATA.symmetry_class) == set(range(765))


def test_rows_take_any_shape_and_refuse_what_is_no_position():
    assert DATA.rows([0.0] * 9) == 0 and DATA.rows(DATA.boards[:6].reshape(2, 3, 9)).tolist() == [[0, 1, 2], [3, 4, 5]]
    for boards, cause in (([[0] * 9, [2] + [0] * 8], "board 1"), ([257] + [0] * 8, "cells are"),
                          ([0.5] * 9, "cells are"),
                          (np.array([1, -1] + [0] * 7, np.int8), "no position"), ([0] * 8, "shape")):
        with pytest.raises(ValueError, match=cause):
            DATA.rows(boards)


def test_positions_are_shared_and_so_read_only():
    assert pickle.loads(pickle.dumps(DATA)) is noughts.positions("3,3,3")
    with pytest.raises(ValueError, match="read-only"):
        noughts.positions().legal[0, 0] = False
    with pytest.raises(ValueError, match="up to 16 cells"):
        noughts.positions((5, 4, 4))


def naive_result(game, table, side, their_choice):
    """The policy's wins, draws and losses, where the opponent makes `their_choice` of its moves' results."""
    rows = {position: row for row, position in enumerate(game.positions())}

    @functools.cache
    def result(position):
        if not (moves := game.moves(position)):
            return np.array([game.winner(position) == side, not game.winner(position),
                             game.winner(position) not in (side, None)], float)
        results = [result(after(position, cell)) for cell in moves]
        return np.average(results, 0,
                          table[rows[position], moves]) if mover(position) == side else their_choice(results)
    return result(game.start)


@pytest.mark.parametrize("board", BOARDS)
def test_evaluation_agrees_with_a_naive_walk(board):
    game, table = Game(*board), random_table(board)
    got, payoffs = noughts.evaluate(table, board), []
    for side, found in (("X", got.as_x), ("O", got.as_o)):
        for chances, choice in ((found.against_random, lambda results: np.mean(results, 0)),
                                (found.worst_case,
                                 lambda results: max(results, key=lambda each: (round(each[2], 11), -each[0])))):
            assert [chances.wins, chances.draws,
                    chances.losses] == pytest.approx(naive_result(game, table, side, choice))
        wins, _, losses = naive_result(game, table, side,
                                       lambda results: max(results, key=lambda each: each[2] - each[0]))
        payoffs.append(losses - wins)
    assert got.exploitability == pytest.approx(sum(payoffs) / 2)


def test_the_costliest_positions_are_where_the_losses_come_from():
    table = (DATA.move_values == DATA.values[:, None]).astype(float)
    assert noughts.evaluate(table).as_o.costliest == [] and noughts.evaluate(table).exploitability == 0
    row = DATA.rows(digits("X........"))
    table[row] = [0, 1, 0, 0, 7, 0, 0, 0, 2]
    got = noughts.evaluate(table).as_o
    (costly,) = got.costliest
    assert (costly.position, costly.row, costly.cell, costly.best_moves) == ("X........", row, 8, [4])
    assert costly.cost == pytest.approx(0.3) == got.worst_case.losses
    costs = [each.cost for each in noughts.evaluate(random_table(), costliest=7).as_x.costliest]
    assert len(costs) == 7 and costs == sorted(costs, reverse=True)


def test_any_form_of_one_policy_gives_one_result():
    expected = noughts.evaluate("random")
    for table in (DATA.legal, np.ones((len(DATA), 3, 3), int), np.full(DATA.legal.shape, 2.0**1023),
                  DATA.legal.tolist(),
                  np.where(DATA.finished[:, None], np.nan, DATA.legal), lambda boards: boards == 0):
        assert noughts.evaluate(table) == expected


@pytest.mark.parametrize("weights, cause", [
    ([1] * 8 + [-1], "has a negative weight in cell 8"), ([1, np.nan] + [1] * 7, "has NaN in cell 1"),
    ([np.inf] * 9, "has an infinite"), ([0] * 9, "is all zero"), ([5] + [0] * 8, "is all zero on its legal moves")])
def test_a_bad_row_is_refused_by_name(weights, cause):
    table, row = np.ones(DATA.legal.shape), DATA.rows(digits("X...O...."))
    table[row] = weights
    for verb in (noughts.evaluate, noughts.check):
        with pytest.raises(ValueError, match=rf"row {row} of the table, for X\.\.\.O\.\.\.\., {cause}"):
            verb(table)


def test_what_is_masked_has_no_weight():
    assert noughts.evaluate(np.ma.array(DATA.legal, mask=DATA.move_values != DATA.values[:, None])).exploitability == 0


def test_a_table_of_another_shape_is_refused():
    with pytest.raises(ValueError, match=r"\(5478, 9\).*\(9, 5478\)"):
        noughts.evaluate(DATA.legal.T)
    with pytest.raises(TypeError, match="table of numbers"):
        noughts.check(None)


def test_a_table_is_a_player_with_the_chances_that_it_holds():
    assert noughts.odds(DATA.legal / 3, "random").x_wins == Fraction(737, 1260)
    exact = noughts.odds(random_table(), "random").x_wins
    assert float(exact) == pytest.approx(noughts.evaluate(random_table()).as_x.against_random.wins, abs=1e-12)


def test_the_least_chance_of_a_blunder_makes_a_table_beatable():
    perfect = DATA.move_values == DATA.values[:, None]
    assert noughts.check(perfect).verdict == "unbeatable"
    assert noughts.check(perfect * 1e300 + 1e-300).verdict == "beatable"


@pytest.mark.parametrize("kind", ["<f8", ">f8", "<f4", "<f2", "?", "i1", "<u2", ">i8"])
@pytest.mark.parametrize("order", "CF")
def test_a_saved_table_is_the_same_player(tmp_path, kind, order):
    table = np.asarray(np.ceil(random_table() * 7), kind, order=order)
    np.save(tmp_path / "table.npy", table)
    assert noughts.odds(tmp_path / "table.npy", "clever") == noughts.odds(table, "clever")


def test_the_command_takes_a_saved_table_and_names_what_is_wrong_with_one(tmp_path):
    def command(*words):
        return subprocess.run([sys.executable, "-m", "noughts", *words], cwd=tmp_path, capture_output=True, text=True)

    np.save(tmp_path / "even.npy", DATA.legal)
    assert "737/1260" in command("odds", "even.npy", "random").stdout
    np.save(tmp_path / "negative.npy", -np.ones(DATA.legal.shape, np.int8))
    np.save(tmp_path / "pickled.npy", np.array([{}]))
    (tmp_path / "torn.npy").write_bytes((tmp_path / "even.npy").read_bytes()[:-1])
    (tmp_path / "text.npy").write_text("1 2 3")
    for name, cause in (("negative", "negative"), ("pickled", "plain numbers"), ("torn", "cut short"),
                        ("text", "no array"),
                        ("none", "no file")):
        done = command("match", f"{name}.npy", "random")
        assert done.returncode == 2 and cause in done.stderr
    assert "belongs to the player" in command("match", "even.npy", "random", "--record", "even.npy").stderr
