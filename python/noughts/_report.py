"""What every report has in common."""

from __future__ import annotations

import functools
import html
import typing
from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from ._drawing import Figure, as_html, as_text


@functools.cache
def _types_in(kind: type) -> dict[str, Any]:
    return typing.get_type_hints(kind)


class Report:
    """A result whose attributes, and items, are the keys of the command's JSON. A key that the JSON leaves out is None.

    A subclass declares each key with its type, and values are converted on access: `Odds({"draws": "1/24"}).draws` is
    a Fraction. `width` is that of the board, and `words` is the library's own text for the report, if it has one.
    """

    def __init__(self, data: dict[str, Any], width: int = 3, words: str = "") -> None:
        self._data, self._width, self._words = data, width, words

    def to_dict(self) -> dict[str, Any]:
        """The JSON itself, in which exact chances are strings."""
        return self._data

    def _converted(self, value: Any, kind: Any) -> Any:
        if value is None or kind is None:
            return value
        origin, parts = typing.get_origin(kind), typing.get_args(kind)
        if origin is list:
            return [self._converted(item, parts[0]) for item in value]
        if origin is dict:
            return {key: self._converted(item, parts[1]) for key, item in value.items()}
        if parts:
            return self._converted(value, parts[0])
        if kind is Fraction:
            return Fraction(value)
        return kind(value, self._width) if issubclass(kind, Report) else value

    def __getitem__(self, key: str) -> Any:
        kind: type = type(self)
        types = _types_in(kind)
        return self._converted(self._data.get(key) if key in types else self._data[key], types.get(key))

    if not TYPE_CHECKING:
        def __getattr__(self, name):
            if name.startswith("_") or (name not in self._data and name not in _types_in(type(self))):
                raise AttributeError(f"{type(self).__name__} has no {name!r}")
            return vars(self).setdefault(name, self[name])

    def __iter__(self) -> Iterator[str]:
        return iter(self._data)

    def __contains__(self, key: str) -> bool:
        return key in self._data

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *self._data]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Report) and type(other) is type(self) and other._data == self._data

    def _shown(self, key: str) -> str:
        value = self._data[key]
        return f"[{len(value):,} items]" if isinstance(value, list) and len(value) > 20 else repr(self[key])

    def __repr__(self) -> str:
        return f"{type(self).__name__}({', '.join(f'{key}={self._shown(key)}' for key in self._data)})"

    def _text(self) -> str:
        return self._words.rstrip() or "\n".join(f"{key}: {self._shown(key)}" for key in self._data)

    def _figures(self) -> list[Figure]:
        return []

    def __str__(self) -> str:
        return f"{self._text()}\n\n{as_text(self._figures(), self._width)}".rstrip()

    def _repr_html_(self) -> str:
        return (f'<div><pre style="white-space:pre-wrap">{html.escape(self._text())}</pre>'
                f"{as_html(self._figures(), self._width)}</div>")
