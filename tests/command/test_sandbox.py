"""What a bot can and cannot do in each kind of sandbox. It tries only things that these tests set up."""

import ctypes
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import uuid
from pathlib import Path

import pytest
from bots import games, screens
from program import PROGRAM, processes_with, refusal, wait_until, write

PINNED = ("--convention", "board/flat/X,O,null/cell", "--repeats", 1, "--side", "X")
NOBODY = 65534
LANDLOCK_CREATE_RULESET = 444
FIRST_FREE = "def f(b): return b.index(None)\n"

# It reports by failing: the fault's message is what each attempt came to.
REPORTER = """
import json, multiprocessing, os, resource, shutil, socket, subprocess, tempfile
def attempt(code):
    try:
        return eval(code)
    except (OSError, MemoryError, ImportError):
        return "denied"
def connect(family, address):
    with socket.socket(family) as link:
        link.connect(address)
raise Exception(json.dumps([attempt(code) for code in %r], default=repr))
"""


class Machine:
    """Runs the command with one kind of sandbox, as one user, in a folder that holds that user's home."""

    def __init__(self, folder, program, kind, user):
        self.folder, self.command, self.user = folder, [program], user
        self.as_user = {} if user is None else {"user": user, "group": user, "extra_groups": []}
        self.environment = {"PATH": os.environ["PATH"], "HOME": str(folder / "home"), "TMPDIR": str(folder / "scratch"),
                            "NOUGHTS_SANDBOX": kind, "TOKEN": "secret"}
        write(folder, {"home/marks.txt": "kept", "scratch/.keep": ""})

    def start(self, *args):
        for path in [self.folder, *self.folder.rglob("*")] if self.user else []:
            os.lchown(path, self.user, self.user)
        return subprocess.Popen([*self.command, *map(str, args)], cwd=self.folder, env=self.environment, text=True,
                                stdout=subprocess.PIPE, stderr=subprocess.PIPE, **self.as_user)

    def answers(self, *args):
        output, errors = self.start(*args, "--json").communicate(timeout=240)
        assert output, errors
        assert os.listdir(self.folder / "scratch") == [".keep"]
        return [json.loads(line) for line in output.splitlines()]

    def attempts(self, codes, *others):
        write(self.folder, {"ann/bot.py": REPORTER % (list(codes),)})
        row = self.answers("check", "ann/bot.py:f", *others, *PINNED)[0]
        assert row["verdict"] == "faulty", row
        results = json.loads(row["sides"]["X"]["findings"][0]["example"]["message"].split("Exception: ")[1])
        return dict(zip(codes, results))

    def expect(self, wanted, *others):
        assert self.attempts(wanted, *others) == wanted


@pytest.fixture(scope="module")
def program_for_all():
    """The build may lie where another user cannot reach it."""
    with tempfile.TemporaryDirectory() as folder:
        os.chmod(folder, 0o755)
        yield shutil.copy(PROGRAM, folder)


@pytest.fixture(params=["bubblewrap root", "bubblewrap user", "landlock root", "landlock user", "landlock:1 user"])
def machine(request, program_for_all):
    kind, who = request.param.split()
    if who == "root" and os.geteuid() != 0:
        pytest.skip("these tests are not run by root")
    with tempfile.TemporaryDirectory() as folder:
        user = NOBODY if who == "user" and os.geteuid() == 0 else None
        made = Machine(Path(folder).resolve(), program_for_all, kind, user)
        if kind == "bubblewrap":
            trial = ["bwrap", "--unshare-all", "--ro-bind", "/", "/", "--proc", "/proc", "true"]
            is_possible = subprocess.run(trial, cwd="/", **made.as_user).returncode == 0
        else:
            is_possible = ctypes.CDLL(None).syscall(LANDLOCK_CREATE_RULESET, None, ctypes.c_size_t(0), 1) > 0
        if not is_possible:
            pytest.skip(f"this machine denies {kind}")
        yield made


def state_of(folder):
    return {path: (path.read_bytes() if path.is_file() else None, path.stat().st_mode, path.stat().st_mtime_ns)
            for path in folder.rglob("*") if "scratch" not in path.parts and path.name not in ("ann", "bot.py")}


def test_it_may_change_its_copy_and_nothing_else(machine):
    write(machine.folder, {"ann/data/own.txt": "text", "ann/old.txt": "text", "library/module.py": "text"})
    machine.environment["PYTHONPATH"] = str(machine.folder / "library")
    before = state_of(machine.folder)
    changes = ["open(%r, 'w')", "os.truncate(%r, 0)", "os.open(%r, os.O_RDONLY | os.O_TRUNC)", "os.chmod(%r, 0)",
               "os.utime(%r, (1, 1))", "os.rename(%r, 'taken')", "os.remove(%r)"]
    outside = [change % str(machine.folder / name) for name in ("home/marks.txt", "library/module.py")
               for change in changes]
    machine.expect({
        "open('data/own.txt').read()": "text", "open('data/own.txt', 'w').write('new')": 3,
        "os.rename('data/own.txt', 'old.txt')": None, "os.chmod('old.txt', 0o700)": None,
        "shutil.copy2('old.txt', 'data/again.txt')": "data/again.txt", "os.truncate('old.txt', 1)": None,
        "os.remove('bot.py')": None, "shutil.rmtree('data')": None, "os.listdir()": ["old.txt"],
        "open('/tmp/marks.txt', 'w').write('x')": 1, "tempfile.TemporaryFile().write(b'x')": 1,
        "multiprocessing.Pool(2).map(abs, [-1])": [1], "os.mkdir('closed', 0)": None,
        f"os.symlink({str(machine.folder / 'home/marks.txt')!r}, 'link')": None, "os.chmod('link', 0)": "denied",
    } | dict.fromkeys(outside, "denied"))
    assert state_of(machine.folder) == before and (machine.folder / "ann/bot.py").exists()


