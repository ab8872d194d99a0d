"""Watches a callable's use of randomness.

A callable was loaded before any watcher, and may hold a generator's method that can no longer be replaced. So besides
running a RngWatch, this compares the states of the process's generators before and after each move.
"""

from __future__ import annotations

import contextlib
import gc
import random
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from ._rng_watch import RngWatch

#: Reading a generator's state at every move is slow, so only this many of the newest generators are read.
MOST_GENERATORS = 20

# A watcher replaces functions of the whole process, so there can be only one at a time.
_in_use = threading.Lock()


def _state_readers() -> list[Callable[[], object]]:
    """A function for each generator of Python, NumPy or PyTorch in this process, which returns its state."""
    numpy_generator = getattr(sys.modules.get("numpy.random"), "BitGenerator", ())
    readers: list[Callable[[], object]] = []
    for each in gc.get_objects():
        if type(each) is random.Random:
            readers.append(each.getstate)
        elif issubclass(type(each), numpy_generator):
            readers.append(_numpy_state_reader(each))
    readers = readers[-MOST_GENERATORS:]
    torch_state: Any = getattr(sys.modules.get("torch"), "get_rng_state", None)
    if torch_state:
        readers.append(lambda: torch_state().numpy().tobytes())
    return readers


def _numpy_state_reader(generator: Any) -> Callable[[], object]:
    def read() -> object:
        state = generator.state
        return [part.tobytes() if hasattr(part, "tobytes") else part
                for part in (*state["state"].values(), state.get("has_uint32"), state.get("buffer_pos"))]
    return read


class HostedWatch:
    """Watches all the callables of one verb. It starts at the first move that the library asks to have watched."""

    def __init__(self) -> None:
        self._watch: RngWatch | None = None
        self._readers: list[Callable[[], object]] | None = None
        self._scopes: set[int] = set()

    @contextlib.contextmanager
    def move(self, scope: dict[str, Any], is_steered: bool) -> Iterator[list[str]]:
        """Wraps one move of the callable whose globals are `scope`. The list then names the sources that it drew on."""
        if self._readers is None:
            self._readers = _state_readers()
        if not self._watch and _in_use.acquire(blocking=False):
            self._watch = RngWatch(lambda _: None)
            self._watch.start()
        watch = self._watch
        if watch and id(scope) not in self._scopes:
            self._scopes.add(id(scope))
            watch.watch_names_in(scope)
        states = [read() for read in self._readers]
        drawn: list[str] = []
        if watch:
            watch.next_move(is_steered)
        try:
            yield drawn
        finally:
            if watch:
                # "unwatched" is dropped: this process may have imported PyTorch for reasons other than the callable.
                drawn.extend(watch.drawn - {"unwatched"})
                watch.next_move(False)
        if states != [read() for read in self._readers]:
            drawn.append("random")

    def stop(self) -> None:
        watch, self._watch = self._watch, None
        self._scopes.clear()
        if watch:
            watch.stop()
            _in_use.release()
