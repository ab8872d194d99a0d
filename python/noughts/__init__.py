"""Tic-tac-toe for bots: proofs, exact evaluation of policies, and fast environments.

>>> import noughts
>>> noughts.odds("clever", "random").x_wins
Fraction(23, 24)

The environments are in `noughts.envs`, which needs Gymnasium.
"""

from . import _core, reports
from ._core import BotError
from ._evaluation import evaluate
from ._options import Player
from ._tables import Positions, positions
from ._testing import assert_keeps_rules, assert_unbeatable
from ._verbs import check, check_all, explain, explain_all, grade, match, odds, solve, tournament

__version__ = _core.version

__all__ = ["BotError", "Player", "Positions", "assert_keeps_rules", "assert_unbeatable", "check", "check_all",
           "evaluate", "explain", "explain_all", "grade", "match", "odds", "positions", "reports", "solve",
           "tournament"]
