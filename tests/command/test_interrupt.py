"""Ctrl-C, in work that would go on for minutes at least."""

import signal
import subprocess

import pytest
from program import on_terminal, started

MANY = ("--max-positions", 10**9)


@pytest.mark.parametrize("args, sign_of_work", [
    (("check", "random", "--board", "8,8,5", *MANY), "positions"),
    (("check", "clever", "--board", "5,4,4", "--side", "X"), "judged"),
    (("check", "mcts:10000000", "--board", "8,8,5"), "Starting"),
    (("odds", "random", "random", "--board", "8,8,5", *MANY), "positions"),
    (("page", "exec:sleep 300", "-o", "/dev/null"), "Starting"),
    (("match", "perfect", "perfect", "--board", "6,4,4", "--games", 10**9), " left"),
    (("tournament", "mcts", "clever", "--games", 10**9, "--threads", 1), " left"),
], ids=lambda value: value if isinstance(value, str) else "-".join(map(str, value[:2])))
def test_long_work_exits_3(args, sign_of_work):
    with on_terminal(*args) as process:
        process.read_until(sign_of_work)
        process.send_signal(signal.SIGINT)
        process.read_until("interrupted")
        assert process.wait(60) == 3


@pytest.mark.parametrize("args, first, second", [
    (("explain", "--batch", "--board", "8,8,5"), "XXX" + "." * 61, "." * 64),
    (("engine", "mcts:10000000", "--board", "8,8,5"), "XXXX....OOOO" + "." * 52, "." * 64),
    (("engine",), "X........", ""),
])
def test_a_filter_exits_3_and_gives_no_half_made_answer(args, first, second):
    with started(*args, stdin=subprocess.PIPE) as process:
        print(first, file=process.stdin, flush=True)
        assert process.stdout.readline()
        print(second, file=process.stdin, flush=True)
        process.send_signal(signal.SIGINT)
        assert (process.wait(60), process.stdout.read()) == (3, "")


def test_play_leaves_a_hint_and_exits_0():
    with on_terminal("play", "clever", "--board", "8,8,5") as process:
        process.read_until("Your move")
        process.type("hint\n")
        process.read_until("hint")
        process.send_signal(signal.SIGINT)
        assert "No hint" not in process.read_until("Your score")
        assert process.wait(60) == 0
