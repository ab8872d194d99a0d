"""An unbeatable bot. Try: noughts check examples/bots/minimax.py:best_move"""

from functools import lru_cache
from typing import Optional

Board = tuple[Optional[str], ...]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


def free_cells(board: Board) -> list[int]:
    return [cell for cell, mark in enumerate(board) if mark is None]


@lru_cache(maxsize=None)
def worth(board: Board, cell: int, mark: str) -> int:
    """What playing `cell` leads to for `mark`: above 0 wins, and higher is sooner."""
    after = board[:cell] + (mark,) + board[cell + 1:]
    if any(all(after[place] == mark for place in line) for line in LINES):
        return len(free_cells(board))
    rival = "O" if mark == "X" else "X"
    return -max((worth(after, reply, rival) for reply in free_cells(after)), default=0)


def best_move(board: list[Optional[str]], mark: str) -> int:
    cells = tuple(board)
    return max(free_cells(cells), key=lambda cell: worth(cells, cell, mark))
