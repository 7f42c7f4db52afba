"""--keep: the files that each cell wrote, under a folder for each release."""

import os
import re
import shutil
from collections.abc import Sequence
from pathlib import Path, PurePosixPath

import msgspec

from paddle_repro.cases.disk import write_atomically
from paddle_repro.errors import BadInput
from paddle_repro.execute.cell_spec import CellSpec
from paddle_repro.execute.execution import Result
from paddle_repro.model.digest import digest

_LIST = ".paddle-repro-kept.json"  # the files that we wrote, which alone may be replaced
_DRAFT = ".paddle-repro-draft-"


class Kept:
    def __init__(self, folder: Path, specs: Sequence[CellSpec]) -> None:
        """Refuses a folder that holds files of the user's where ours would go."""
        self._folder = folder
        self._several = len({spec.series.case.name for spec in specs}) > 1
        try:
            listed = (folder / _LIST).read_bytes() if (folder / _LIST).exists() else b"[]"
            self._ours = msgspec.json.decode(listed, type=set[str])
            folder.mkdir(parents=True, exist_ok=True)
        except (OSError, msgspec.DecodeError) as error:
            raise BadInput(
                f"--keep {folder}: can't be used ({error})", "Name another folder."
            ) from None
        for spec in specs:
            self._earlier_files(spec)

    def write(self, spec: CellSpec, result: Result) -> None:
        """In place of what an earlier run of the cell left, which stays until all is written."""
        if not result.attempt.observations:  # it could not run, so it replaces nothing
            return
        place = self._place(spec)
        files = {name: data for name, data in result.made.items() if _is_inside(name)}
        names, earlier = {f"{place}/{name}" for name in files}, self._earlier_files(spec)
        top, draft = self._folder / place, self._folder / f"{_DRAFT}{digest(place)}"
        try:
            shutil.rmtree(draft, ignore_errors=True)  # a killed run's
            draft.mkdir()
            for name, data in files.items():
                (draft / name).parent.mkdir(parents=True, exist_ok=True)
                (draft / name).write_bytes(data)
            self._note(self._ours | names)  # first, so that an interruption disowns nothing
            for name in earlier:
                (self._folder / name).unlink()
            for parent, _, _ in os.walk(top, topdown=False):
                Path(parent).rmdir()
            top.parent.mkdir(exist_ok=True)
            draft.rename(top)
            self._note(self._ours - set(earlier) | names)
        except OSError as error:
            hint = "Free some space, or name another folder."
            raise BadInput(f"--keep {self._folder}: {error.strerror}", hint) from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)

    def _note(self, ours: set[str]) -> None:
        self._ours = ours
        write_atomically(self._folder / _LIST, msgspec.json.encode(sorted(ours)))

    def _place(self, spec: CellSpec) -> str:
        name = re.sub(r"[^\w.-]+", "-", spec.series.case.name).strip(".-")
        return f"{spec.version}/{name}" if self._several else spec.version

    def _earlier_files(self, spec: CellSpec) -> list[str]:
        top = self._folder / self._place(spec)
        found = [
            p
            for p in (self._folder / spec.version, top, *top.rglob("*"))
            if p.is_symlink() or p.is_file()
        ]
        names = list(dict.fromkeys(path.relative_to(self._folder).as_posix() for path in found))
        for name in names:
            if name not in self._ours or (self._folder / name).is_symlink():
                hint = "Name another folder with --keep, or move the file away."
                raise BadInput(f"{self._folder / name}: exists, and --keep did not write it", hint)
        return names


def _is_inside(name: str) -> bool:
    path = PurePosixPath(name)
    return not path.is_absolute() and ".." not in path.parts
