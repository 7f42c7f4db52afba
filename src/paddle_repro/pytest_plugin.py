"""Makes a pytest item of each cell of each `repro.yaml`.

Every pytest run loads this, so the rest of the package is imported only once a repro is found.
"""

from pathlib import Path

import pytest

_MANIFEST = "repro.yaml"


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("paddle-repro")
    group.addoption("--lane", help="The lane to run repros on.")
    group.addoption("--versions", help="Releases, ranges and sets. The default is quick.")
    group.addoption("--repro-runtime", choices=("sandbox", "docker", "host"))
    group.addoption("--repro-fresh", action="store_true", help="Never fork a trial.")
    group.addoption("--repro-vendor", action="store_true", help="Allow the vendor's downloads.")
    group.addoption("--repro-store", default=".paddle-repro", help="Where results are kept.")


def pytest_ignore_collect(collection_path: Path) -> bool | None:
    """A repro's own files must never be imported outside its container."""
    inside = (collection_path.parent / _MANIFEST).exists()
    return True if inside and collection_path.name != _MANIFEST else None


def pytest_collect_file(file_path: Path, parent: pytest.Collector) -> pytest.Collector | None:
    if file_path.name != _MANIFEST:
        return None
    from paddle_repro.pytest_items import ReproFile

    return ReproFile.from_parent(parent, path=file_path)
