import json
import signal

import pytest

pytestmark = pytest.mark.releases
DIFF = ("diff", "s.py", "--lane", "toy", "--versions", "3.0,4.0", "--repeat", "2")


@pytest.fixture(autouse=True)
def script(toy):
    toy.write("s.py", "import toy\nprint('loss', toy.__version__)")


def changes(toy, status):
    result = json.loads(toy(*DIFF, "--json", status=status).stdout)
    return [(c["kind"], c["direction"], c["cause"]) for c in result["changes"]]


def test_a_killed_diff_leaves_the_store_sound_and_nothing_running(toy, killed_at, survivors):
    with killed_at("open", "kept.json"):
        toy(*DIFF, "--keep", "kept", status=-signal.SIGKILL)
    assert not survivors(str(toy.cache))
    stored = json.loads(toy("report", "--json").stdout)["cells"]
    assert [cell["status"] for cell in stored] == ["pass", "pass"]
    assert changes(toy, 1) == [("output", "worse", "paddle")]


def test_a_release_that_cannot_be_downloaded_is_no_change(toy, index):
    toy("env", "lock", "--lane", "toy", "--versions", "3.0,4.0")
    index.faults["toy-4.0-py3-none-any.whl"] = [404] * 99
    assert changes(toy, 3) == [("exit", "unknown", None)]


def test_a_full_cache_is_no_change(toy, index, full_disk):
    index.publish_toy("4.0", "", padding=8 << 20)
    with full_disk(toy.cache, 4000, lasting=False):
        assert changes(toy, 3) == [("exit", "unknown", None)]


def test_a_full_store_is_no_verdict_and_keeps_what_it_had(toy, full_disk):
    toy("run", "divide", "--versions", "4.0")
    toy.write("s.py", "import os\nprint(os.urandom(100000).hex())")
    with full_disk(toy.folder / ".paddle-repro", 64):
        assert "disk is full" in toy(*DIFF, status=3).stderr
    stored = json.loads(toy("report", "--json").stdout)["cells"]
    assert "pass" in [cell["status"] for cell in stored if cell["repro"] == "divide"]
