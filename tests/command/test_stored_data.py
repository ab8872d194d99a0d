"""What is on disk is not lost, and a pipe holds nothing up."""

import os
import signal
import socket
import subprocess
import sys

import pytest
from program import answer, read_json_lines, refusal, run, server, started, wait_until, write

FIELD = ("tournament", "random", "house", "clever", "--games", 10, "--seed", 5)
GATED = """import os, sys, time
for line in sys.stdin:
    open("asked", "a").write(".")
    while not os.path.exists("go"): time.sleep(0.01)
    print(line.index("."), flush=True)
"""


def test_a_file_that_is_being_written_is_refused_to_others(tmp_path):
    write(tmp_path, {"bot.py": GATED, "games": ""})
    field = ("tournament", "exec:python3 bot.py", "random", "--games", 4, "--record", "games", "--resume")
    with started(*field, cwd=tmp_path) as first:
        wait_until((tmp_path / "asked").exists)
        for args in (field, ("match", "random", "random", "--record", "games"), ("serve", "--stdio", "--log", "games")):
            assert "another run is writing 'games'" in refusal(*args, cwd=tmp_path)
        (tmp_path / "go").touch()
        assert first.wait() == 0
    assert len(read_json_lines(tmp_path / "games")) == 4


def test_a_file_that_is_made_meanwhile_is_not_replaced(tmp_path):
    write(tmp_path, {"bot.py": GATED})
    with started("match", "exec:python3 bot.py", "random", "--games", 4, "--record", "games", cwd=tmp_path) as first:
        wait_until((tmp_path / "asked").exists)
        run(*FIELD, "--record", "games", cwd=tmp_path)
        (tmp_path / "go").touch()
        assert first.wait() == 3
        spare = first.stderr.read().split("'")[-2]
    assert [len(read_json_lines(tmp_path / name)) for name in ("games", spare)] == [30, 4]


def test_ctrl_c_before_the_first_game_keeps_the_old_record(tmp_path):
    write(tmp_path, {"bot.py": GATED, "games": "precious"})
    with started("match", "exec:python3 bot.py", "random", "--record", "games", "--force", cwd=tmp_path) as process:
        wait_until((tmp_path / "asked").exists)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 3
    assert (tmp_path / "games").read_text() == "precious"


def test_games_that_end_behind_a_slow_one_are_kept_and_resumed(tmp_path):
    counter = "import sys\nfor line in sys.stdin: print(line.index('.'), flush=True)\nopen('done', 'a').write('.')"
    write(tmp_path, {"bot.py": GATED, "quick.py": counter})
    record, done = tmp_path / "games", tmp_path / "done"
    field = ("tournament", "exec:python3 bot.py", "random", "exec:python3 quick.py", "--games", 6, "--seed", 1,
             "--threads", 3)
    with started(*field, "--record", record, cwd=tmp_path) as process:
        wait_until(done.exists)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 3
    assert [game["game"] for game in read_json_lines(record)] == list(range(13, 19))
    (tmp_path / "go").touch()
    assert answer(*field, "--record", record, "--resume", cwd=tmp_path) == answer(*field, "--record", "whole",
                                                                                  cwd=tmp_path)
    assert record.read_text() == (tmp_path / "whole").read_text()


@pytest.mark.parametrize("ending", [b"\n", b"\r\n", b"\n\n \n", b"\0\0\0"])
def test_a_torn_last_line_is_dropped_however_it_ends(tmp_path, ending):
    record = tmp_path / "games"
    unbroken = answer(*FIELD, "--record", record)
    whole = record.read_bytes()
    record.write_bytes(whole[:1000] + ending)
    assert answer(*FIELD, "--record", record, "--resume") == unbroken and record.read_bytes() == whole
    for damaged, cause in [(whole[:1000] + b"\n" + whole, "is cut short"),
                           (whole + whole, "game 1 is there twice")]:
        record.write_bytes(damaged)
        assert cause in refusal(*FIELD, "--record", record, "--resume") and record.read_bytes() == damaged


@pytest.mark.parametrize("verb", ["match", "tournament"])
def test_a_record_ends_when_its_reader_leaves(verb):
    with started(verb, "random", "house", "--games", 10**9, "--record", "/dev/stdout") as process:
        assert process.stdout.readline().startswith('{"game":1,')
        process.stdout.close()
        assert process.wait(60) == 3


def test_a_record_on_stdout_and_the_standings_share_a_file(tmp_path):
    with open(tmp_path / "out", "w") as out, started(*FIELD, "--record", "/dev/stdout", "--json",
                                                     stdout=out) as process:
        assert process.wait() == 0
    assert len(read_json_lines(tmp_path / "out")) == 31


@pytest.mark.parametrize("verb", ["match", "tournament"])
def test_a_record_waits_for_its_reader_but_not_past_a_signal(tmp_path, verb):
    os.mkfifo(tmp_path / "pipe")
    with started(verb, *FIELD[1:3], "--games", 10**9, "--record",
                 tmp_path / "pipe") as process, open(tmp_path / "pipe") as pipe:
        assert pipe.readline().startswith('{"game":1,')
        process.terminate()
        assert process.wait(8) == 3


def visit(port, clients):
    for _ in range(clients):
        with socket.create_connection(("127.0.0.1", port), timeout=60) as link:
            assert link.recv(100).startswith(b"Welcome")


@pytest.mark.parametrize("reader", ["has left", "is stuck"])
def test_a_server_outlives_the_reader_of_its_log_and_keeps_the_lines(tmp_path, reader):
    os.mkfifo(log := tmp_path / "log")
    with open(os.open(log, os.O_RDONLY | os.O_NONBLOCK)) as first, server("--log", log) as host:
        if reader == "has left":
            first.close()
        visit(host.port, 600)
        count = f"import sys; lines = open({str(log)!r}); print(flush=True); print(len(list(lines)))"
        with subprocess.Popen([sys.executable, "-c", count], stdout=subprocess.PIPE, text=True) as second:
            second.stdout.readline()
            host.terminate()
            assert (host.wait(8), second.stdout.read()) == (0, "600\n")
        assert host.stderr.read().count("cannot write") == 1


def test_a_server_says_how_many_results_it_could_not_log():
    assert "1 result could not be logged" in run("serve", "--stdio", "--log", "/dev/full").stderr
