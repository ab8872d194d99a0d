"""Gathers the source text of a callable, from which the library guesses its calling convention."""

from __future__ import annotations

import functools
import inspect
import linecache
import os
import textwrap
from collections.abc import Iterator
from types import CodeType
from typing import Any

from ._calling import is_own

_CS50 = ("initial_state", "player", "actions", "result", "winner", "terminal", "utility")


def closure_of(function: Any) -> dict[str, Any]:
    """The cells of the function's closure that have a value, by name."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or ()) if hasattr(function, "__code__") else ()
    return {name: cell for name, cell in cells if not repr(cell).endswith("empty>")}


def innermost(bot: Any) -> Any:
    """The function that the user wrote, inside any decorator, `functools.partial` or callable object."""
    while isinstance(bot := inspect.unwrap(bot), functools.partial):
        bot = bot.func
    is_an_object = not inspect.isroutine(bot) and not inspect.isclass(bot)
    if is_an_object:
        return getattr(bot, "forward", bot.__call__)
    # A decorator without `functools.wraps` shows itself by taking only `*args` and holding one other function.
    inner = [cell.cell_contents for cell in closure_of(bot).values() if inspect.isfunction(cell.cell_contents)]
    is_wrapper = len(inner) == 1 and inner[0] is not bot and bot.__code__.co_argcount == 0
    return innermost(inner[0]) if is_wrapper and bot.__code__.co_flags & inspect.CO_VARARGS else bot


def _codes_in(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _codes_in(constant)


def _names_in(function: Any) -> list[str]:
    codes = _codes_in(function.__code__) if hasattr(function, "__code__") else ()
    return [name for code in codes for name in (*code.co_names, *code.co_freevars)]


def _values_for(function: Any, owner: Any) -> dict[str, Any]:
    """The present values of the globals, class attributes and closure variables that the function names."""
    known = {**{name: value for kind in reversed(type(owner).__mro__) for name, value in vars(kind).items()},
             **function.__globals__, **{name: cell.cell_contents for name, cell in closure_of(function).items()}}
    return {name: known[name] for name in _names_in(function) if name in known}


def _text_of(function: Any, name: str) -> str:
    if function.__name__ != "<lambda>" and linecache.getlines(function.__code__.co_filename):
        try:
            return textwrap.dedent(inspect.getsource(function))
        except (OSError, SyntaxError):
            pass
    # Without source, as for a lambda or in the REPL, write a mock definition of the names and constants in its code.
    codes = list(_codes_in(function.__code__))
    words = [repr(each) for code in codes for each in code.co_consts if not isinstance(each, CodeType)]
    parameters = ", ".join(codes[0].co_varnames[:codes[0].co_argcount])
    return f"def {name}({parameters}):\n" + "".join(f"    {word}\n" for word in _names_in(function) + words)


def _is_a_bots_file(function: Any) -> bool:
    """Whether all of its file is evidence. In a script, a notebook or a test, the rest is about other things."""
    file = os.path.basename(function.__code__.co_filename)
    return (file.endswith(".py") and "<" not in function.__qualname__ and function.__module__ != "__main__"
            and not file.startswith(("test_", "conftest")) and not file.endswith("_test.py"))


def sources_of(function: Any, name: str, bound: dict[str, Any]) -> list[str]:
    """The texts for the reply to "describe". `bound` holds the keywords of a `functools.partial`.

    A module that is all about the bot is given whole. From other files come only the functions that the bot uses or
    that call it, after assignments that show the present values of their constants.
    """
    if not hasattr(function, "__code__"):
        return []
    owner = getattr(function, "__self__", None)
    files: dict[str, str] = {}
    parts, values = [], dict(bound)
    functions = [function]
    for each in functions:
        file = each.__code__.co_filename
        if len(functions) > 200 or not (each is function or is_own(file) or file.startswith("<")):
            continue
        named = _values_for(each, owner)
        if _is_a_bots_file(each) and (text := "".join(linecache.getlines(file))):
            files[file] = text
        else:
            parts.append(_text_of(each, name if each is function else each.__name__.strip("<>")))
            values = {**named, **values}
        inner = (inspect.unwrap(value) for value in named.values() if callable(value)
                 or isinstance(value, staticmethod))
        functions += dict.fromkeys(value for value in inner if inspect.isfunction(value) and value not in functions)
    if function.__code__.co_filename not in files:
        is_cs50 = all(each in function.__globals__ for each in _CS50)
        parts += [_text_of(other, key) for key, other in list(function.__globals__.items())
                  if inspect.isfunction(other) and other not in functions and not key.startswith("test")
                  and (is_cs50 and key in _CS50 or name in _names_in(other) and "noughts" not in _names_in(other))]
    settings = [f"{key} = {value!r}"[:200] for key, value in values.items()
                if isinstance(value, (str, int, type(None)))]
    return [text[:60_000] for text in ["\n".join(settings + parts), *files.values()] if text][:8]
