from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray

version: str
move_fields: str

class BotError(RuntimeError): ...

def read_board(text: str, /) -> tuple[str, int]:
    """The board's name as the command writes it, and its width."""
def dimensions(board: str, /) -> tuple[int, int, int]:
    """Width, height and line length."""
def options_of(verb: str, /) -> dict[str, bool]:
    """For each of a command's options, whether it is a switch."""
def run(verb: str, typed: dict[str, list[bytes]], players: dict[str, Any], text: bytes | None, /
        ) -> list[tuple[bytes, bytes]]:
    """Each line of the command's JSON, with any words for people. For `explain` those are the board's width."""

class PositionTable:
    def __init__(self, board: str, /) -> None: ...
    def arrays(self) -> tuple[NDArray[np.int8], NDArray[np.int8], NDArray[np.int8], NDArray[np.int8],
                              NDArray[np.int64]]:
        """The boards, the values of their moves, their own values, their movers and their symmetry classes."""
    def rows(self, boards: NDArray[np.int8], /) -> NDArray[np.int64]: ...
    def evaluate(self, typed: dict[str, list[bytes]], players: dict[str, Any], most_positions: int, /
                 ) -> tuple[bytes, bytes]:
        """Evaluates the player `A` of the arguments of `odds`. Returns JSON, and why it is an estimate if it is."""

class WeightTable:
    def __init__(self, positions: PositionTable, weights: NDArray[Any], /) -> None: ...
    def weights(self) -> NDArray[np.float64]: ...
    def evaluate(self, most_positions: int, /) -> str: ...

class Restart:
    name: str
    never: ClassVar[Restart]
    next_step: ClassVar[Restart]
    same_step: ClassVar[Restart]

# Boards, masks, the learners' marks, rewards, which games ended, and which did so by an illegal move.
_State = tuple[NDArray[np.int8], NDArray[np.int8], NDArray[np.int8], NDArray[np.float32], NDArray[np.bool_],
               NDArray[np.bool_]]

class Games:
    def __init__(self, typed: dict[str, list[bytes]], players: dict[str, Any], count: int, side: str,
                 restart: Restart, illegal_loses: bool, /) -> None: ...
    def reset(self, seed: int | None, /) -> _State: ...
    def step(self, actions: NDArray[Any], /) -> _State: ...
    def copy(self) -> Games: ...
    def snapshot(self) -> tuple[Any, ...]:
        """The games and the generator, in plain values that `restore` takes."""
    def restore(self, snapshot: tuple[Any, ...], /) -> None: ...
    def doubts(self) -> str:
        """A warning about what was assumed in calling the opponent, or an empty string."""
    def final_boards(self) -> NDArray[np.int8]: ...
