"""A sound way to play, for test bots to dress in their own conventions."""

from functools import lru_cache

TRIPLES = [range(0, 3), range(3, 6), range(6, 9), range(0, 9, 3), range(1, 9, 3), range(2, 9, 3),
           range(0, 9, 4), range(2, 7, 2)]


@lru_cache(maxsize=None)
def values(cells, mark):
    """Each free cell's value for `mark`. Anything but X, O and a dot is taken by nobody."""
    found = {}
    for cell in (cell for cell in range(9) if cells[cell] == "."):
        after = cells[:cell] + mark + cells[cell + 1:]
        won = any(all(after[place] == mark for place in triple) for triple in TRIPLES)
        found[cell] = 1 if won else -max(values(after, "XO"[mark == "X"]).values(), default=0)
    return found


def best_cells(cells, mark=None):
    found = values(cells, mark or "XO"[cells.count("X") > cells.count("O")])
    return [cell for cell in found if found[cell] == max(found.values())]


def best(board, x="X", o="O", free=None, mark=None):
    return best_cells("".join({x: "X", o: "O", free: "."}.get(cell, "?") for cell in board), mark)[0]
