"""One game at a time."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from .. import _core
from ._games import METADATA, Cells, Games, as_actions

if TYPE_CHECKING:
    from typing_extensions import Unpack

    from .._options import BotOptions, Player


class TicTacToeEnv(gymnasium.Env[Cells, Any]):
    """An action is a cell, and an observation a row as in `noughts.positions().boards`. A win gives 1 and a loss -1.

    opponent  any player, which moves within `reset` and `step`; None for self-play
    side      the learner's: "X", "O", or "random" for each game anew
    illegal   a move on a taken cell: "lose" ends the game with -1, and "raise" raises ValueError

    `info` has the `action_mask`, the learner's `mark` (1 or 2), and whether the move was `illegal`.
    """

    metadata = METADATA

    def __init__(self, opponent: Player | None = "random", side: str = "X", illegal: str = "lose",
                 render_mode: str | None = None, **options: Unpack[BotOptions]) -> None:
        self._games = Games(1, _core.Restart.never, opponent, side, illegal, render_mode, options)
        self.observation_space, self.action_space = self._games.observation_space, self._games.action_space
        self.render_mode = render_mode
        self._board = self._mask = np.zeros(self._games.width * self._games.height, np.int8)

    def reset(self, *, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[Cells, dict[str, Any]]:
        """Begins a game. With a seed, all that follows depends on that and the actions alone."""
        super().reset(seed=seed)
        own_seed = None if seed is None else int(self.np_random.integers(1 << 63))
        board, _, _, _, info = self._step_result(self._games.native.reset(own_seed))
        return board, info

    def step(self, action: Any) -> tuple[Cells, float, bool, bool, dict[str, Any]]:
        """Makes the learner's move, and then the opponent's."""
        return self._step_result(self._games.native.step(as_actions(action)))

    def _step_result(self, state: _core._State) -> tuple[Cells, float, bool, bool, dict[str, Any]]:
        boards, masks, marks, rewards, ended, illegal = state
        self._board, self._mask = boards[0].copy(), masks[0].copy()
        if self.render_mode == "human":
            self.render()
        info = {"action_mask": masks[0], "mark": int(marks[0]), "illegal": bool(illegal[0])}
        return boards[0], float(rewards[0]), bool(ended[0]), False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The legal moves, as maskable algorithms ask for them."""
        return self._mask.astype(bool)

    def render(self) -> Any:
        """The board as text or as pixels, by `render_mode`."""
        return self._games.render(self._board)

    def close(self) -> None:
        """Ends an outside opponent."""
        self._games.close()
