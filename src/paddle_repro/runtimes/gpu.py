"""The host's NVIDIA card and driver."""

import re
import shutil
import subprocess
from functools import cache
from pathlib import Path

import msgspec

from paddle_repro.runtimes.protocol import Mount

# Where Docker's NVIDIA runtime has always put the driver, so one search path serves both.
DRIVER_FOLDER = "/usr/local/nvidia/lib64"
_MOUNTED_AT = "/opt/driver"
LIBRARY_PATH = (DRIVER_FOLDER, _MOUNTED_AT)


class Card(msgspec.Struct, frozen=True):
    name: str
    capability: float


@cache
def card() -> Card | None:
    """The first card, which is the one that Paddle takes."""
    listing = _output("nvidia-smi", "--query-gpu=name,compute_cap", "--format=csv,noheader")
    found = re.match(r"(.+), (\d+\.\d+)", listing)
    return Card(found[1], float(found[2])) if found else None


def devices() -> list[str]:
    return sorted(str(path) for name in ("nvidia*", "dxg") for path in Path("/dev").glob(name))


@cache
def driver_mounts() -> tuple[Mount, ...]:
    """The libraries that must match the kernel module, and so can only come from the host."""
    listing = _output("/sbin/ldconfig", "-p")
    pattern = r"^\s*(lib(?:cuda|nvidia-[\w-]+)\.so\S*) \(.*64.*\) => (.+)$"
    libraries = dict(re.findall(pattern, listing, re.M))
    mounts = [Mount(Path(path), f"{_MOUNTED_AT}/{name}") for name, path in libraries.items()]
    return (*mounts, Mount(Path("/sys"), "/sys"))


def _output(program: str, *arguments: str) -> str:
    if not shutil.which(program):
        return ""
    return subprocess.run([program, *arguments], capture_output=True, text=True).stdout
