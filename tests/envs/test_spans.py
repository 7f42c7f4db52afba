"""Downloads of only the ranges that a lock names."""

import json
import random
import struct

import pytest

pytestmark = pytest.mark.releases
MB = 1 << 20
WHEEL = "toy-1.0-py3-none-any.whl"


def text(seed, size):
    """It packs to over half its size, in blocks that have codes of their own."""
    return random.Random(seed).randbytes(size // 2).hex().encode()


def gpu_code(seed):
    unlike_text = text(seed, 8 * MB).translate(bytes(range(256))[::-1])
    payload = struct.pack("<HH", 2, 0x0101) + unlike_text
    return struct.pack("<IHHQ", 0xBA55ED50, 1, 16, len(payload)) + payload


@pytest.fixture
def locked(toy, index):
    matrix = (toy.folder / "matrix.yaml").read_text()
    toy.write("matrix.yaml", matrix + "    leave_out: [toy/unused.so]")
    for version in ("1.0", "2.0"):
        members = {
            "toy/__init__.py": f"from os import abort as divide  # {version}",
            "toy/core.so": text(version, MB) + gpu_code(version) + text("end", MB),
            "toy/unused.so": text("unused", 3 * MB),
            "toy/mkl.so": text("shared", 3 * MB),
            "toy/last.py": "",
        }
        index.publish("toy", version, members)
    toy.env["PADDLE_REPRO_HTTP_TIMEOUT"] = "2"
    toy("env", "lock", "--lane", "toy", "--versions", "1.0,2.0")
    index.serves_ranges, index.sent = True, 0
    return toy


def installed(toy, index, version="1.0"):
    """Builds the release, checks its files, and gives the megabytes that were downloaded."""
    before = index.sent
    assert toy.statuses("divide", "--versions", version) == ["crash"]
    (folder,) = (
        path.parent
        for path in toy.cache.glob("layers/site-*/root/lib/*/*/toy/__init__.py")
        if version in path.read_text()
    )
    core = text(version, MB) + bytes(len(gpu_code(version))) + text("end", MB)
    assert {path.name for path in folder.glob("*.*")} == {
        "__init__.py",
        "core.so",
        "mkl.so",
        "last.py",
    }
    assert {path.name.split(".")[0] for path in folder.glob("__pycache__/*")} == {"__init__"}
    same = (folder / "core.so").read_bytes() == core
    assert same and (folder / "mkl.so").read_bytes() == text("shared", 3 * MB)
    return (index.sent - before) / MB


def test_gpu_code_and_what_is_left_out_or_cached_are_not_downloaded(locked, index):
    assert len(index.files[WHEEL]) > 9 * MB
    assert installed(locked, index) < 4.5
    assert installed(locked, index, "2.0") < 2.8


@pytest.mark.parametrize("ranges", [True, False])
def test_onednn_under_its_old_name_is_a_link(toy, index, ranges):
    libraries = {"libdnnl.so.1": text("dnnl", 3 * MB), "libmkldnn.so.0": text("twin", 3 * MB)}
    members = {f"paddle/libs/{name}": content for name, content in libraries.items()}
    index.publish("toy", "1.0", members | {"toy/__init__.py": "from os import abort as divide"})
    toy("env", "lock", "--lane", "toy", "--versions", "1.0")
    index.serves_ranges, index.sent = ranges, 0
    toy("env", "build", "--lane", "toy", "--versions", "1.0")
    (twin,) = toy.cache.glob("layers/site-*/root/**/libmkldnn.so.0")
    assert twin.samefile(twin.with_name("libdnnl.so.1"))
    assert (index.sent < 2 * MB) == ranges


def drop_spans(toy):
    path = toy.folder / "locks/toy/linux-x86_64/1.0.json"
    lock = json.loads(path.read_text())
    del lock["spans"], lock["spans_for"]
    path.write_text(json.dumps(lock | {"format": 1}))


def test_a_lock_without_spans_gives_the_same_files(locked, index):
    drop_spans(locked)
    assert installed(locked, index) > 9


def test_a_server_that_ignores_ranges_gives_the_whole_wheel(locked, index):
    index.serves_ranges = False
    assert installed(locked, index) > 9


def test_a_lane_that_leaves_out_less_does_not_use_the_spans(locked, index):
    matrix = (locked.folder / "matrix.yaml").read_text()
    locked.write("matrix.yaml", matrix.replace("toy/unused.so", ""))
    locked("run", "divide", "--versions", "1.0")
    assert list(locked.cache.glob("layers/site-*/root/**/unused.so"))


@pytest.mark.parametrize("fault", ["shifted", "short", "corrupt", "cut"])
def test_a_bad_range_is_fetched_again(locked, index, fault):
    index.faults[WHEEL] = [fault] * 2
    assert installed(locked, index) < 9
    assert not index.faults[WHEEL]


def test_ranges_that_stay_wrong_give_way_to_the_whole_wheel(locked, index):
    index.faults[WHEEL] = ["shifted"] * 99
    assert installed(locked, index) > 9


def test_a_download_that_is_cut_again_and_again_goes_on_from_there(toy, index):
    index.publish_toy("1.0", "def divide(): os.abort()", padding=16 * MB)
    toy("env", "lock", "--lane", "toy", "--versions", "1.0")
    drop_spans(toy)
    index.serves_ranges, index.sent, index.faults[WHEEL] = True, 0, ["cut"] * 4
    assert toy.statuses("divide", "--versions", "1.0") == ["crash"]
    assert index.sent < 18 * MB


def test_the_next_run_keeps_the_spans_that_came_before_the_network_went(locked, index):
    lock = json.loads((locked.folder / "locks/toy/linux-x86_64/1.0.json").read_text())
    index.unreachable_from = lock["spans"][-1]["ranges"][-1][0]
    assert locked.statuses("divide", "--versions", "1.0", status=3) == ["error"]
    index.unreachable_from = None
    assert installed(locked, index) < 0.1
    assert not list(locked.cache.glob("layers/*.partial"))
