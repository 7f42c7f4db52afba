"""The folder of a scan's scripts and reports. It never replaces a file that we did not write."""

import hashlib
import itertools
import os
import re
from pathlib import Path

import msgspec

from paddle_repro.cases.disk import write_atomically
from paddle_repro.errors import BadInput
from paddle_repro.report.public import to_json
from paddle_repro.report.scan.formats import PAGE, render_markdown, render_page
from paddle_repro.report.scan.result import ScanResult

SUMMARY, FINDINGS = "summary.md", "findings.json"
_SCRIPTS = "scripts"
_LEDGER = ".written-by-scan.json"
_LONGEST_NAME = 100
_HINT = "Name another folder with --output."


class _Ledger(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """The hashes that each of our files may have. One that was edited is no longer ours."""

    written: dict[str, list[str]]


class OutputFolder:
    """It is checked when it is made, before the work, so that none of that is lost."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._placed: set[Path] = set()
        try:
            self._refuse_unwritable()
            self._written = self._read_ledger()
            self._refuse_foreign()
        except OSError as error:
            raise self._unwritable(error.strerror) from None

    def place_script(self, api: str, kind: str) -> Path:
        stem = re.sub(r"[^A-Za-z0-9_]+", "-", f"{api.removeprefix('paddle.')}-{kind}")
        endings = itertools.chain([""], (f"-{number}" for number in itertools.count(2)))
        paths = (self.path / _SCRIPTS / f"{stem[-_LONGEST_NAME:].lower()}{e}.py" for e in endings)
        path = next(path for path in paths if path not in self._placed and self._is_free(path))
        self._placed.add(path)
        return path

    def write(self, result: ScanResult) -> None:
        """Our scripts of an earlier scan go, so that the folder shows one scan."""
        texts = {Path(finding.script): finding.text for finding in result.findings}
        texts[self.path / PAGE] = render_page(result)
        texts[self.path / SUMMARY] = f"{render_markdown(result)}\n"
        texts[self.path / FINDINGS] = f"{to_json(result)}\n"
        new = {self._name(path): [_hash(text.encode())] for path, text in texts.items()}
        try:
            self._refuse_foreign()
            (self.path / _SCRIPTS).mkdir(parents=True, exist_ok=True)
            # First both old and new, so that every file is known to be ours if this is cut short.
            both = {name: hashes + self._written.get(name, []) for name, hashes in new.items()}
            self._write_ledger(self._written | both)
            for path in (self.path / _SCRIPTS).glob("*.py"):
                if path not in texts and self._is_free(path):
                    path.unlink()
            for path, text in texts.items():
                write_atomically(path, text.encode())
            self._write_ledger(new)
        except OSError as error:
            raise self._unwritable(error.strerror) from None

    def _refuse_unwritable(self) -> None:
        scripts = (self.path / _SCRIPTS).absolute()
        nearest = next(path for path in (scripts, *scripts.parents) if os.path.lexists(path))
        if not nearest.is_dir():
            raise self._unwritable(f"{nearest.name} is not a folder")
        if not os.access(nearest, os.W_OK | os.X_OK):
            raise self._unwritable("Permission denied")

    def _refuse_foreign(self) -> None:
        for name in (PAGE, SUMMARY, FINDINGS):
            if not self._is_free(self.path / name):
                raise _foreign(self.path / name)

    def _is_free(self, path: Path) -> bool:
        if path.is_symlink() or not path.is_file():
            return not os.path.lexists(path)
        hashes = self._written.get(self._name(path))
        return hashes is not None and _hash(path.read_bytes()) in hashes

    def _name(self, path: Path) -> str:
        return path.relative_to(self.path).as_posix()

    def _read_ledger(self) -> dict[str, list[str]]:
        path = self.path / _LEDGER
        try:
            known = os.path.lexists(path)
            return msgspec.json.decode(path.read_bytes(), type=_Ledger).written if known else {}
        except msgspec.DecodeError:
            raise _foreign(path) from None

    def _write_ledger(self, written: dict[str, list[str]]) -> None:
        write_atomically(self.path / _LEDGER, msgspec.json.encode(_Ledger(written)))

    def _unwritable(self, reason: str | None) -> BadInput:
        return BadInput(f"{self.path}: can't be written: {reason}", _HINT)


def _foreign(path: Path) -> BadInput:
    hint = "Name another folder with --output, or delete that file first."
    return BadInput(f"{path}: exists, and is not as a scan wrote it", hint)


def _hash(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