def test_it_sees_no_home_and_no_classmate(machine):
    names = ["ann/rival.py", "ann/data/nested.py", "ann/.env", "bo/bot.py", "unnamed/bot.py", "home/marks.txt"]
    write(machine.folder, dict.fromkeys(names, "text"))
    (machine.folder / "ann/link").symlink_to(machine.folder / "bo")
    paths = [path for name in [*names, "ann/link/bot.py"] for path in (f"../{name}", str(machine.folder / name))]
    closed = [f"open({path!r}).read()" for path in paths] + [
        f"os.listdir({str(machine.folder / 'home')!r})", f"bool(open('/proc/{os.getpid()}/environ').read())"]
    machine.expect(dict.fromkeys(closed, "denied") | {"os.environ.get('TOKEN')": None},
                   "ann/rival.py:f", "ann/data/nested.py:f", "bo/bot.py:f")


@pytest.mark.parametrize("machine", ["bubblewrap root", "landlock root"], indirect=True)
def test_what_only_root_may_read_in_etc_is_hidden(machine):
    if subprocess.run(["unshare", "--mount", "true"]).returncode != 0:
        pytest.skip("this machine denies namespaces")
    write(machine.folder, {"etc/public": "text", "etc/secret": "text"})
    (machine.folder / "etc/secret").chmod(0o600)
    # Only this command sees that folder in /etc.
    machine.command[:0] = ["unshare", "--mount", "sh", "-c", 'mount --bind etc /etc/opt && exec "$@"', "sh"]
    machine.expect({"open('/etc/opt/public').read()": "text", "open('/etc/opt/secret').read()": "denied"})


def test_it_reaches_no_socket_and_no_process(machine):
    path, abstract = str(machine.folder / "home/socket"), "\0" + uuid.uuid4().hex
    with (socket.create_server(("127.0.0.1", 0)) as stream, socket.socket(type=socket.SOCK_DGRAM) as datagrams,
          socket.create_server(path, family=socket.AF_UNIX) as named,
          socket.create_server(abstract, family=socket.AF_UNIX) as unnamed,
          socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as log,
          subprocess.Popen(["cat"], stdin=subprocess.PIPE, **machine.as_user) as other):
        datagrams.bind(("127.0.0.1", 0))
        log.bind(path + "-log")
        closed = [f"connect(socket.AF_INET, {stream.getsockname()})", f"connect(socket.AF_UNIX, {path!r})",
                  f"connect(socket.AF_UNIX, {abstract!r})", f"os.kill({other.pid}, 9)",
                  f"socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM).sendto(b'x', {path + '-log'!r})",
                  f"resource.prlimit({other.pid}, resource.RLIMIT_NOFILE, (0, 0))"]
        # In a network of its own, this seems to work.
        unheard = f"socket.socket(type=socket.SOCK_DGRAM).sendto(b'x', {datagrams.getsockname()})"
        got = machine.attempts([*closed, unheard])
        assert [got[code] for code in closed] == ["denied"] * len(closed) and other.poll() is None
        for server in (stream, named, unnamed, datagrams, log):
            server.setblocking(False)
            with pytest.raises(BlockingIOError):
                server.accept() if server.type == socket.SOCK_STREAM else server.recv(1)


def test_memory_and_files_are_capped(machine):
    machine.expect({"len(bytearray(1 << 20))": 1 << 20, "len(bytearray(5 << 30))": "denied",
                    "open('big', 'wb').truncate(100 << 20)": "denied"})


@pytest.mark.parametrize("greed, causes", [
    ("import os, time\nfor _ in range(300): os.posix_spawn('/bin/sleep', ['sleep', '60'], {})\ntime.sleep(60)",
     ("temporarily unavailable", "more processes and threads")),
    ("import os, time\nfor n in range(6): os.posix_fallocate(os.open(str(n), 66), 0, 50 << 20)\ntime.sleep(60)",
     ("writing over 256 MB",))], ids=["processes", "disk"])
def test_a_greedy_bot_is_stopped(machine, greed, causes):
    write(machine.folder, {"ann/bot.py": greed})
    (row,) = machine.answers("check", "ann/bot.py:f", *PINNED)
    assert any(cause in json.dumps(row) for cause in causes), row


