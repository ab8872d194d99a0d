"""How a player fares over the whole game."""

from __future__ import annotations

import json
import warnings
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from . import _core, reports
from ._calling import Model
from ._options import Arguments
from ._tables import Board, board_text, position_table, positions, table_of

if TYPE_CHECKING:
    from numpy.typing import ArrayLike
    from typing_extensions import Unpack

    from ._options import EvaluateOptions, Player


def evaluate(table: Player | ArrayLike, board: Board = "3,3,3", costliest: int = 10,
             **options: Unpack[EvaluateOptions]) -> reports.Evaluation:
    """How a policy, or any other player that `check` takes, fares over the whole game.

    A table has a weight for each cell of each row of `positions(board)`. Illegal moves are masked, and each row is
    normalised. A row of an unfinished game that is negative, NaN or all zero raises ValueError. A callable is first
    given all the `boards` at once, and may return a table.

    Any other player is asked for its moves, under `options`, and its fault raises BotError. If it plays by chance, the
    figures are estimates from its answers: `exact` is False, and there is a warning.
    """
    board = board_text(board)
    if costliest < 0:
        raise ValueError("costliest is a number of positions, from 0")
    batch_error = None
    if callable(table) and not Model.of(table) and options.get("convention") is None:
        try:
            table = _weights_from(table, board)
        except Exception as error:
            batch_error = error
    try:
        line = _evaluated(table, board, costliest, options)
    except (ValueError, _core.BotError) as error:
        # The callable may have been meant to take all boards at once, so show why that failed too.
        raise error from batch_error
    return reports.Evaluation(json.loads(line), _core.dimensions(board)[0])


def _weights_from(policy: Callable[..., Any], board: str) -> Any:
    boards = positions(board).boards.copy()
    weights = policy(boards)
    if len(weights) != len(boards) or not hasattr(weights[0], "__len__"):
        raise ValueError("given all boards at once, it did not return a row of weights for each")
    return weights


def _evaluated(player: Any, board: str, costliest: int, options: EvaluateOptions) -> str | bytes:
    # A training loop evaluates a table often, and should not pay for the command's options.
    if hasattr(player, "shape") and not options:
        return table_of(player, board).evaluate(costliest)
    arguments = Arguments("odds", {**options, "board": board}, {"A": [player]})
    try:
        line, doubt = position_table(board).evaluate(arguments.typed, arguments.own, costliest)
    finally:
        arguments.close()
    if doubt:
        warnings.warn(f"these figures are estimates from the player's answers, since {doubt.decode(errors='replace')}; "
                      "budget= gives more seconds to ask it", RuntimeWarning, stacklevel=3)
    return line
