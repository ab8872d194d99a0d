"""Watches the use of chance by callables, which were loaded in this process before any watcher."""

from __future__ import annotations

import contextlib
import gc
import random
import sys
import threading
from collections.abc import Callable, Iterator
from typing import Any

from ._rng_watch import RngWatch

#: Each one's state is read before and after every move, so a program with thousands has only the newest watched.
MOST_GENERATORS = 20

# A watcher replaces functions of the whole process, so there can be only one at a time.
_in_use = threading.Lock()


def _state_readers() -> list[Callable[[], object]]:
    """For each generator that exists. A callable may hold one, or its methods, where no watcher can replace them."""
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
    """For all the callables of one command. It starts at their first watched move."""

    def __init__(self) -> None:
        self._watch: RngWatch | None = None
        self._readers: list[Callable[[], object]] | None = None
        self._scopes: set[int] = set()

    @contextlib.contextmanager
    def move(self, scope: dict[str, Any], is_steered: bool) -> Iterator[list[str]]:
        """Gives a list, which afterwards names the sources that were drawn on. `scope` is the callable's globals."""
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
                # That this process has imported a compiled library says nothing of the callable.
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
