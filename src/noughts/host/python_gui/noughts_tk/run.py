"""One run of a program.

The program owns the main thread and never returns from `mainloop`, so requests are served from a timer inside its event
loop. Each request is cut into steps, and the timer takes one step at a time. A step may therefore block, as when a
click opens a window and waits for it, and the later steps run from that inner event loop.
"""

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

from . import actions
from .board import Board, words_shown
from .clock import Clock, real_sleep
from .dialogs import replace_dialogs
from .display import Display
from .rng import Generators
from .scene import describe_scene
from .snapshots import Snapshots, real_exit
from .stand_ins import add_stand_ins
from .widgets import box_of, exists, roots, widget_at

# A program that opens more dialogs or windows than these in one run is taken to open them without end.
MOST_DIALOGS = 30
MOST_WINDOWS = 20
# A program that calls `update` this often from one line is using it in place of `mainloop`.
UPDATES_OF_A_LOOP = 30
# How long the program's other threads may run between two checks on them, in seconds.
PAUSE = 0.004

Step = Callable[[], object]


class Halt(SystemExit):
    """Unwinds the program, from a dialog at which it must stop or from an endless series of dialogs or windows."""


def describe(error: BaseException) -> str:
    """The error's type and message, with the last line of the program's own files that it passed through."""
    frames = [each for each in traceback.extract_tb(error.__traceback__) if not os.path.isabs(each.filename)
              or each.filename.startswith(os.getcwd())]
    place = f" ({os.path.basename(frames[-1].filename)}:{frames[-1].lineno})" if frames else ""
    return f"{type(error).__name__}: {error}"[:250] + place


