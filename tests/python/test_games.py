"""The games behind the environments, which need no Gymnasium."""

import numpy as np
import pytest
from naive import Game, after, digits, mover, text

import noughts
from noughts._core import Games, Restart
from noughts._options import Arguments


def games(count, opponent=None, side="X", restart=Restart.next_step, illegal_loses=True, **options):
    arguments = Arguments("match", options, {} if opponent is None else {"B": [opponent]})
    return Games(arguments.typed, arguments.own, count, side, restart, illegal_loses)


def first_free(board):
    return board.index(None)


@pytest.mark.parametrize("board", [(3, 3, 3), (5, 2, 3), (8, 8, 4)])
@pytest.mark.parametrize("opponent, side",
                         [(None, "X"), ("random", "X"), ("house", "O"), ("mcts:3", ""), (first_free, "O")])
@pytest.mark.parametrize("restart", [Restart.next_step, Restart.same_step])
def test_every_step_follows_the_rules(board, opponent, side, restart):
    game, rng, native = Game(*board), np.random.default_rng(1), games(6, opponent, side, restart, board=board)
    starts = {"X": [0], "O": [1], "": [0, 1]}[side]
    boards, masks, *_ = native.reset(1)
    was_over, outcomes = np.zeros(6, bool), set()
    for _ in range(120):
        before = [text(row) for row in boards]
        # Now and then a move is made on any cell.
        actions = (rng.random(masks.shape) * (masks | (rng.random((6, 1)) < 0.05))).argmax(axis=1)
        boards, masks, marks, rewards, ended, illegal = native.step(actions)
        for index, (old, cell) in enumerate(zip(before, actions)):
            shown = new = text(boards[index])
            if was_over[index] or (ended[index] and restart == Restart.same_step):
                assert game.size - shown.count(".") in starts
                new = text(native.final_boards()[index])
            if was_over[index]:
                assert (rewards[index], ended[index]) == (0, False)
                continue
            assert illegal[index] == (old[cell] != ".")
            own = old if illegal[index] else after(old, cell)
            replies = game.moves(own) if opponent and not illegal[index] else []
            assert new in ([after(own, reply) for reply in replies] or [own])
            assert ended[index] == (illegal[index] or not game.moves(new))
            assert rewards[index] == (-1 if illegal[index] else {None: 0, mover(old): 1}.get(game.winner(new), -1))
            outcomes.add(rewards[index])
            if not ended[index] or restart == Restart.same_step:
                assert list(np.flatnonzero(masks[index])) == game.moves(shown)
                assert [marks[index]] == digits(mover(shown))
        was_over = ended & (restart == Restart.next_step)
    assert {0, -1} <= outcomes


def results(native, seed, steps):
    rng, (_, masks, *_), found = np.random.default_rng(1), native.reset(seed), []
    for _ in range(steps):
        _, masks, _, rewards, ended, _ = native.step((rng.random(masks.shape) * masks).argmax(axis=1))
        found += rewards[ended].tolist()
    return found


@pytest.mark.parametrize("opponent", ["random", "house", noughts.positions().legal * np.arange(1, 10)])
def test_an_opponent_plays_with_its_exact_chances(opponent):
    found = results(games(50_000, opponent, restart=Restart.next_step), 1, 5)
    # Within five steps, a game that ends at the third and begins again at the fourth cannot end twice.
    assert len(found) == 50_000
    assert found.count(1) / len(found) == pytest.approx(float(noughts.odds("random", opponent).x_wins), abs=0.01)


@pytest.mark.parametrize("opponent", ["house", "learner"])
def test_a_seed_repeats_the_games(opponent):
    native = games(3, opponent, "")
    assert results(native, 5, 200) == results(native, 5, 200) != results(native, 6, 200)


def test_a_refused_step_changes_no_game():
    native = games(2, restart=Restart.never, illegal_loses=False)
    with pytest.raises(ValueError, match="reset"):
        native.step(np.array([0, 0]))
    native.reset(None)
    native.step(np.array([0, 1]))
    for actions, cause in (([2, 1], "1 in game 1 is a cell that is taken"), ([2, 9], "no cell"), ([2, -1], "no cell"),
                           ([2, 2**32 + 2], "no cell"), ([2], "2 games, but 1")):
        with pytest.raises(ValueError, match=cause):
            native.step(np.array(actions))
    assert [text(row) for row in native.step(np.array([3, 3]))[0]] == ["X..O.....", ".X.O....."]


def test_an_opponents_fault_is_an_error_and_no_reward():
    native = games(1, "exec:false")
    native.reset(1)
    with pytest.raises(noughts.BotError, match="crash"):
        native.step(np.array([0]))
    with pytest.raises(ValueError, match="reset"):
        native.step(np.array([1]))
