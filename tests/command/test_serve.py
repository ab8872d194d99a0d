import contextlib
import os
import resource
import signal
import socket
import subprocess
import time
from pathlib import Path

import pytest
from program import FLAG, PROGRAM, ROOT, answer, read_json_lines, refusal, run, server, started, wait_until

EVERY_CELL = b"0\n1\n2\n3\n4\n5\n6\n7\n8\n"


@contextlib.contextmanager
def client(host, greeted=True):
    with socket.create_connection(("127.0.0.1", host.port), timeout=60) as link, link.makefile("rb") as reader:
        if greeted:
            assert reader.readline().startswith(b"Welcome") and reader.readline().startswith(b"Please")
        yield link, reader


def play(host, *args, **options):
    return answer("connect", "127.0.0.1", host.port, *args, **options)


def endings(log, count=1):
    wait_until(lambda: log.read_text().count("\n") >= count)
    return [line["ending"] for line in read_json_lines(log)]


@pytest.mark.parametrize("limit, sent, words, ending", [
    (("--move-time", 0.2), b"", "time for a move", "move-timeout"),
    (("--match-time", 0.2), b"me\n", "time for a match", "match-timeout"),
    (("--max-line", 10), b"x" * 100_000, "line is too long", "line-too-long"),
    (("--max-name", 3), b"four\n", "name is too long", "name-too-long"),
    ((), b"me\n" + b"9\n" * 10, "illegal moves in a row", "illegal-moves"),
])
def test_a_limit_says_so_and_closes(tmp_path, limit, sent, words, ending):
    with server(*limit, "--log", tmp_path / "log") as host, client(host) as (link, reader):
        link.sendall(sent)
        assert words in reader.read().decode().splitlines()[-1]
        assert endings(tmp_path / "log") == [ending]


def test_dripping_bytes_buys_no_time(tmp_path):
    with server("--move-time", 0.3, "--log", tmp_path / "log") as host, client(host) as (link, _):
        with contextlib.suppress(ConnectionError):
            wait_until(lambda: not link.send(b" ") or (tmp_path / "log").read_text())
        assert endings(tmp_path / "log") == ["move-timeout"]


def test_a_client_that_never_reads_is_dropped(tmp_path):
    options = ("--rounds", 10**9, "--move-time", 0.5, "--player", "blocker", "--log", tmp_path / "log")
    with server(*options) as host, client(host) as (link, _):
        with pytest.raises(ConnectionError):
            wait_until(lambda: link.sendall(EVERY_CELL * 100_000))
        assert endings(tmp_path / "log") == ["move-timeout"]


@pytest.mark.parametrize("limit", ["--max-connections", "--max-per-address"])
def test_a_full_server_says_so_and_recovers(limit):
    def first_line():
        with client(host, greeted=False) as (_, reader):
            return reader.readline()

    with server(limit, 2) as host, client(host):
        with client(host), client(host, greeted=False) as (_, refused):
            (line,) = refused.readlines()
            assert b"full" in line
        wait_until(lambda: first_line().startswith(b"Welcome"))


def test_running_out_of_descriptors_neither_kills_nor_spins():
    def wakings():
        return int(Path(f"/proc/{host.pid}/status").read_text().split("\nvoluntary_ctxt_switches:")[1].split()[0])

    with server("--rounds", 50, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (24, 24))) as host:
        with contextlib.ExitStack() as stack:
            for _ in range(40):
                stack.enter_context(client(host, greeted=False))
            assert "must wait" in host.stderr.readline()
            # A server that spins never goes to sleep of its own accord.
            before = wakings()
            wait_until(lambda: wakings() > before + 3)
        assert play(host)["flag"] == FLAG


def test_the_log_survives_a_kill_and_keeps_the_flag(tmp_path):
    log = tmp_path / "log"
    log.write_text('{"earlier": true}')
    with server("--rounds", 50, "--log", log, "--force") as host:
        got = play(host, "--name", f'"{FLAG}')
        with client(host) as (link, _):
            link.sendall(b"a\rb\x1b\xff\n")
        wait_until(lambda: log.read_text().count("\n") == 3)
    _, won, left = read_json_lines(log)
    assert (won["score"], won["won"], won["ending"], won["name"]) == (got["score"], True, "finished", '"(the flag)')
    assert won["peer"].startswith("127.0.0.1:") and time.strptime(won["time"], "%Y-%m-%dT%H:%M:%SZ")
    assert (left["name"], left["ending"]) == ("a\\x0db\\x1b\\xff", "hung-up")


def test_a_full_disk_is_reported_and_play_goes_on(tmp_path):
    with server("--rounds", 50, "--log", tmp_path / "log",
                preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (200, 200))) as host:
        assert [play(host)["flag"] for _ in range(3)] == [FLAG] * 3
        assert "play goes on" in host.stderr.readline()
    assert len(read_json_lines(tmp_path / "log")) == 1


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_stops_it_cleanly(tmp_path, stop):
    with server("--log", tmp_path / "log") as host, client(host) as (_, reader):
        host.send_signal(stop)
        assert (reader.read(), host.wait()) == (b"The server is shutting down.\n", 0)
    assert endings(tmp_path / "log") == ["server-stopped"]


