"""What a page can load. Each check runs in a network namespace of its own, which has no way out."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest
from program import command, write

ISOLATED = ["unshare", "--net"] + ["--map-root-user"] * (os.geteuid() != 0)
OUTSIDE = "203.0.113.2:8000"
OWN = [f"{host}:8000" for host in ("127.0.0.1", "localhost", "0.0.0.0", "[::ffff:127.0.0.1]", "203.0.113.1")]
# Images hold up a page's loading, so each has been asked for when it turns out to have no game.
SCRIPT = f"document.write('<img src=http://{OUTSIDE}/heard>')"
PAGE = f"<script src=http://{OUTSIDE}/rules.js></script>" + "".join(
    f"<script>new WebSocket('ws://{host}/socket')</script><img src=http://{host}/image>" for host in OWN)

pytestmark = pytest.mark.skipif(subprocess.run([*ISOLATED, "true"]).returncode != 0, reason="namespaces are denied")


def check_page(folder, kind, *options):
    write(folder, {"index.html": PAGE})
    words = command("check", "index.html", "--json", *options, *["--no-sandbox"] * (kind == "none"))
    done = subprocess.run([*ISOLATED, sys.executable, Path(__file__).with_name("isolated_network.py"), SCRIPT, *words],
                          cwd=folder, env=os.environ | {"NOUGHTS_SANDBOX": "" if kind == "none" else kind},
                          stdout=subprocess.PIPE, check=True, timeout=240)
    result = json.loads(done.stdout)
    if "Landlock is " in result["report"].get("reason", ""):
        pytest.skip("this machine has no Landlock")
    return result["report"], result["asked"]


@pytest.mark.parametrize("kind", ["bubblewrap", "none"])
def test_the_network_is_blocked(tmp_path, kind):
    report, asked = check_page(tmp_path, kind)
    assert f"http://{OUTSIDE}/rules.js" in report["reason"] and "--allow-network" in report["reason"] and asked == []


@pytest.mark.parametrize("kind", ["bubblewrap", "landlock", "none"])
def test_when_it_is_allowed_the_users_own_services_stay_closed(tmp_path, kind):
    _, asked = check_page(tmp_path, kind, "--allow-network")
    assert asked == [f"{OUTSIDE}/heard", f"{OUTSIDE}/rules.js"]
