"""The matrix, repros and locks that we ship, with those of the working folder on top."""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

from msgspec.structs import replace

from paddle_repro.cases.matrix import Lane, read_matrix
from paddle_repro.cases.repro import MANIFEST, Repro, bare_repro, read_repro
from paddle_repro.errors import BadInput, did_you_mean

_PACKAGE = Path(__file__).resolve().parent.parent
# The wheel carries these files inside the package. A checkout has them at its top.
BUNDLED = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent.parent


class Project:
    def __init__(self, folder: Path = Path()) -> None:
        self.folder = folder
        self.layers = [folder] if folder.resolve() == BUNDLED else [BUNDLED, folder]

    @cached_property
    def lanes(self) -> dict[str, Lane]:
        lanes: dict[str, Lane] = {}
        for layer in self.layers:
            if (path := layer / "matrix.yaml").exists():
                lanes = read_matrix(path, lanes)
        return lanes

    @cached_property
    def repro_folders(self) -> dict[str, Path]:
        manifests = (m for layer in self.layers for m in layer.glob(f"repros/*/{MANIFEST}"))
        return dict(sorted({m.parent.name: m.parent for m in manifests}.items()))

    def lane(self, name: str) -> Lane:
        if name.lower() not in self.lanes:
            hint = f"{did_you_mean(name, self.lanes)}The lanes are: {', '.join(self.lanes)}."
            raise BadInput(f'unknown lane "{name}"', hint)
        return self.lanes[name.lower()]

    def repros(self) -> list[Repro]:
        return list(self._repros)

    @cached_property
    def _repros(self) -> list[Repro]:
        return [read_repro(path, name, self.lanes) for name, path in self.repro_folders.items()]

    def repro(self, target: str, extra_files: Sequence[Path] = ()) -> Repro:
        """The repro that `target` stands for: a name, a folder or a script."""
        path = Path(target)
        folder = path.parent if path.name == MANIFEST else path
        if target and (folder / MANIFEST).exists():
            repro = read_repro(folder, str(folder), self.lanes)
        elif target in self.repro_folders:
            repro = read_repro(self.repro_folders[target], target, self.lanes)
        elif path.is_file():
            repro = bare_repro(path)
        elif path.is_dir():
            raise BadInput(
                f"{path}: has no {MANIFEST}",
                "Name a script, add one, or run a command in it: run -- pytest",
            )
        else:
            nearby = [str(p) for p in path.parent.glob("*.py")] + list(self.repro_folders)
            hint = f"{did_you_mean(target, nearby)}`paddle-repro list` shows the repros."
            raise BadInput(f'no repro or script "{target}"', hint)
        return replace(repro, extra_files=tuple(extra_files))