def test_dice_differ_between_matches_unless_seeded(tmp_path):
    def games(*options):
        with server("--rounds", 50, *options) as host:
            play(host, "--player", "clever", "--record", tmp_path / "games", "--transcript", tmp_path / "said",
                 "--force")
        return [game["moves"] for game in read_json_lines(tmp_path / "games")]

    assert games() != games()
    first = games("--seed", 1)
    assert games("--seed", 1) == first and len(first) == 50
    said = (tmp_path / "said").read_text()
    assert "yourself.\nnoughts\nThe match" in said and said.endswith(FLAG + "\n")


def test_ipv6():
    try:
        socket.create_server(("::1", 0), family=socket.AF_INET6).close()
    except OSError:
        pytest.skip("no IPv6 loopback here")
    with server("--host", "::1", "--rounds", 50) as host:
        assert host.announcement == f"listening on [::1]:{host.port}\n"
        assert answer("connect", "::1", host.port)["flag"] == FLAG


def test_a_taken_port():
    with server() as host:
        assert "already in use" in refusal("serve", "--port", host.port, code=3)


def test_slow_players_need_stdio():
    bot = f"{ROOT}/examples/bots/minimax.py:best_move"
    assert "--stdio" in refusal("serve", "--player", bot) and "--stdio" in refusal("serve", "--player", "mcts")
    moves = "me\n" + EVERY_CELL.decode()
    text = run("serve", "--stdio", "--rounds", 1, "--player", bot, "--on-illegal", "ignore", stdin=moves).stdout
    assert "Final score: 1.0 - 0.0\nYou did not win" in text and "Illegal" not in text


def test_stdio_under_inetd(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        with started("connect", *listener.getsockname(), "--json") as guest, listener.accept()[0] as link:
            with started("serve", "--stdio", "--rounds", 50, "--log", tmp_path / "log", stdin=link, stdout=link,
                         stderr=link, env=os.environ | {"NOUGHTS_FLAG": FLAG}) as host:
                assert (host.wait(60), FLAG in guest.communicate()[0]) == (0, True)
    assert read_json_lines(tmp_path / "log")[0]["peer"].startswith("127.0.0.1:")


def test_stdio_times_out():
    with started("serve", "--stdio", "--move-time", 0.2, stdin=subprocess.PIPE) as host:
        assert host.stdout.readlines()[-1].startswith("Timeout")


@pytest.mark.parametrize("points, won", [(2, True), (2.5, False)])
def test_the_flag_goes_at_the_points_that_are_set(tmp_path, points, won):
    with server("--rounds", 4, "--player", "perfect", "--win-at", points, "--log", tmp_path / "log") as host:
        got = answer("connect", "127.0.0.1", host.port, code=int(not won))
        host.terminate()
        assert (got["score"], got["flag"]) == (2, FLAG if won else None)
        assert ("cannot be won" in host.stderr.read()) != won
    assert read_json_lines(tmp_path / "log")[0]["won"] == won


@pytest.mark.parametrize("args, warns", [
    ("--player perfect", True), ("--player learner", True), ("--player clever", True), ("--player house", False),
    ("--rounds 10 --win-at 10", False), ("--rounds 10 --win-at 10.5", True), ("--player mcts", False)])
def test_a_flag_that_cannot_be_won_is_warned_of(args, warns):
    assert ("the flag cannot be won" in run("serve", "--stdio", *args.split()).stderr) == warns


def test_more_points_than_the_server_are_no_win_below_the_mark():
    done = run("connect", "--practice", "--rounds", 50, "--win-at", 50, "--seed", 1, code=1)
    assert "it takes 50 points" in done.stdout


@pytest.mark.skipif("sanitize" in PROGRAM, reason="a sanitizer needs all the address space")
def test_newcomers_are_refused_before_memory_runs_out(tmp_path):
    with server("--player", "learner", "--log", tmp_path / "log") as host, contextlib.ExitStack() as links:
        size = int(Path(f"/proc/{host.pid}/statm").read_text().split()[0]) * resource.getpagesize()
        resource.prlimit(host.pid, resource.RLIMIT_AS, (size + 14 * 2**20,) * 2)
        greetings = []
        for _ in range(400):
            link = links.enter_context(socket.create_connection(("127.0.0.1", host.port), timeout=60))
            greetings.append(link.recv(1000).split()[0])
            link.sendall(b"name\n")
        host.terminate()
        assert host.wait() == 0 and "memory is short" in host.stderr.read()
    assert set(greetings) == {b"Welcome", b"The"}
    assert len(read_json_lines(tmp_path / "log")) == greetings.count(b"Welcome")
