"""Scans of a `toy` that holds just enough of Paddle and numpy to have an interface."""

import json
import signal

import pytest

pytestmark = pytest.mark.releases
SCAN = ("scan", "--lane", "toy", "--versions", "3.0,4.0", "--only", "api", "--output", "out")
PADDLE = "class Tensor: pass\ndef stays(): pass\ndef goes(): pass\n__all__ = ['stays', 'goes']\n"


@pytest.fixture(autouse=True)
def releases(toy, index):
    matrix = (toy.folder / "matrix.yaml").read_text()
    toy.write("matrix.yaml", matrix.replace("module: toy", "module: paddle"))
    for version, source in (("3.0", PADDLE), ("4.0", PADDLE + "del goes")):
        index.publish("toy", version, {"paddle/__init__.py": source, "numpy.py": ""})


def found(toy):
    result = json.loads(toy(*SCAN, "--json", status=1).stdout)
    assert json.loads((toy.folder / "out/findings.json").read_text()) == result
    return [(one["api"], one["kind"]) for one in result["findings"]]


def test_a_killed_scan_goes_on(toy, killed_at, survivors):
    for event, word in (("os.rename", "journal"), ("os.rename", "out/findings.json")):
        with killed_at(event, word):
            toy(*SCAN, status=-signal.SIGKILL)
        assert not survivors(str(toy.cache))
    assert found(toy) == [("paddle.goes", "removed")]


def test_a_bad_download_is_no_finding_and_is_not_remembered(toy, index):
    toy("env", "lock", "--lane", "toy", "--versions", "3.0,4.0")
    index.faults["toy-4.0-py3-none-any.whl"] = [404] * 99
    assert "404" in toy(*SCAN, status=3).stderr
    index.faults.clear()
    assert found(toy) == [("paddle.goes", "removed")]


def test_a_scan_goes_on_after_its_journal_filled_the_disk(toy, full_disk):
    with full_disk(toy.folder / ".paddle-repro", 4):
        assert "No space left" in toy(*SCAN, status=2).stderr
    assert found(toy) == [("paddle.goes", "removed")]


def test_a_scan_goes_on_after_its_output_filled_the_disk(toy, full_disk):
    with full_disk(toy.folder / "out", 8):
        assert "No space left" in toy(*SCAN, status=2).stderr
    assert found(toy) == [("paddle.goes", "removed")]
