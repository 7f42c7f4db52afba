"""A project's dependencies, from requirements files and pyproject.toml."""

import os
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path

import msgspec
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from paddle_repro.cases.disk import read_bytes
from paddle_repro.cases.matrix import without_secrets
from paddle_repro.cases.repro import check_requirement
from paddle_repro.crash import decode
from paddle_repro.errors import BadInput

_MAX_BYTES = 4 << 20  # a lock with every hash has under 1 MB
_INCLUDE = re.compile(r"(?:-r|--requirement)[\s=]*+(.+)")
_ITSELF = re.compile(r"(?:(?:-e|--editable)[\s=]*)?\./?(?:\[.*\])?")
_OPTION = re.compile(r"-(?!e|-editable)-?[A-Za-z]")
_CONTINUED = "\\"
_TEST_GROUPS = ("test", "tests", "testing")


class _Table(msgspec.Struct, rename="kebab"):
    name: str = ""
    dependencies: tuple[str, ...] = ()
    optional_dependencies: dict[str, tuple[str, ...]] = {}
    scripts: dict[str, str] = {}
    dynamic: tuple[str, ...] = ()


class _Files(msgspec.Struct):
    file: str | tuple[str, ...] = ()


class _Dynamic(msgspec.Struct):
    dependencies: _Files = msgspec.field(default_factory=_Files)


class _Setuptools(msgspec.Struct):
    dynamic: _Dynamic = msgspec.field(default_factory=_Dynamic)


class _Poetry(msgspec.Struct):
    dependencies: dict[str, object] = {}


class _Tools(msgspec.Struct):
    poetry: _Poetry = msgspec.field(default_factory=_Poetry)
    setuptools: _Setuptools = msgspec.field(default_factory=_Setuptools)


class Pyproject(msgspec.Struct, rename="kebab"):
    tool: _Tools = msgspec.field(default_factory=_Tools)
    project: _Table = msgspec.field(default_factory=_Table)
    dependency_groups: dict[str, tuple[str | dict[str, str], ...]] = {}


class Requirements:
    """What was read, and a note on each line that was not taken."""

    def __init__(self, own_projects: Sequence[str]) -> None:
        self.taken: list[str] = []
        self.notes: list[str] = []
        self._own = own_projects
        self._read: set[Path] = set()

    def add_file(self, path: Path, for_tests: bool = False, within: Path | None = None) -> None:
        """A file that the user did not name may be a stranger's choice, so it must lie `within`."""
        if path.resolve() in self._read:
            return
        if within and not _is_in_sight(path, within):
            self.notes.append(f"{path} is hidden or outside the project. To read it, add -r {path}")
            return
        self._read.add(path.resolve())
        if path.suffix.lower() == ".toml":
            self._add_pyproject(path, for_tests)
            return
        for number, line in _logical_lines(decode(read_bytes(path, _MAX_BYTES))):
            where = f"{path}:{number}"
            if included := _INCLUDE.fullmatch(line):
                name = included[1].strip("'\"").replace("\\", "/")
                self.add_file(path.parent / name, within=within)
            elif _OPTION.match(line):
                self.notes.append(f"{where}: {line.split()[0].partition('=')[0]} is ignored")
            elif not _ITSELF.fullmatch(line):
                self.add(re.split(r"\s--?[a-z]", line)[0].strip(), where)  # such as --hash

    def add(self, text: str, where: str) -> None:
        name = re.match(r"[\w.-]*", text)
        if name and canonicalize_name(name[0]) in self._own:
            self.notes.append(f"{where}: {name[0]} is set aside, since --versions chooses Paddle")
            return
        try:
            check_requirement(text)
        except ValueError:
            message = f'{where}: "{without_secrets(text)}" is not a name with versions'
            hint = (
                "Write it as numpy==1.26.4, as `pip list --format=freeze` does. "
                "A URL or a path is never installed."
            )
            raise BadInput(message, hint) from None
        self.taken.append(str(Requirement(text)))

    def _add_pyproject(self, path: Path, for_tests: bool) -> None:
        file = read_pyproject(path)
        project, groups = file.project, _TEST_GROUPS if for_tests else ()
        texts = [*project.dependencies]
        for group in groups:
            texts += project.optional_dependencies.get(group, ())
            texts += (
                text for text in file.dependency_groups.get(group, ()) if isinstance(text, str)
            )
        for text in texts:
            if canonicalize_name(re.split(r"[^\w.-]", text)[0]) != canonicalize_name(project.name):
                self.add(text, str(path))
        named = file.tool.setuptools.dynamic.dependencies.file
        for name in [named] if isinstance(named, str) else named:
            self.add_file(path.parent / name, within=path.parent)
        if "dependencies" in project.dynamic and not named:
            self.notes.append(f"{path}: its dependencies are dynamic. Name their file with -r")
        elif not project.dependencies and file.tool.poetry.dependencies.keys() - {"python"}:
            self.notes.append(
                f"{path}: Poetry's table is not read. Export it, and name that with -r"
            )


def read_pyproject(path: Path) -> Pyproject:
    try:
        return msgspec.convert(tomllib.loads(decode(read_bytes(path, _MAX_BYTES))), Pyproject)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise BadInput(f"{path}: {error}", "Correct it there.") from None


def _is_in_sight(path: Path, folder: Path) -> bool:
    parts = Path(os.path.relpath(path.resolve(), folder.resolve())).parts
    return not any(part.startswith(".") for part in parts)


def _logical_lines(text: str) -> Iterator[tuple[int, str]]:
    """Without comments and blank lines, and with continued lines joined."""
    held, first = "", 0
    for number, line in enumerate([*text.replace("\xa0", " ").splitlines(), ""], 1):
        line = re.sub(r"(^|\s)#.*", "", line).rstrip()
        first = first if held else number
        held += line.removesuffix(_CONTINUED)
        if not line.endswith(_CONTINUED):
            yield from [(first, held.strip())] if held.strip() else ()
            held = ""