class Run:
    def __init__(self, start: dict[str, Any], requests: BinaryIO, replies: TextIO, display: Display,
                 snapshots: Snapshots) -> None:
        self.requests, self.replies, self.display, self.snapshots = requests, replies, display, snapshots
        self.answers: list[str] = start["answers"]
        self.clock = Clock(start["seed"], self.record_frame)
        # What has happened since the last reply.
        self.pending: dict[str, Any] = collections.defaultdict(list)
        self.steps: Iterator[Step] = iter(())
        self.board: Board | None = None
        self.last_frame: object = ()
        # The virtual time at which the present request came.
        self.began = 0.0
        self.dialogs = self.windows = 0
        self.halts = self.has_ended = self.has_a_step_scheduled = False
        # False inside a step or an `update`, whose event loop must not begin another step.
        self.is_waiting = True
        self.picture = ""
        self.updates: collections.Counter[tuple[str, int]] = collections.Counter()
        # How many steps are in progress, one inside another.
        self.depth = 0
        self.processor_time = time.process_time()
        self.generators = Generators(start["seed"], start["steers"], self.note_draw)

    def play(self, program: list[str]) -> NoReturn:
        """Runs the program, and goes on serving requests after it has ended."""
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
            # A program that is written for IDLE may never call `mainloop`, because IDLE runs the event loop for it.
            for root in filter(exists, roots):
                root.mainloop()
        except SystemExit:
            pass
        except Exception as error:
            self.note(error)
            self.pending["died"] = True
        self.has_ended = True
        while True:
            self.step()

    def note(self, error: BaseException | None) -> None:
        if error is not None and not isinstance(error, SystemExit) and len(self.pending["errors"]) < 5:
            self.pending["errors"].append(describe(error))

    def note_draw(self, source: str) -> None:
        cells = None
        # Only the main thread may use Tk.
        if self.board and not self.has_ended and threading.current_thread() is threading.main_thread():
            with contextlib.suppress(tk.TclError, RecursionError):
                cells = self.board.features()
        self.pending["draws"].append({"source": source, "board": cells})

    def note_windows(self) -> None:
        def noting(make: Callable[..., None]) -> Callable[..., None]:
            def made(window: tk.Misc, *given: object, **options: object) -> None:
                self.windows += 1
                if self.windows > MOST_WINDOWS:
                    raise Halt()
                make(window, *given, **options)
                if isinstance(window, tk.Tk):
                    roots.append(window)
                    self.schedule_step()
            return made

        for kind in (tk.Tk, tk.Toplevel):
            setattr(kind, "__init__", noting(getattr(kind, "__init__")))

    def replace_loops(self) -> None:
        """Wraps each way in which a program can wait for its user, so that steps are taken while it waits."""
        def serving(wait: Callable[..., object]) -> Callable[..., object]:
            def waits(*given: object, **options: object) -> object:
                was_waiting, self.is_waiting = self.is_waiting, True
                self.schedule_step()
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
                self.schedule_step()
            caller = sys._getframe(1)
            if self.depth == 0 and caller.f_globals.get("__name__") not in ("turtle", __name__):
                place = caller.f_code.co_filename, caller.f_lineno
                self.updates[place] += 1
                if self.updates[place] > UPDATES_OF_A_LOOP:
                    self.step()

        for name in ("mainloop", "wait_window", "wait_variable", "waitvar"):
            setattr(tk.Misc, name, serving(getattr(tk.Misc, name)))
        setattr(tk, "mainloop", serving(tk.mainloop))
        setattr(tk.Misc, "update", update)

    def schedule_step(self) -> None:
        """Has the event loop take the next step. This uses Tcl's real timer, since `after` is on the virtual clock."""
        def on_timer() -> None:
            self.has_a_step_scheduled = False
            if self.is_waiting:
                self.step()

        if roots and not self.has_a_step_scheduled:
            self.has_a_step_scheduled = True
            self.timer = getattr(roots[-1].tk, "createtimerhandler")(0, on_timer)

    def step(self) -> None:
        """Takes the next step of the present request. If there is none, it replies and reads the next request."""
        self.depth += 1
        was_waiting, self.is_waiting = self.is_waiting, False
        try:
            (next(self.steps, None) or self.take_request)()
        except Exception as error:
            self.note(error)
        finally:
            self.depth -= 1
            self.is_waiting = was_waiting
            self.schedule_step()

    def ask(self, kind: str, text: str, default: str) -> str:
        """Answers a dialog of the program."""
        self.dialogs += 1
        if self.dialogs > MOST_DIALOGS:
            raise Halt()
        self.record_frame()
        if self.halts:
            raise Halt()
        is_answered = kind == "alert" or bool(self.answers)
        self.pending["dialogs"].append(
            {"kind": kind, "text": text[:500], "default_answer": default, "answered": is_answered})
        return self.answers.pop(0) if self.answers and kind != "alert" else default

    def record_frame(self) -> None:
        """Records a frame if the board has changed. A game that is to halt is photographed at its first change."""
        if self.board is None:
            return
        cells = None if self.has_ended else self.board.features()
        if cells != self.last_frame:
            self.last_frame = cells
            self.pending["frames"].append({"board": cells, "words": words_shown()})
            if self.halts and not self.picture:
                self.picture = self.take_picture()

    def take_picture(self) -> str:
        window = self.board.window() if self.board else None
        if window is None:
            return ""
        window.tk.call("raise", window)
        window.tk.call("update")
        window.winfo_pointerx()  # A round trip to the display, which has drawn everything once it answers.
        return self.display.picture(*map(int, box_of(window)))

    def redraw(self) -> None:
        for root in [] if self.has_ended else filter(exists, roots):
            with contextlib.suppress(tk.TclError):
                root.tk.call("update")

    def take_request(self) -> None:
        """Sends the reply to the last request, and waits for the next."""
        endless = "windows" if self.windows > MOST_WINDOWS else "dialogs" if self.dialogs > MOST_DIALOGS else ""
        pending, self.pending = self.pending, collections.defaultdict(list)
        before, self.processor_time = self.processor_time, time.process_time()
        # A fork's processor time starts again from 0, so the difference can be negative after a snapshot.
        reply = {**pending, "words": [] if self.has_ended else words_shown(), "waited": self.clock.now - self.began,
                 "used": max(self.processor_time - before, 0), "endless": endless,
                 "idle": not self.clock.timers and threading.active_count() == 1}
        # The host's JSON reader refuses a lone surrogate, so surrogates are turned into other characters.
        print(json.dumps(reply).replace("\\ud", "\\u0d"), file=self.replies)
        self.began = self.clock.now
        request = json.loads(self.requests.readline() or '{"do": "stop"}')
        if request["do"] == "stop":
            real_exit(0)
        self.steps = self.steps_for(request)

    def steps_for(self, request: dict[str, Any]) -> Iterator[Step]:
        action = request["do"]
        if action == "scene":
            self.pending.update({} if self.has_ended else describe_scene())
        elif action == "screenshot":
            self.pending["picture"] = self.picture or self.take_picture()
        elif action == "snapshot":
            self.pending["ok"] = self.snapshots.take()
        elif action == "restore":
            self.snapshots.restore(request["number"])
        elif action == "watch":
            self.board, self.last_frame = Board(request["spots"]), ()
        elif action == "release":
            self.board = None
        elif action == "use":
            steps = None if self.has_ended else actions.use(request["id"], request["value"])
            self.pending.update({"missing": True} if steps is None else {})
            yield from steps or []
        elif action == "click":
            self.halts = request["halts"]
            self.generators.begin_turn(request["salt"], request["reseeds"], request["steers"])
            yield from self.click(request["cell"])
        elif action == "settle":
            yield from self.run_timers(60000 if self.windows > 3 else request["limit"], lambda: False, 0)
        elif action == "await":
            real_wait = request["longest_wait" if self.clock.has_threads_awake() else "real_wait"]
            yield from self.run_timers(request["limit"], lambda: bool(self.pending["frames"]), real_wait / 1000)
        if action != "snapshot":
            yield self.redraw
            yield self.record_frame

    def click(self, cell: int) -> actions.Steps:
        area = self.board.spots[cell].area() if self.board and not self.has_ended else None
        window = self.board.window() if self.board and area else None
        widget = widget_at(window, *area.middle()) if window and area else None
        return actions.click(widget, *area.middle()) if widget and area else []

    def run_timers(self, limit: float, is_enough: Callable[[], bool], real_wait: float) -> Iterator[Step]:
        """Fires timers for `limit` virtual milliseconds, or until `is_enough`.

        With no timer left, it waits for the program's other threads: for as long as one is working, and for `real_wait`
        seconds in all while they are blocked.
        """
        end = self.clock.now + limit
        last_frame_time, ticks = self.clock.now, 0
        while not self.has_ended and not is_enough():
            has_threads = self.clock.has_threads_awake()
            is_busy = has_threads and has_a_busy_thread()
            real_wait -= PAUSE if has_threads and not is_busy else 0
            # While a thread works, the clock advances only in small steps, so that a timeout cannot overtake it.
            timer = self.clock.take_next(self.clock.now + 50 if is_busy else end)
            end += 50 * is_busy
            if timer is None and not is_busy and (real_wait < 0 or not self.clock.has_threads_awake()):
                return
            yield timer or self.redraw
            ticks += 1
            if ticks < 20 or timer is None or self.clock.now - last_frame_time >= 100:
                last_frame_time = self.clock.now
                yield self.redraw
                yield self.record_frame


def has_a_busy_thread() -> bool:
    """Pauses, and returns whether another thread used a processor meanwhile, or is waiting for one."""
    def is_runnable(thread: threading.Thread) -> bool:
        with contextlib.suppress(OSError):
            return Path(f"/proc/self/task/{thread.native_id}/stat").read_bytes().rpartition(b") ")[2][:1] == b"R"
        return False

    before = time.process_time()
    real_sleep(PAUSE)
    others = set(threading.enumerate()) - {threading.main_thread()}
    return time.process_time() - before > PAUSE / 4 or any(map(is_runnable, others))
