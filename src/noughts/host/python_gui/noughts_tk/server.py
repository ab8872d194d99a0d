"""Its arguments are XVFB PROJECT SCRATCH FOLDER (FILE | -m MODULE)

Requests come on descriptor 3 and replies go to 4, a line each. Each run is a fork of this process, in a clean copy of
the project, from a request to `start` until one to `stop`.
"""

import contextlib
import importlib
import json
import os
import re
import shutil
import sys
from pathlib import Path

from .display import Display
from .run import Run
from .snapshots import Snapshots, stamps

# Slow to import, and the same in every run.
COMMON_MODULES = ("numpy", "PIL.Image", "PIL.ImageTk", "tkinter.ttk")


def import_common_modules(project: Path) -> None:
    words = set(re.findall(rb"\w+", b" ".join(path.read_bytes() for path in project.rglob("[!.]*.py"))))
    for name in COMMON_MODULES:
        if words.issuperset(name.encode().split(b".")):
            with contextlib.suppress(ImportError):
                importlib.import_module(name)
    # The watcher of chance imports the first in each run. The second would be loaded late, and so escape the seed.
    for name in ["ctypes"] + ["numpy.random"] * ("numpy" in sys.modules):
        with contextlib.suppress(ImportError):
            importlib.import_module(name)


def main() -> None:
    xvfb, project, scratch, folder, *program = sys.argv[1:]
    home = Path(scratch, "copy")
    os.makedirs(scratch, exist_ok=True)
    display = Display(xvfb, Path(scratch))
    import_common_modules(Path(project))
    requests, replies = os.fdopen(3, "rb", buffering=0), os.fdopen(4, "w", buffering=1)
    clean = None
    for line in requests:
        request = json.loads(line)
        if request["do"] != "start":
            print("{}", file=replies)
            continue
        if not home.exists() or stamps(home) != clean:
            shutil.rmtree(home, ignore_errors=True)
            shutil.copytree(project, home, symlinks=True, ignore=shutil.ignore_patterns(".agent"))
            clean = stamps(home)
        child = os.fork()
        if child == 0:
            os.chdir(home / folder)
            importlib.invalidate_caches()  # the copy was not there at first
            Run(request, os.fdopen(os.dup(3), "rb"), replies, display, Snapshots(display.relay, home)).play(program)
        status = os.waitstatus_to_exitcode(os.waitpid(child, 0)[1])
        ending = f"was killed by signal {-status}" if status < 0 else f"exited with code {status}"
        print(json.dumps({"ended": ending}), file=replies)
