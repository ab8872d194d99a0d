"""Makes calls that may be wrong in a fork of this process, so that they cannot spoil the bot's cache or training."""

from __future__ import annotations

import contextlib
import json
import os
import select
import signal
import socket
import threading
import warnings
from collections.abc import Callable
from types import FrameType
from typing import NoReturn


def _refuse_to_wait(_: int, frame: FrameType | None) -> None:
    """A fork has only one thread, so a wait for another would never end. A timer runs this to break such a wait."""
    if frame and frame.f_code.co_filename == threading.__file__ and frame.f_code.co_name == "wait":
        if threading.active_count() == 1:
            raise RuntimeError("it waits for a thread, which a forked copy lacks")


class TrialProcess:
    """A fork that passes each request to `answer`. The library numbers its trials, and each gets a fork of its own."""

    def __init__(self, number: int, answer: Callable[[str], str]) -> None:
        self.number = number
        self._link, theirs = socket.socketpair()
        with theirs, warnings.catch_warnings():
            # Python warns against a fork among threads, but our other threads hold no lock that the fork needs.
            warnings.simplefilter("ignore")
            self._process = os.fork()
            if not self._process:
                self._serve(theirs, answer)

    def _serve(self, link: socket.socket, answer: Callable[[str], str]) -> NoReturn:
        try:
            self._link.close()
            os.dup2(os.open(os.devnull, os.O_WRONLY), 2)
            signal.signal(signal.SIGALRM, _refuse_to_wait)
            signal.setitimer(signal.ITIMER_REAL, 0.02, 0.02)
            for line in link.makefile():
                link.sendall(answer(line).encode() + b"\n")
        finally:
            os._exit(0)

    def ask(self, line: str) -> str:
        reply = b""
        with contextlib.suppress(ConnectionError):
            self._link.sendall(line.encode())
            watch = select.poll()
            watch.register(self._link, select.POLLIN)
            while not reply.endswith(b"\n"):
                # The time limit arrives as an exception, which Python cannot raise inside a system call, so wake often.
                if not watch.poll(20):
                    continue
                if not (part := self._link.recv(1 << 16)):
                    break
                reply += part
        return reply.decode() if reply.endswith(b"\n") else json.dumps({"error": "ended its process"})

    def close(self) -> None:
        self._link.close()
        with contextlib.suppress(ProcessLookupError, ChildProcessError):
            os.kill(self._process, signal.SIGKILL)
            os.waitpid(self._process, 0)
