"""Many games in one step."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from .. import _core
from ._games import METADATA, Cells, Games, as_actions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._options import BotOptions, Player

_Step = tuple[Cells, NDArray[Any], NDArray[Any], NDArray[Any], dict[str, Any]]


class TicTacToeVectorEnv(VectorEnv[Cells, Any, NDArray[Any]]):
    """`num_envs` games of `TicTacToeEnv`.

    By default, the step after a game's end ignores its action and begins another. With `autoreset_mode="SameStep"` the
    step that ends it does so, and `info["final_obs"]` and `info["final_info"]` have its last board and `info`.
    """

    metadata = {**METADATA, "autoreset_mode": AutoresetMode.NEXT_STEP}

    def __init__(self, num_envs: int = 1, opponent: Player | None = "random", side: str = "X", illegal: str = "lose",
                 render_mode: str | None = None, autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
                 **options: Unpack[BotOptions]) -> None:
        mode = AutoresetMode(autoreset_mode)
        if mode == AutoresetMode.DISABLED:
            raise ValueError("autoreset_mode is 'NextStep' or 'SameStep'")
        self._is_same_step = mode == AutoresetMode.SAME_STEP
        restart = _core.Restart.same_step if self._is_same_step else _core.Restart.next_step
        self._games = Games(num_envs, restart, opponent, side, illegal, render_mode, options)
        self.metadata = {**self.metadata, "autoreset_mode": mode}
        self.num_envs, self.render_mode = num_envs, render_mode
        self.single_observation_space = self._games.observation_space
        self.single_action_space = self._games.action_space
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._boards = np.zeros((num_envs, self._games.width * self._games.height), np.int8)
        self._marks = np.zeros(num_envs, np.int8)
        everywhere = np.ones(num_envs, bool)
        everywhere.flags.writeable = False
        # For each key of `info`, Gymnasium wants a mask `_key` of the games that have it. Here all do.
        self._key_masks = dict.fromkeys(("_action_mask", "_mark", "_illegal"), everywhere)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Cells, dict[str, Any]]:
        """Begins every game anew. With a seed, all that follows depends on that and the actions alone."""
        if options and "reset_mask" in options:
            raise ValueError("the games are reset all together")
        super().reset(seed=seed)
        own_seed = None if seed is None else int(self.np_random.integers(1 << 63))
        boards, _, _, _, info = self._step_result(self._games.native.reset(own_seed))
        return boards, info

    def step(self, actions: Any) -> _Step:
        """Makes the learner's move in each game, and then the opponent's."""
        movers = self._marks
        boards, rewards, ended, cut_short, info = self._step_result(self._games.native.step(as_actions(actions)))
        if self._is_same_step:
            final_info = {"action_mask": np.zeros_like(boards), "mark": movers * ended,
                          "illegal": info["illegal"].copy(), **{key: ended.copy() for key in self._key_masks}}
            info.update(final_obs=self._games.native.final_boards(), _final_obs=ended.copy(),
                        final_info=final_info, _final_info=ended.copy())
        return boards, rewards, ended, cut_short, info

    def _step_result(self, state: _core._State) -> _Step:
        self._boards, masks, marks, rewards, ended, illegal = state
        self._marks = marks.copy()
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": masks, "mark": marks, "illegal": illegal, **self._key_masks}
        return self._boards, rewards, ended, np.zeros(self.num_envs, bool), info

    def render(self) -> tuple[Any, ...]:
        """Each board as text or as pixels, by `render_mode`."""
        return tuple(map(self._games.render, self._boards))

    def close_extras(self, **kwargs: Any) -> None:
        """Ends an outside opponent."""
        # Gymnasium also closes one that could not be made.
        if hasattr(self, "_games"):
            self._games.close()
