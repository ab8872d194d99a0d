"""Keeps a callable off the keyboard and the screen, and ends it when its time is up."""

from __future__ import annotations

import contextlib
import io
import sys
import threading
from collections.abc import Iterator
from types import FrameType
from typing import Any


class _Diverted:
    """Stands in for stdin or stdout: the thread that made it gets a private buffer, and others the real stream."""

    def __init__(self, real: Any) -> None:
        self.real, self.own = real, io.StringIO()
        self.thread: int | None = threading.get_ident()

    def __getattr__(self, name: str) -> Any:
        return getattr(self.own if threading.get_ident() == self.thread else self.real, name)


@contextlib.contextmanager
def diverted_streams() -> Iterator[io.StringIO]:
    """Gives this thread no input, and collects its output."""
    streams: list[Any] = [_Diverted(sys.stdin), _Diverted(sys.stdout)]
    sys.stdin, sys.stdout = streams
    try:
        yield streams[1].own
    finally:
        streams[0].thread = streams[1].thread = None
        # Other threads may have wrapped the streams too, so unwrap only the outer layers that are finished with.
        for name in ("stdin", "stdout"):
            while isinstance(stream := getattr(sys, name), _Diverted) and stream.thread is None:
                setattr(sys, name, stream.real)


class OutOfTime(BaseException):
    """Raised in a callable whose time is up.

    A bare `except` in the callable may catch it, so creating one sets a trace that raises it again on the next line.
    """

    def __init__(self) -> None:
        frames: list[FrameType] = []
        frame: FrameType | None = sys._getframe(1)
        while frame and frame.f_globals.get("__package__") != __package__:
            frames.append(frame)
            frame = frame.f_back
        for each in frames:
            each.f_trace = _raise_again
        if frames:
            sys.settrace(lambda *_: None)


def _raise_again(frame: FrameType, event: str, argument: object) -> Any:
    if event == "line":
        raise OutOfTime
    return _raise_again
