"""A sound answer to a course's exercise, with a cached search. class_bench.cpp marks copies of it."""

from functools import cache
from typing import Optional

Cells = tuple[Optional[str], ...]
LINES = [(0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6)]


@cache
def search(cells: Cells) -> tuple[int, int]:
    """The value for the side to move, and a cell that keeps it."""
    if any(cells[a] and cells[a] == cells[b] == cells[c] for a, b, c in LINES):
        return -1, 0
    mark = "O" if cells.count("X") > cells.count("O") else "X"
    moves = ((-search((*cells[:at], mark, *cells[at + 1:]))[0], at) for at in range(9) if cells[at] is None)
    return max(moves, default=(0, 0))


def minimax(board: list[list[Optional[str]]]) -> tuple[int, int]:
    return divmod(search(tuple(cell for row in board for cell in row))[1], 3)
