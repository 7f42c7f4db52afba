"""conda packages: made up, served by a local channel, and installed into layers."""

import bz2
import hashlib
import io
import json
import mmap
import random
import tarfile
from contextlib import ExitStack
from pathlib import PurePath

import pytest

from paddle_repro.cases.project import BUNDLED, Project
from paddle_repro.envs.environments import Environments
from paddle_repro.envs.fetch.bzip2_blocks import OVERLAP, block_starts, decompress_blocks
from paddle_repro.envs.install.packages import unwanted
from paddle_repro.envs.resolve.locks import Lock, LockedFile, read_lock
from paddle_repro.envs.resolve.package_spans import with_spans
from paddle_repro.errors import SetupFailed
from paddle_repro.model.digest import digest

MB = 1 << 20
PLACEHOLDER = "/where/it/was/built"
LEAVE_OUT = ("lib/huge*",)
TOOLKIT = {
    "bin/config": f"prefix={PLACEHOLDER}".encode(),
    "lib/huge.a": random.Random(1).randbytes(2 * MB),
    "lib/runtime.so.1": random.Random(2).randbytes(150_000),
    "lib/runtime.so": PurePath("runtime.so.1"),
    "lib/huge.so": random.Random(3).randbytes(MB),
}


def publish(index, name, files, version="1.0", noarch=False):
    """A path in place of a file's content makes it a link."""
    paths = [
        {"_path": path, "path_type": "softlink" if isinstance(data, PurePath) else "hardlink"}
        | ({"prefix_placeholder": PLACEHOLDER, "file_mode": "text"} if "bin/" in path else {})
        for path, data in files.items()
    ]
    about = {"name": name, "version": version, "build": "0", "build_number": 0}
    info = {"index": about, "paths": {"paths": paths, "paths_version": 1}}
    if noarch:
        about["noarch"] = "python"
    described = {f"info/{kind}.json": json.dumps(data).encode() for kind, data in info.items()}
    packed = io.BytesIO()
    with tarfile.open(fileobj=packed, mode="w:bz2", compresslevel=1) as tar:
        for path, data in (described | files).items():
            member = tarfile.TarInfo(path)
            if isinstance(data, PurePath):
                member.type, member.linkname, data = tarfile.SYMTYPE, str(data), b""
            member.size = len(data)
            tar.addfile(member, io.BytesIO(data))
    file = f"{name}-{version}-0.tar.bz2"
    data = index.files[file] = packed.getvalue()
    subdir = "noarch" if noarch else "linux-64"
    return LockedFile(f"{subdir}/{file}", hashlib.sha256(data).hexdigest(), len(data))


@pytest.fixture
def layers(index, tmp_path, monkeypatch):
    monkeypatch.setenv("PADDLE_REPRO_CACHE", str(tmp_path / "cache"))
    monkeypatch.setenv("CONDA_CHANNEL_ALIAS", index.url)
    with Environments(Project(BUNDLED)) as environments:
        yield environments.layers


def install(layers, lock, leave_out=LEAVE_OUT):
    with ExitStack() as lease:
        return layers.prefix(lock, "linux-x86_64", "/opt/system", lease, leave_out)


def listing(root):
    return {
        str(path.relative_to(root)): path.readlink() if path.is_symlink() else path.read_bytes()
        for path in root.rglob("*")
        if not path.is_dir()
    }


def test_a_package_that_two_layers_have_is_downloaded_once(layers, index):
    common = publish(index, "common", {"lib/a.1": b"a", "lib/a": PurePath("a.1"), "lib/none": b""})
    for name in ("first", "second"):
        own = publish(index, name, {f"bin/{name}": PLACEHOLDER.encode()})
        assert listing(install(layers, Lock("", (common, own)))) == {
            "lib/a.1": b"a",
            "lib/a": PurePath("a.1"),
            "lib/none": b"",
            f"bin/{name}": b"/opt/system",
        }
    assert index.downloads.count("common-1.0-0.tar.bz2") == 1


def test_a_package_of_pure_python_goes_to_the_python_of_each_layer(layers, index):
    pure = publish(index, "pure", {"site-packages/pure.py": b"pass"}, noarch=True)
    for version in ("3.8", "3.11"):
        python = publish(index, "python", {"bin/python": b"python"}, f"{version}.1")
        files = listing(install(layers, Lock("", (python, pure))))
        assert set(files) == {"bin/python", f"lib/python{version}/site-packages/pure.py"}


def test_a_package_can_put_files_behind_a_link_of_another(layers, index):
    sysroot = publish(index, "sysroot", {"lib": PurePath("lib64"), "lib64/libc.so": b"c"})
    compiler = publish(index, "compiler", {"lib/gcc": TOOLKIT["lib/runtime.so.1"]})
    root = install(layers, Lock("", (compiler, sysroot)))
    assert {path.name for path in (root / "lib64").iterdir()} == {"libc.so", "gcc"}


def test_no_file_is_put_behind_a_link_that_leads_outside(layers, index, tmp_path):
    (outside := tmp_path / "outside").mkdir()
    link = publish(index, "link", {"lib": PurePath("../../../../../outside")})
    with pytest.raises(SetupFailed):
        install(layers, Lock("", (link, publish(index, "other", {"lib/file": b"x"}))))
    assert not list(outside.iterdir())


@pytest.fixture
def toolkit(layers, index, tmp_path):
    whole = Lock("", (publish(index, "toolkit", TOOLKIT),))
    lock = with_spans(whole, LEAVE_OUT, layers.downloader(), tmp_path)
    index.serves_ranges, index.sent = True, 0
    return lock


def downloaded(layers, index, lock):
    """Installs the toolkit, checks its files, and gives the megabytes that were downloaded."""
    wanted = {name: data for name, data in TOOLKIT.items() if "huge" not in name}
    same = listing(install(layers, lock)) == wanted | {"bin/config": b"prefix=/opt/system"}
    assert same
    return index.sent / MB


def test_what_is_left_out_of_a_package_is_not_downloaded(layers, index, toolkit):
    assert downloaded(layers, index, toolkit) == toolkit.size / MB < 0.6


@pytest.mark.parametrize("fault", ["shifted", "short", "corrupt"])
def test_a_bad_range_of_a_package_is_fetched_again(layers, index, toolkit, fault):
    index.faults["toolkit-1.0-0.tar.bz2"] = [fault]
    assert downloaded(layers, index, toolkit) < 2


def test_a_channel_that_ignores_ranges_gives_the_same_files(layers, index, toolkit):
    index.serves_ranges = False
    assert downloaded(layers, index, toolkit) > 3


def test_a_lane_that_leaves_out_less_gets_the_whole_package(layers, toolkit):
    assert (install(layers, toolkit, leave_out=()) / "lib/huge.a").exists()


def test_each_bzip2_block_can_be_read_on_its_own():
    content = random.Random(0).randbytes(1_500_000).hex().encode()
    packed = bz2.compress(content, 1)
    with mmap.mmap(-1, len(packed)) as data:
        data.write(packed)
        starts = block_starts(data)
    ends = [*starts[1:], len(packed) - 11]
    blocks = [packed[first : last + OVERLAP + 1] for first, last in zip(starts, ends, strict=True)]
    same = b"".join(piece for block in blocks for piece in decompress_blocks(block)) == content
    assert same and len(blocks) > 24


def test_the_committed_spans_are_for_what_is_left_out_today():
    lanes = Project(BUNDLED).lanes.values()
    current = {"", *(digest(unwanted(lane.leave_out)) for lane in lanes)}
    assert {read_lock(path).spans_for for path in BUNDLED.glob("locks/conda/*/*")} <= current
