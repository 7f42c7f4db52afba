"""Runs a scan's cells, and keeps each result, so that an interrupted scan goes on from there."""

import zlib
from collections.abc import Callable, Sequence
from concurrent.futures import as_completed
from functools import cache
from pathlib import Path
from typing import TypeVar

import msgspec

from paddle_repro.cases.disk import write_atomically
from paddle_repro.errors import BadInput
from paddle_repro.execute.cell_spec import CellSpec
from paddle_repro.execute.execution import Result, reuse_key
from paddle_repro.execute.session import Session
from paddle_repro.model.digest import digest
from paddle_repro.model.observation import Attempt
from paddle_repro.model.status import PASSING, SILENT
from paddle_repro.verdict.cell import judge_attempt
from paddle_repro.workflows.scan.sides import Side

T = TypeVar("T")


class _Entry(msgspec.Struct, frozen=True):
    attempt: Attempt
    made: dict[str, bytes]


class Journal:
    """It is apart from the store's database, since these cells are no part of any report."""

    def __init__(self, session: Session, folder: Path) -> None:
        self.session = session
        self._folder = folder
        self._expected = 0
        self._pins = cache(session.environments.pin)

    def run(self, cells: Sequence[Side]) -> list[Result]:
        keys = [digest(role, self._key(spec), spec.trials) for role, spec in cells]
        results: dict[str, Result] = {}
        waiting: dict[str, CellSpec] = {}
        for key, (_, spec) in zip(keys, cells, strict=True):
            if entry := self._read(key, _Entry):
                cell = judge_attempt(spec.series, entry.attempt)
                results[key] = Result(entry.attempt, cell, entry.made)
            else:
                waiting[key] = spec
        self._expected += len(waiting)
        self.session.progress.expect(self._expected)
        started = self.session.submit(list(waiting.values()), keep=False)
        futures = dict(zip(started, waiting, strict=True))
        for future in as_completed(futures):
            key, result = futures[future], future.result()
            results[key], status = result, result.cell.status
            # A batch that broke, or a cell in error, may do better next time.
            if status in PASSING or not (status in SILENT or waiting[key].collect):
                self._write(key, _Entry(result.attempt, dict(result.made)))
        return [results[key] for key in keys]

    def recall(self, specs: Sequence[CellSpec], find: Callable[[], str]) -> str:
        """An answer about these cells, which is found only once."""
        key = digest([self._key(spec) for spec in specs])
        if not (answer := self._read(key, str)):
            self._write(key, answer := find())
        return answer

    def _key(self, spec: CellSpec) -> str:
        spec.check(self.session.environments.vendor)
        return reuse_key(spec, self._pins(spec.env))

    def _read(self, key: str, kind: type[T]) -> T | None:
        try:
            data = zlib.decompress((self._folder / key).read_bytes())
            return msgspec.msgpack.decode(data, type=kind)
        except (OSError, zlib.error, msgspec.DecodeError):  # absent or damaged: it runs again
            return None

    def _write(self, key: str, value: object) -> None:
        try:
            write_atomically(self._folder / key, zlib.compress(msgspec.msgpack.encode(value), 1))
        except OSError as error:
            hint = "Free some space, or name a folder that you can write with --store."
            raise BadInput(f"{self._folder}: can't be written: {error.strerror}", hint) from None
