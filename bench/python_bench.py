"""The Python package's speed, against its targets. It needs the package and Gymnasium, and PettingZoo for the ratio."""

import importlib
import statistics
import sys
import time
from collections.abc import Callable

import gymnasium
import numpy as np

import noughts
import noughts.envs

GAMES = 1024
rng = np.random.default_rng(1)


def evaluations() -> float:
    table = rng.random(noughts.positions().legal.shape)
    start = time.perf_counter()
    for _ in range(200):
        noughts.evaluate(table)
    return 200 / (time.perf_counter() - start)


def moves_against(opponent: str | None) -> Callable[[], float]:
    """Counts only the learner's moves, and only the time in `step`."""
    def rate() -> float:
        envs = gymnasium.make_vec("noughts/TicTacToe-v0", num_envs=GAMES, opponent=opponent)
        _, info = envs.reset(seed=1)
        moves, seconds = 0, 0.0
        for _ in range(1000):
            actions = (rng.random((GAMES, 9)) * info["action_mask"]).argmax(axis=1)
            moves += int(info["action_mask"].any(axis=1).sum())
            start = time.perf_counter()
            *_, info = envs.step(actions)
            seconds += time.perf_counter() - start
        return moves / seconds
    return rate


def pettingzoo_moves() -> float:
    env = importlib.import_module("pettingzoo.classic.tictactoe.tictactoe").env()
    moves, seconds = 0, 0.0
    for _ in range(300):
        env.reset()
        start = time.perf_counter()
        for _ in env.agent_iter():
            seen, _, ended, _, _ = env.last()
            seconds += time.perf_counter() - start
            action = None if ended else int((rng.random(9) * seen["action_mask"]).argmax())
            moves += not ended
            start = time.perf_counter()
            env.step(action)
    return moves / seconds


def main() -> int:
    targets = {"evaluate": (evaluations, 500.0), "self-play": (moves_against(None), 1e7),
               "against random": (moves_against("random"), 1e7), "against clever": (moves_against("clever"), 1e7)}
    try:
        pettingzoo_moves()
        targets["PettingZoo"] = pettingzoo_moves, 0
    except ImportError as error:
        print(f"No ratio to PettingZoo: {error}")
    rounds = [{name: rate() for name, (rate, _) in targets.items()} for _ in range(5)]
    rates = {name: statistics.median(each[name] for each in rounds) for name in targets}
    missed = False
    for name, (_, target) in targets.items():
        ratio = rates[name] / rates["PettingZoo"] if "PettingZoo" in rates and target == 1e7 else None
        is_short = rates[name] < target or (ratio is not None and ratio < 300)
        missed |= is_short
        print(f"{name:16}{rates[name]:14,.0f} a second" + f", target {target:,.0f}" * (target > 0)
              + (f"; {ratio:,.0f} times PettingZoo, target 300" if ratio else "") + "  MISSED" * is_short)
    return int(missed)


sys.exit(main())
