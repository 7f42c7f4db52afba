"""The folders that a trial may write. Runs in the container, on Python 2.7 or 3."""

import os

FOLDERS = []  # type: list[str]  # the working folder, the temporary one, and any others


def fill(folder, files):
    # type: (str, dict[str, bytes]) -> None
    for name, data in files.items():
        path = os.path.join(folder.encode("utf-8"), name.encode("utf-8"))
        if not os.path.isdir(os.path.dirname(path)):
            os.makedirs(os.path.dirname(path))
        with open(path, "wb") as file:
            file.write(data)
        os.chmod(path, 0o755)


def collect(folder, given):
    # type: (str, dict[str, bytes]) -> dict[str, bytes]
    """The files that are new, or differ from those `given`."""
    files = {}
    top = folder.encode("utf-8")
    for parent, _, names in os.walk(top):
        for path in (os.path.join(parent, name) for name in names):
            name = os.path.relpath(path, top).decode("utf-8", "replace")
            if os.path.isfile(path) and "__pycache__/" not in name:
                with open(path, "rb") as file:
                    data = file.read()
                if given.get(name) != data:
                    files[name] = data
    return files


def is_full(folder):
    # type: (str) -> bool
    status = os.statvfs(folder)
    return status.f_bavail == 0 or (status.f_files > 0 and status.f_favail == 0)


def wipe(folder):
    # type: (str) -> None
    os.chmod(folder, 0o1777)
    for path in (os.path.join(folder, name) for name in os.listdir(folder)):
        if os.path.isdir(path) and not os.path.islink(path):
            wipe(path)
            os.rmdir(path)
        else:
            os.unlink(path)
