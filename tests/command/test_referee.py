"""No bot is blamed for what befalls the referee, and none is left behind."""

import os
import resource
import signal
import sys
import time
from pathlib import Path

import pytest
from program import PROGRAM, answer, processes_with, run, started, wait_until, write

INSTANT = f"exec:{PROGRAM} engine random"


def few_files(limit):
    return lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (limit, limit))


def test_games_wait_for_descriptors():
    bots = [f"{INSTANT} --seed {seed}" for seed in range(5)]
    got = answer("tournament", *bots, "--games", 4, "--threads", 64, preexec_fn=few_files(48))
    assert (got["games"], sum(row["faults"] for row in got["standings"])) == (40, 0)
    assert "Too many open files" in run("match", INSTANT, INSTANT, code=3, preexec_fn=few_files(14)).stderr


@pytest.mark.parametrize("args", [
    ("match", INSTANT, "random", "--games", 10**9, "--move-time", 0.5),
    ("connect", "--practice", "--rounds", 10**9, "--timeout", 0.3)])
def test_a_pause_is_no_timeout(args):
    with started(*args, "--json") as process:
        for _ in range(4):
            time.sleep(0.2)
            process.send_signal(signal.SIGSTOP)
            time.sleep(0.7)
            process.send_signal(signal.SIGCONT)
        time.sleep(0.1)
        assert process.poll() is None
        process.send_signal(signal.SIGINT)
        assert "time" not in process.communicate()[1]


@pytest.mark.parametrize("trouble", ["time.sleep(300)", "os.abort()"])
def test_one_bad_load_costs_one_game(tmp_path, trouble):
    write(tmp_path, {"bot.py": f"""import os, time
if not os.path.exists("tried"):
    open("tried", "w").close()
    {trouble}
"""})
    got = answer("match", "bot.py:free[0]", "random", "--games", 20, "--start-time", 3, "--no-sandbox", cwd=tmp_path)
    assert (got["games"], got["faults"]) == (20, 1)


@pytest.mark.parametrize("move, args", [("line.index('.')", ("match", "random", "--games", 3)), ("9", ("check",)),
                                        ("line.index('.')", ("match", "random", "--games", 3, "--whole-games"))])
def test_a_bot_sees_the_end_of_input_and_may_save(tmp_path, move, args):
    write(tmp_path, {"bot.py": f"""import sys, time
open("log", "a").write("(")
for line in sys.stdin: print({move}, flush=True)
print("x" * 200000); time.sleep(0.1); open("log", "a").write(")")
"""})
    run(args[0], "exec:python3 bot.py", *args[1:], cwd=tmp_path, code=int(move == "9"))
    log = (tmp_path / "log").read_text()
    assert log and log.count("(") == log.count(")")


@pytest.mark.parametrize("wrapper", ["timeout 300", "setsid", "setsid --fork", "sh -c '\"$@\" & wait' sh"])
@pytest.mark.parametrize("ending", [signal.SIGINT, signal.SIGKILL])
def test_nothing_of_a_hung_bot_outlives_the_referee(tmp_path, wrapper, ending):
    write(tmp_path, {"bot.sh": "setsid sleep 300 &\ntouch ready\nsleep 300\n"})
    marked = os.environ | {"MARK": str(tmp_path)}
    with started("match", f"exec:{wrapper} sh bot.sh", "random", cwd=tmp_path, env=marked) as process:
        wait_until((tmp_path / "ready").exists)
        process.send_signal(ending)
        process.wait()
    assert processes_with(str(tmp_path)) == []


def test_background_children_are_reaped_during_play(tmp_path):
    write(tmp_path, {"bot.py": """import os, sys
for line in sys.stdin:
    os.system("true & echo $! >> children")
    print(line.index("."), flush=True)
"""})
    children = tmp_path / "children"
    with started("match", f"exec:{sys.executable} bot.py", "random", "--games", 10**9, cwd=tmp_path):
        wait_until(lambda: children.exists() and len(children.read_text().split()) > 20)
        first = children.read_text().split()[:20]
        wait_until(lambda: not any(Path("/proc", child).exists() for child in first))


@pytest.mark.parametrize("args", [("match", "exec:sleep 300", "random"),
                                  ("tournament", "mcts:9999999", "random", "exec:sleep 300", "--board", "8,8,5",
                                   "--threads", 3,
                                   "--games", 1)])
def test_the_first_forfeit_is_told_at_once(args):
    with started(*args, "--move-time", 0.1, "--start-time", 0.1) as process:
        first = process.stderr.readline()
        assert "sleep 300 forfeits game" in first and "flush" in first and process.poll() is None
