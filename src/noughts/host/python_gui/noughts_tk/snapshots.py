"""Forks of a run that wait for a game to be taken back to them, so that no reply is computed twice."""

import os
import random
import threading
from pathlib import Path

from .relay import Relay
from .widgets import exists, roots

# A process that exits with this, plus a number, asks for the snapshot of that number.
BACK_TO = 100

leave = os._exit


def stamps(folder: Path) -> list[tuple[Path, int]]:
    return [(path, path.lstat().st_mtime_ns) for path in folder.rglob("*")]


class Snapshots:
    def __init__(self, relay: Relay, home: Path) -> None:
        self.relay, self.home = relay, home
        self.files: list[object] = []

    def keep(self) -> bool:
        """Returns in a new process, and again each time that the run goes back to here. False if it cannot."""
        root = next(filter(exists, roots), None)
        if root is None or threading.active_count() > 1:
            return False
        root.winfo_pointerx()
        mark = self.relay.mark()
        if mark is None:
            return False
        number, chance = len(self.files), random.getstate()
        self.files.append(stamps(self.home))
        while child := os.fork():
            code = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
            if code < 0:
                os.kill(os.getpid(), -code)
            if code != BACK_TO + number:
                leave(code)
            self.relay.rewind(mark)
        random.setstate(chance)  # a fork reseeds it
        return True

    def go_back(self, number: int) -> None:
        """Returns only if it cannot, as when the program has since written a file."""
        if number < len(self.files) and self.files[number] == stamps(self.home):
            leave(BACK_TO + number)
