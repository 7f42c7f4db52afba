"""Bytecode for a layer, compiled once for each distinct file. The root is read-only later."""

import os
import re
from collections.abc import Callable

from paddle_repro.envs.cache.cache import Cache
from paddle_repro.envs.cache.tree import MTIME, Tree
from paddle_repro.errors import SetupFailed
from paddle_repro.runtimes.container import Command, Container, Limits
from paddle_repro.runtimes.protocol import GUEST_CODE

_BATCH = 1000  # files; about 15 MB of source in memory at a time
# Test suites and build tools. Whatever imports one of them compiles it in each trial.
_SELDOM_IMPORTED = re.compile(r"/tests/|^bin/|/numpy/(distutils|f2py)/")


def add_bytecode(tree: Tree, python: str, start: Callable[[], Container], cache: Cache) -> None:
    tag = f"cpython-{python.replace('.', '')}"
    if _link_known(tree, tag):
        # Releases share most of their sources, and one compiler fills the cores.
        with cache.guard(f"bytecode-{python}"):
            if missing := _link_known(tree, tag):
                _compile(tree, tag, missing, start)


def _link_known(tree: Tree, tag: str) -> dict[str, list[str]]:
    """Gives the sources that are left, by the name that their bytecode will have in the store."""
    missing: dict[str, list[str]] = {}
    for source, (stored, _) in list(tree.entries.items()):
        if source.endswith(".py") and not _SELDOM_IMPORTED.search(source):
            path, name = _cached_as(source, tag), f"{stored}.{tag}"
            if path in tree.entries:
                continue
            size = tree.stored_size(name)
            if not (size and tree.link(path, (name, size))):
                missing.setdefault(name, []).append(source)
    return missing


def _compile(
    tree: Tree, tag: str, missing: dict[str, list[str]], start: Callable[[], Container]
) -> None:
    names = list(missing)
    program = {"compile_all.py": (GUEST_CODE / "compile_all.py").read_bytes()}
    line = f"compile_all.py {MTIME} {min(os.cpu_count() or 1, 4)}"
    with start() as container:
        for first in range(0, len(names), _BATCH):
            batch = {str(i): name for i, name in enumerate(names[first : first + _BATCH])}
            files = {i: (tree.root / missing[name][0]).read_bytes() for i, name in batch.items()}
            trial, made = container.build(Command(line, files | program, Limits(seconds=1800)))
            if trial.exit_code != 0:
                raise SetupFailed(f"compiling bytecode failed: {trial.text[-300:]}")
            for file, data in made.items():
                name = batch[file.removesuffix(".pyc")]
                for source in missing[name]:
                    tree.add_as(_cached_as(source, tag), data, name)


def _cached_as(source: str, tag: str) -> str:
    folder, _, file = source.rpartition("/")
    return f"{folder}/__pycache__/{file[:-3]}.{tag}.pyc"
