"""Wraps a callable so that it takes all its arguments by position, and has a signature that lists them."""

from __future__ import annotations

import functools
import inspect
from collections.abc import Callable
from typing import Any

from ._sources import innermost


def by_position(bot: Callable[..., Any]) -> Callable[..., Any]:
    inner = innermost(bot)
    # A network's `__call__` or a decorator takes `*args`, so the real parameters are those of the function inside.
    signature = inspect.signature(bot)
    if all(each.kind in (each.VAR_POSITIONAL, each.VAR_KEYWORD) for each in signature.parameters.values()):
        signature = inspect.signature(inner)
    bound = bot.keywords if isinstance(bot, functools.partial) else {}
    parameters = [each for each in signature.parameters.values() if each.name not in bound]
    unnamed = sum(each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD) for each in parameters)
    names = [each.name for each in parameters if each.kind == each.KEYWORD_ONLY]

    def call(*arguments: Any) -> Any:
        return bot(*arguments[:unnamed], **dict(zip(names, arguments[unnamed:]))) if names else bot(*arguments)

    setattr(call, "__signature__", signature.replace(parameters=parameters))
    return call
