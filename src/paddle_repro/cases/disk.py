"""Reading and writing the files that users keep."""

import os
import threading
from pathlib import Path

from paddle_repro.errors import BadInput


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise BadInput(f"{path}: {error.strerror}", "Check the path and its permissions.") from None
    if len(data) > limit:
        raise BadInput(f"{path}: larger than the limit of {limit >> 20} MB", "Make it smaller.")
    return data


def write_atomically(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{path.name[:50]}.{os.getpid()}-{threading.get_ident()}")
    try:
        draft.write_bytes(data)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def write_named_file(path: Path, data: bytes) -> None:
    """A file that the user named, which may be a link, or a device such as /dev/stdout."""
    if path.exists() and not path.is_file():
        path.write_bytes(data)
    else:
        write_atomically(path.resolve(), data)


def refuse_newer_format(where: object, found: object, known: int) -> int:
    """Give the format, if it is `known` or an older one."""
    if str(found) not in map(str, range(1, known + 1)):
        raise BadInput(
            f"{where}: has format {found}, and this release reads up to format {known}",
            "Upgrade paddle-repro. The file was left as it is.",
        )
    return int(str(found))


def holds_home(path: Path) -> bool:
    """Whether showing this resolved path to a trial would show the whole home folder."""
    return Path.home().resolve().is_relative_to(path)
