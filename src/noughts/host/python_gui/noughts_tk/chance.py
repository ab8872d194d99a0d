"""Seeds the program's generators, and watches what it draws on."""

import importlib
import os
import random
import sys
from collections.abc import Callable

# The host puts python/noughts/_rng_watch.py here under this name.
watcher = importlib.import_module(".watcher", __package__)
setattr(watcher, "LIBRARY_FILES", (*watcher.LIBRARY_FILES, os.path.dirname(__file__)))

# The watcher would take a call of its own `seed` for the program's choice of a fixed seed.
seed_unseen = random.seed


class Chance:
    def __init__(self, seed: int, steers: bool, on_draw: Callable[[str], object]) -> None:
        """Requires the virtual clock, so that the program's reading of that is seen."""
        self.watch = watcher.RngWatch(on_draw)
        self.watch.start()
        self.begin_turn(seed, True, steers)

    def begin_turn(self, salt: int, reseeds: bool, steers: bool) -> None:
        self.watch.coin.seed(salt + 1)
        self.watch.next_move(steers)
        if reseeds and id(getattr(random, "_inst")) not in self.watch.seeded:
            seed_unseen(salt)
        numpy_random = sys.modules.get("numpy.random")
        if reseeds and numpy_random and id(numpy_random) not in self.watch.seeded:
            numpy_random.mtrand.seed(salt)
