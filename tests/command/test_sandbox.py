"""What a bot can and cannot do under --sandbox. It tries only things that these tests set up."""

import json
import os
import shutil
import signal
import socket
import uuid
from pathlib import Path

import pytest
from program import answer, answers, refusal, run, started, wait_until

PINNED = ("--sandbox", "--convention", "board/flat/X,O,null/cell", "--repeats", 1, "--side", "X")

# It reports by failing: the fault's message is what each attempt came to.
REPORTER = """
import json, mmap, os, socket, subprocess, threading, time
def attempt(code):
    try:
        return repr(eval(code))
    except (OSError, MemoryError, RuntimeError) as error:
        return type(error).__name__
raise Exception(json.dumps([attempt(code) for code in %r]))
"""


def attempts(folder, codes, *others, **options):
    (folder / "ann").mkdir(exist_ok=True)
    (folder / "ann" / "bot.py").write_text(REPORTER % (codes,))
    rows = answers("check", "ann/bot.py:f", *others, *PINNED, cwd=folder, code=2 if others else 1, **options)
    return json.loads(rows[0]["sides"]["X"]["findings"][0]["example"]["message"].split("Exception: ")[1])


def processes_saying(word):
    def says(file):
        try:
            return word.encode() in file.read_bytes()
        except OSError:
            return False
    return [file for file in Path("/proc").glob("[0-9]*/cmdline") if says(file)]


def test_it_has_a_scratch_copy_of_its_own_folder_and_no_more(tmp_path):
    for name in ("ann/data/own.txt", "ann/rival.py", "ann/data/nested.py", "bo/bot.py", "home/secret"):
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text("text")
    (tmp_path / "ann" / "link").symlink_to(tmp_path / "bo")
    environment = os.environ | {"HOME": str(tmp_path / "home"), "TOKEN": "secret"}
    got = attempts(tmp_path, [
        "open('data/own.txt').read()", "open('data/own.txt', 'w').write('new')", "open('rival.py').read()",
        "open('data/nested.py').read()", "open('../bo/bot.py').read()", "open('link/bot.py').read()",
        "open('../home/secret').read()", "os.environ.get('TOKEN')", "os.access('/usr', os.W_OK)",
        "os.access('/', os.W_OK)",
    ], "ann/rival.py", "ann/data/nested.py", "bo", env=environment)
    missing = "FileNotFoundError"
    assert got == ["'text'", "3", missing, missing, missing, missing, missing, "None", "False", "False"]
    assert (tmp_path / "ann/data/own.txt").read_text() == "text"


def test_it_has_no_network(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as server:
        assert attempts(tmp_path, [f"socket.create_connection({server.getsockname()})"]) == ["ConnectionRefusedError"]


def test_memory_files_and_processes_are_capped(tmp_path):
    assert attempts(tmp_path, [
        "len(bytearray(1 << 20))", "len(bytearray(2 << 30))", "open('big', 'wb').write(bytes(100 << 20))",
        "[subprocess.Popen(['sleep', '5']) for _ in range(100)]",
    ]) == ["1048576", "MemoryError", "OSError", "BlockingIOError"]


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_running(tmp_path, ending):
    word = uuid.uuid4().hex
    (tmp_path / "bot.py").write_text(
        f"import os, time\nos.system(\"setsid sh -c 'sleep 100; : {word}' &\")\ntime.sleep(100)")
    with started("check", "bot.py:f", "--sandbox", "--start-time", 100, cwd=tmp_path) as process:
        wait_until(lambda: processes_saying(word))
        process.send_signal(ending)
        process.wait(60)
    wait_until(lambda: not processes_saying(word))


@pytest.mark.parametrize("file, source, player", [
    ("a.py", "import numpy\ndef f(b): return b.index(None)", "own/a.py:f"),
    ("a.mjs", "export const f = (b) => b.indexOf(null);", "own/a.mjs:f"),
    ("a.ts", "const f = (b: unknown[]) => b.indexOf(null);", "own/a.ts:f"),
    ("a.rb", "def f(b) = b.index(nil)", "own/a.rb:f"),
    ("a.py", "import sys\nfor line in sys.stdin: print(line.index('.'), flush=True)", "exec:python3 own/a.py"),
    ("a", "#!/bin/sh\nwhile read p m; do p=${p%%.*}; echo ${#p}; done", "exec:own/a"),
])
def test_every_kind_of_bot_plays_in_it(tmp_path, file, source, player):
    (tmp_path / "own").mkdir()
    (tmp_path / "own" / file).write_text(source)
    (tmp_path / "own" / file).chmod(0o700)
    assert answer("odds", player, "random", *PINNED[:5], cwd=tmp_path)["x_wins"] == "25/32"


def test_without_one_nothing_is_run(tmp_path):
    (tmp_path / "bot.py").write_text("open('ran', 'w')")
    (tmp_path / "python3").symlink_to(shutil.which("python3"))
    bare = {"cwd": tmp_path, "env": {"PATH": str(tmp_path)}}
    assert "install the package bubblewrap" in refusal("check", "bot.py:f", "--sandbox", **bare)
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions' >&2")
    (tmp_path / "bwrap").chmod(0o755)
    assert "set up: bwrap: No permissions" in refusal("match", "bot.py:f", "random", "--sandbox", **bare)
    assert not (tmp_path / "ran").exists()


def test_a_folder_that_is_too_large_is_not_checked(tmp_path):
    for name in ("one", "two"):
        (tmp_path / name).write_bytes(b"x" * (40 << 20))
    (tmp_path / "bot.py").write_text("")
    assert "64 MB" in run("check", tmp_path / "bot.py:f", "--sandbox", code=2).stderr
