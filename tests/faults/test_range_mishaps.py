"""Downloads of ranges that are killed or fill the disk. tests/envs/test_spans.py spoils them."""

import json
import random
import signal

import pytest

pytestmark = pytest.mark.releases
RUN = ("divide", "--versions", "1.0")


@pytest.fixture(autouse=True)
def locked(toy, index):
    matrix = (toy.folder / "matrix.yaml").read_text()
    toy.write("matrix.yaml", matrix + "    leave_out: [toy/unused.so]")
    members = {"toy/__init__.py": "from os import abort as divide"}
    for name in ("first", "unused", "last"):
        members[f"toy/{name}.so"] = random.Random(name).randbytes(3 << 20)
    index.publish("toy", "1.0", members)
    toy("env", "lock", "--lane", "toy", "--versions", "1.0")
    assert json.loads((toy.folder / "locks/toy/linux-x86_64/1.0.json").read_text())["spans"]
    index.serves_ranges = True


def test_a_kill_among_the_ranges_leaves_no_half_file(toy, killed_at):
    with killed_at("os.link", "last.so"):
        toy("run", *RUN, status=-signal.SIGKILL)
    assert toy.statuses(*RUN) == ["crash"]
    for name in ("first", "last"):
        (path,) = toy.cache.glob(f"layers/site-*/root/**/{name}.so")
        is_whole = path.read_bytes() == random.Random(name).randbytes(3 << 20)
        assert is_whole


def test_a_full_disk_among_the_ranges_is_an_error_that_says_so(toy, full_disk):
    with full_disk(toy.cache, 4000, lasting=False):
        (cell,) = toy.cells(*RUN, status=3)
    assert cell["status"] == "error"
    assert "no space is left" in cell["reason"]
