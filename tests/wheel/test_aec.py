"""The turn-by-turn environment for PettingZoo.

conda-forge and Debian have no PettingZoo. Without it, these tests give the environment a base class of their own.
With it, as when `scripts/wheel` installs from PyPI, they use the real one and run PettingZoo's own suite too.
"""

import importlib.util
import pickle
import sys
import types

import pytest

HAS_PETTINGZOO = importlib.util.find_spec("pettingzoo") is not None
LINES = [{0, 1, 2}, {3, 4, 5}, {6, 7, 8}, {0, 3, 6}, {1, 4, 7}, {2, 5, 8}, {0, 4, 8}, {2, 4, 6}]
AGENTS = ["player_1", "player_2"]


class StandInBase:
    """The three methods that the environment and these tests need from PettingZoo's `AECEnv`."""

    def last(self):
        agent = self.agent_selection
        records = self._cumulative_rewards, self.terminations, self.truncations, self.infos
        return self.observe(agent), *(record[agent] for record in records)

    def _accumulate_rewards(self):
        self._cumulative_rewards = {agent: self._cumulative_rewards[agent] + self.rewards[agent]
                                    for agent in self.agents}

    def _was_dead_step(self, action):
        assert action is None
        self.agents.remove(self.agent_selection)
        if self.agents:
            (self.agent_selection,) = self.agents


@pytest.fixture(scope="module")
def aec():
    with pytest.MonkeyPatch.context() as patch:
        if not HAS_PETTINGZOO:
            patch.setitem(sys.modules, "pettingzoo", types.SimpleNamespace(AECEnv=StandInBase))
        yield importlib.import_module("noughts.envs.aec")


def final_rewards(env):
    """Steps each agent out of a finished game, as a training loop does."""
    rewards = {}
    while env.agents:
        _, rewards[env.agent_selection], ended, truncated, _ = env.last()
        assert ended and not truncated
        env.step(None)
    return [rewards[agent] for agent in AGENTS]


def test_every_position_is_observed_and_scored_by_the_rules(aec):
    env, seen, waiting = aec.env(), set(), [[]]
    while waiting:
        moves = waiting.pop()
        held = frozenset(moves[::2]), frozenset(moves[1::2])
        if held in seen:
            continue
        seen.add(held)
        env.reset()
        for cell in moves:
            env.step(cell)
        winners = [any(line <= cells for line in LINES) for cells in held]
        free = [] if any(winners) else sorted(set(range(9)) - set(moves))
        assert env.agent_selection == AGENTS[len(moves) % 2]
        for side, agent in enumerate(AGENTS):
            observed = env.observe(agent)
            assert env.observation_space(agent).contains(observed)
            planes = [set(plane.nonzero()[0]) for plane in observed["observation"].reshape(9, 2).T]
            assert planes == [held[side], held[1 - side]]
            assert observed["action_mask"].nonzero()[0].tolist() == (free if agent == env.agent_selection else [])
        if free:
            assert env.last()[1:4] == (0, False, False)
        else:
            assert final_rewards(env) == [winners[0] - winners[1], winners[1] - winners[0]]
        waiting += [[*moves, cell] for cell in free]
    assert len(seen) == 5478


def test_a_move_on_a_taken_cell_costs_only_its_agent(aec):
    env = aec.env()
    env.reset()
    env.step(4)
    env.step(4)
    assert final_rewards(env) == [0, -1]


def test_a_game_goes_on_after_pickling(aec):
    env = aec.env()
    env.reset()
    for cell in (0, 3, 1, 4, 2):
        env.step(cell)
        env = pickle.loads(pickle.dumps(env))
    assert final_rewards(env) == [1, -1]


if HAS_PETTINGZOO:
    def test_pettingzoo_finds_no_fault(aec):
        suite = importlib.import_module("pettingzoo.test")
        suite.api_test(aec.env(), num_cycles=100)
        suite.seed_test(lambda: aec.env("4,4,3"))
