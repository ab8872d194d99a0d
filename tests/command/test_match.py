import json
import os
import resource
import signal
from pathlib import Path

import pytest
from program import answer, on_terminal, read_json_lines, refusal, run, started, wait_until

ENDLESS = ("match", "house", "random", "--games", 10**15)


def test_counts_stand_beside_the_exact_odds():
    counts = answer("match", "clever", "random", "--seed", 1)
    assert counts["expected"].items() <= answer("odds", "clever", "random").items()
    text = run("match", "clever", "random", "--seed", 1).stdout
    assert "10,000 games, 140 distinct, seed 1" in text
    wins = counts["x_wins"]
    assert f"X wins (clever) {wins:,} {wins / 100:.2f}% 95.83% 23/24" in " ".join(text.split())


def test_the_printed_seed_repeats_the_run():
    first = answer("match", "random", "house")
    assert answer("match", "random", "house", "--seed", first["seed"], "--threads", 3) == first


@pytest.mark.parametrize("x, counts", [("random", [58634, 28556, 12810]), ("house", [93581, 2810, 3609])])
def test_a_seed_means_the_same_games_on_every_machine(x, counts):
    got = answer("match", x, "random", "--games", 100_000, "--seed", 2016)
    assert [got["x_wins"], got["o_wins"], got["draws"]] == counts


def test_swap_reports_by_player_and_by_side(tmp_path):
    got = answer("match", "clever", "random", "--swap", "--games", 1001, "--record", tmp_path / "games")
    games = read_json_lines(tmp_path / "games")
    assert [game["game"] for game in games] == list(range(1, 1002))
    assert [(game["x"], game["o"]) for game in games[:2]] == [("clever", "random"), ("random", "clever")]
    clever, random = got["players"]
    assert clever["as_x"]["wins"] == got["x_wins"] == sum(game["result"] == "x_won" for game in games)
    assert clever["as_o"]["wins"] == got["o_wins"] == random["as_x"]["losses"]
    assert (clever["losses"], clever["points"] + random["points"]) == (0, 1001)


def test_the_record_format():
    assert run("match", "clever", "clever", "--games", 1, "--record", "/dev/stdout").stdout.startswith(
        '{"game":1,"board":"3,3,3","x":"clever","o":"clever","moves":[4,0,8,2,1,7,6,3,5],"result":"draw"}\n')


def test_large_boards_play_without_odds():
    got = answer("match", "win,block", "random", "--board", "8,8,5", "--games", 50)
    assert got["games"] == 50 and "expected" not in got
    assert "noughts match" in refusal("odds", "random", "random", "--board", "8,8,5", "--max-positions", 1000)


def test_ctrl_c_keeps_what_was_played(tmp_path):
    with started(*ENDLESS, "--json", "--record", tmp_path / "games") as process:
        wait_until(lambda: any(file.stat().st_size for file in tmp_path.iterdir()))
        process.send_signal(signal.SIGINT)
        got = json.loads(process.communicate()[0])
    assert (process.returncode, got["interrupted"]) == (3, True)
    assert len(read_json_lines(tmp_path / "games")) == got["games"] > 0


def test_progress_shows_on_a_terminal():
    with on_terminal(*ENDLESS) as process:
        process.read_until(" left")
        process.send_signal(signal.SIGINT)
        assert "(interrupted)" in process.read_until("Draws")


def test_recording_takes_no_more_memory_as_it_goes():
    if "libasan" in Path(os.environ.get("NOUGHTS", "/dev/null")).read_bytes().decode("latin-1"):
        pytest.skip("ASan holds on to freed memory")
    with started(*ENDLESS, "--swap", "--threads", 64, "--record", "/dev/stdout", text=False) as process:
        for _ in range(100):
            assert process.stdout.read(1 << 20)
        status = Path(f"/proc/{process.pid}/status").read_text()
    assert int(status.split("VmHWM:")[1].split()[0]) < 50_000


def test_a_failed_run_leaves_the_old_record(tmp_path):
    record = tmp_path / "games"
    record.write_text("precious")
    refusal("match", "clevr", "random", "--record", record, "--force")
    full = refusal("match", "clever", "random", "--record", record, "--force", code=3,
                   preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (10_000, 10_000)))
    assert "File too large" in full
    assert (record.read_text(), list(tmp_path.iterdir())) == ("precious", [record])


def test_a_record_keeps_its_link_and_permissions(tmp_path):
    record, link = tmp_path / "games", tmp_path / "link"
    record.touch(0o600)
    link.symlink_to(record)
    run("match", "clever", "random", "--games", 3, "--record", link)
    assert (link.is_symlink(), record.stat().st_mode & 0o777, len(read_json_lines(record))) == (True, 0o600, 3)


@pytest.mark.parametrize("path, cause", [("missing/games", "No such file"), (".", "directory"), ("/dev/full", "space")])
def test_an_unwritable_record(tmp_path, path, cause):
    assert cause in refusal("match", "clever", "random", "--record", path, code=3, cwd=tmp_path)