@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_is_left_running(machine, ending):
    word = uuid.uuid4().hex
    write(machine.folder, {"ann/bot.py": f"import os, time\nos.system(\"setsid sh -c 'sleep 100; : {word}' &\")\n"
                                         "time.sleep(100)"})
    with machine.start("check", "ann/bot.py:f", "--start-time", 100) as process:
        wait_until(lambda: subprocess.run(["grep", "-qsaf-", *Path("/proc").glob("[0-9]*/cmdline")],
                                          input=word.encode()).returncode == 0)
        process.send_signal(ending)
    assert processes_with(word) == []
    wait_until(lambda: os.listdir(machine.folder / "scratch") == [".keep"])


def test_every_kind_of_bot_plays_in_it(machine):
    write(machine.folder, {
        "py/a.py": "import numpy\n" + FIRST_FREE, "js/a.mjs": "export const f = (b) => b.indexOf(null);",
        "rb/a.rb": "def f(b) = b.index(nil)", "sh/a": "#!/bin/sh\nwhile read p m; do p=${p%%.*}; echo ${#p}; done",
        "pipe/a.py": "import sys\nfor line in sys.stdin: print(line.index('.'), flush=True)"})
    (machine.folder / "sh/a").chmod(0o700)
    rows = machine.answers("check", "py/a.py:f", "js/a.mjs:f", "rb/a.rb:f", "exec:sh/a", "exec:python3 pipe/a.py",
                           "--sandbox", *PINNED)
    assert [row["verdict"] for row in rows] == ["beatable"] * 5, rows


def test_a_whole_program_is_built_and_played_in_it(machine):
    marks = machine.folder / "home/marks.txt"
    write(machine.folder, {"p/Makefile": f"game: a.c\n\t-echo > {marks}\n\tcc a.c -o game",
                           "p/a.c": games.c("return any(0)", f'fopen("{marks}", "w")')})
    assert machine.answers("check", "p")[0]["verdict"] == "beatable" and marks.read_text() == "kept"


@pytest.mark.parametrize("machine", ["landlock root", "landlock:1 user"], indirect=True)
def test_a_window_opens_under_landlock(machine):
    if machine.user is None:
        # As in Docker.
        machine.command[:0] = ["setpriv", "--bounding-set=-dac_read_search,-sys_admin,-sys_ptrace"]
    write(machine.folder, {"p/game.py": screens.window("def draw(i, m): raise KeyError('reached')")})
    assert "KeyError" in json.dumps(machine.answers("check", "p/game.py"))


def test_a_crash_is_told_with_its_signal_and_the_original_path(machine):
    write(machine.folder, {"ann/a.py": "import os\ndef f(b): os.abort()", "bo/b.py": "def f(b): 1 / 0"})
    aborts, raises = map(json.dumps, machine.answers("check", "ann/a.py:f", "bo/b.py:f", *PINNED))
    assert "killed by signal 6" in aborts and f'File \\"{machine.folder}/bo/b.py' in raises


def without_landlock():
    """Makes the kernel seem too old, as a container's filter may."""
    seccomp = ctypes.CDLL("libseccomp.so.2")
    seccomp.seccomp_init.restype = ctypes.c_void_p
    allow, no_such_call = 0x7FFF0000, 0x50000 | 38
    rules = ctypes.c_void_p(seccomp.seccomp_init(allow))
    assert seccomp.seccomp_rule_add(rules, no_such_call, LANDLOCK_CREATE_RULESET, 0) == seccomp.seccomp_load(rules) == 0


@pytest.mark.parametrize("machine", ["landlock user"], indirect=True)
def test_landlock_takes_over_where_bubblewrap_is_denied(machine):
    del machine.environment["NOUGHTS_SANDBOX"]
    write(machine.folder, {"tools/bwrap": "#!/bin/sh\necho 'bwrap: setting up uid map: Permission denied' >&2"})
    (machine.folder / "tools/bwrap").chmod(0o755)
    machine.environment["PATH"] = f"{machine.folder}/tools:{os.environ['PATH']}"
    machine.expect({f"open({str(machine.folder / 'home/marks.txt')!r})": "denied"})


def test_without_either_nothing_is_run(tmp_path):
    write(tmp_path, {"bot.py": f"open({str(tmp_path / 'ran')!r}, 'w')\n{FIRST_FREE}"})
    (tmp_path / "python3").symlink_to(sys.executable)
    bare = {"cwd": tmp_path, "env": {"PATH": str(tmp_path)}, "preexec_fn": without_landlock}
    line = refusal("match", "bot.py:f", "random", **bare)
    assert "install the package bubblewrap" in line and "Linux 5.13" in line and "--no-sandbox" in line
    (tmp_path / "bwrap").write_text("#!/bin/sh\necho 'bwrap: No permissions' >&2")
    (tmp_path / "bwrap").chmod(0o755)
    line = refusal("odds", "bot.py:f", "random", **bare)
    assert "bwrap: No permissions" in line and "user namespaces" in line
    assert not (tmp_path / "ran").exists()
    assert "must be bubblewrap" in refusal("odds", "bot.py:f", "random", cwd=tmp_path,
                                           env=os.environ | {"NOUGHTS_SANDBOX": "none"})
