"""One run of a program. Requests are served a step at a time from its own event loop, whenever it waits there."""

import collections
import contextlib
import json
import os
import runpy
import sys
import threading
import time
import tkinter as tk
import traceback
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any, BinaryIO, NoReturn, TextIO

from . import hand
from .chance import Chance
from .clock import Clock, real_sleep
from .dialogs import replace_dialogs
from .display import Display
from .sight import Board, words_shown
from .snapshots import Snapshots, leave
from .stand_ins import add_stand_ins
from .survey import survey
from .widgets import box_of, exists, roots, widget_at

MOST_DIALOGS = 30
MOST_WINDOWS = 20
# A program that calls `update` so often from one line has a loop of its own.
OWN_LOOP = 30
# In seconds: how long its other threads are left alone before each look at them.
PAUSE = 0.004

Step = Callable[[], object]


class Halt(SystemExit):
    """Gets out of a program that would go on without end."""


def describe(error: BaseException) -> str:
    frames = [each for each in traceback.extract_tb(error.__traceback__) if not os.path.isabs(each.filename)
              or each.filename.startswith(os.getcwd())]
    place = f" ({os.path.basename(frames[-1].filename)}:{frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}"[:250] + place


class Run:
    def __init__(self, start: dict[str, Any], requests: BinaryIO, replies: TextIO, display: Display,
                 snapshots: Snapshots) -> None:
        self.requests, self.replies, self.display, self.snapshots = requests, replies, display, snapshots
        self.answers: list[str] = start["answers"]
        self.clock = Clock(start["seed"], self.glance)
        self.news: dict[str, Any] = collections.defaultdict(list)
        self.steps: Iterator[Step] = iter(())
        self.board: Board | None = None
        self.last_looks: object = ()
        self.began = 0.0
        self.dialogs = self.windows = 0
        self.halts = self.has_ended = self.is_armed = False
        # Whether an event loop that runs now is one in which the program waits for its user.
        self.is_waiting = True
        self.picture = ""
        self.updates: collections.Counter[tuple[str, int]] = collections.Counter()
        self.depth = 0
        self.processor_time = time.process_time()
        self.chance = Chance(start["seed"], start["steers"], self.note_draw)

    def play(self, program: list[str]) -> NoReturn:
        add_stand_ins()
        replace_dialogs(self.ask)
        self.replace_loops()
        self.note_windows()
        setattr(tk.Tk, "report_callback_exception", lambda _, kind, error, trace: self.note(error))
        threading.excepthook = lambda given: self.note(given.exc_value)
        setattr(os, "_exit", sys.exit)
        setattr(os, "execv", lambda *_: sys.exit())
        sys.argv = program[-1:]
        sys.path.insert(0, os.path.abspath(os.path.dirname(program[-1])))
        try:
            (runpy.run_module if program[0] == "-m" else runpy.run_path)(program[-1], run_name="__main__")
            # As under IDLE, which has a loop for it.
            for root in filter(exists, roots):
                root.mainloop()
        except SystemExit:
            pass
        except Exception as error:
            self.note(error)
            self.news["died"] = True
        self.has_ended = True
        while True:
            self.step()

    def note(self, error: BaseException | None) -> None:
        if error is not None and not isinstance(error, SystemExit) and len(self.news["errors"]) < 5:
            self.news["errors"].append(describe(error))

    def note_draw(self, source: str) -> None:
        looks = None
        # Only the main thread may use Tk.
        if self.board and not self.has_ended and threading.current_thread() is threading.main_thread():
            with contextlib.suppress(tk.TclError, RecursionError):
                looks = self.board.looks()
        self.news["draws"].append({"source": source, "looks": looks})

    def note_windows(self) -> None:
        def noting(make: Callable[..., None]) -> Callable[..., None]:
            def made(window: tk.Misc, *given: object, **options: object) -> None:
                self.windows += 1
                if self.windows > MOST_WINDOWS:
                    raise Halt()
                make(window, *given, **options)
                if isinstance(window, tk.Tk):
                    roots.append(window)
                    self.arm()
            return made

        for kind in (tk.Tk, tk.Toplevel):
            setattr(kind, "__init__", noting(getattr(kind, "__init__")))

    def replace_loops(self) -> None:
        def serving(wait: Callable[..., object]) -> Callable[..., object]:
            def waits(*given: object, **options: object) -> object:
                was_waiting, self.is_waiting = self.is_waiting, True
                self.arm()
                try:
                    return wait(*given, **options)
                finally:
                    self.is_waiting = was_waiting
            return waits

        def update(widget: tk.Misc) -> None:
            was_waiting, self.is_waiting = self.is_waiting, False
            try:
                widget.tk.call("update")
            finally:
                self.is_waiting = was_waiting
                self.arm()
            caller = sys._getframe(1)
            if self.depth == 0 and caller.f_globals.get("__name__") not in ("turtle", __name__):
                place = caller.f_code.co_filename, caller.f_lineno
                self.updates[place] += 1
                if self.updates[place] > OWN_LOOP:
                    self.step()

        for name in ("mainloop", "wait_window", "wait_variable", "waitvar"):
            setattr(tk.Misc, name, serving(getattr(tk.Misc, name)))
        setattr(tk, "mainloop", serving(tk.mainloop))
        setattr(tk.Misc, "update", update)

    def arm(self) -> None:
        def pump() -> None:
            self.is_armed = False
            if self.is_waiting:
                self.step()

        if roots and not self.is_armed:
            self.is_armed = True
            self.timer = getattr(roots[-1].tk, "createtimerhandler")(0, pump)

    def step(self) -> None:
        self.depth += 1
        was_waiting, self.is_waiting = self.is_waiting, False
        try:
            (next(self.steps, None) or self.take_request)()
        except Exception as error:
            self.note(error)
        finally:
            self.depth -= 1
            self.is_waiting = was_waiting
            self.arm()

    def ask(self, kind: str, text: str, usual: str) -> str:
        self.dialogs += 1
        if self.dialogs > MOST_DIALOGS:
            raise Halt()
        self.glance()
        if self.halts:
            raise Halt()
        is_answered = kind == "alert" or bool(self.answers)
        self.news["dialogs"].append({"kind": kind, "text": text[:500], "usual": usual, "answered": is_answered})
        return self.answers.pop(0) if self.answers and kind != "alert" else usual

    def glance(self) -> None:
        if self.board is None:
            return
        looks = None if self.has_ended else self.board.looks()
        if looks != self.last_looks:
            self.last_looks = looks
            self.news["frames"].append({"looks": looks, "words": words_shown()})
            if self.halts and not self.picture:
                self.picture = self.take_picture()

    def take_picture(self) -> str:
        window = self.board.window() if self.board else None
        if window is None:
            return ""
        window.tk.call("raise", window)
        window.tk.call("update")
        window.winfo_pointerx()  # its answer comes once the display has drawn
        return self.display.picture(*map(int, box_of(window)))

    def redraw(self) -> None:
        for root in [] if self.has_ended else filter(exists, roots):
            with contextlib.suppress(tk.TclError):
                root.tk.call("update")

    def take_request(self) -> None:
        endless = "windows" if self.windows > MOST_WINDOWS else "dialogs" if self.dialogs > MOST_DIALOGS else ""
        news, self.news = self.news, collections.defaultdict(list)
        before, self.processor_time = self.processor_time, time.process_time()
        # A snapshot's time starts again from 0.
        reply = {**news, "words": [] if self.has_ended else words_shown(), "waited": self.clock.now - self.began,
                 "used": max(self.processor_time - before, 0), "endless": endless,
                 "idle": not self.clock.timers and threading.active_count() == 1}
        print(json.dumps(reply).replace("\\ud", "\\u0d"), file=self.replies)
        self.began = self.clock.now
        request = json.loads(self.requests.readline() or '{"do": "stop"}')
        if request["do"] == "stop":
            leave(0)
        self.steps = self.steps_for(request)

    def steps_for(self, request: dict[str, Any]) -> Iterator[Step]:
        deed = request["do"]
        if deed == "survey":
            self.news.update({} if self.has_ended else survey())
        elif deed == "screenshot":
            self.news["picture"] = self.picture or self.take_picture()
        elif deed == "keep":
            self.news["kept"] = self.snapshots.keep()
        elif deed == "back":
            self.snapshots.go_back(request["number"])
        elif deed == "watch":
            self.board, self.last_looks = Board(request["spots"]), ()
        elif deed == "use":
            steps = None if self.has_ended else hand.use(request["id"], request["value"])
            self.news.update({"missing": True} if steps is None else {})
            yield from steps or []
        elif deed == "click":
            self.halts = request["halts"]
            self.chance.begin_turn(request["salt"], request["reseeds"], request["steers"])
            yield from self.click(request["cell"])
        elif deed == "calm":
            yield from self.run_timers(60000 if self.windows > 3 else request["limit"], lambda: False, 0)
        elif deed == "await":
            patience = request["longest" if self.clock.has_threads_awake() else "patience"]
            yield from self.run_timers(request["limit"], lambda: bool(self.news["frames"]), patience / 1000)
        if deed != "keep":
            yield self.redraw
            yield self.glance

    def click(self, cell: int) -> hand.Steps:
        area = self.board.spots[cell].area() if self.board and not self.has_ended else None
        window = self.board.window() if self.board and area else None
        widget = widget_at(window, *area.middle()) if window and area else None
        return hand.click(widget, *area.middle()) if widget and area else []

    def run_timers(self, limit: float, is_enough: Callable[[], bool], patience: float) -> Iterator[Step]:
        """`patience` is in seconds, and runs down only while the program's other threads are blocked."""
        end = self.clock.now + limit
        last_glance, ticks = self.clock.now, 0
        while not self.has_ended and not is_enough():
            has_threads = self.clock.has_threads_awake()
            is_busy = has_threads and threads_work()
            patience -= PAUSE if has_threads and not is_busy else 0
            # While a thread works, the clock keeps pace with it.
            timer = self.clock.take_next(self.clock.now + 50 if is_busy else end)
            end += 50 * is_busy
            if timer is None and not is_busy and (patience < 0 or not self.clock.has_threads_awake()):
                return
            yield timer or self.redraw
            ticks += 1
            if ticks < 20 or timer is None or self.clock.now - last_glance >= 100:
                last_glance = self.clock.now
                yield self.redraw
                yield self.glance


def threads_work() -> bool:
    """Whether another thread uses a processor, or on a busy machine waits for one."""
    def is_runnable(thread: threading.Thread) -> bool:
        with contextlib.suppress(OSError):
            return Path(f"/proc/self/task/{thread.native_id}/stat").read_bytes().rpartition(b") ")[2][:1] == b"R"
        return False

    before = time.process_time()
    real_sleep(PAUSE)
    others = set(threading.enumerate()) - {threading.main_thread()}
    return time.process_time() - before > PAUSE / 4 or any(map(is_runnable, others))
