"""Reads what a case's trials get, for all the planners of a session."""

from collections.abc import Callable, Sequence
from contextlib import ExitStack

from paddle_repro.cases.contents import Contents, read_contents
from paddle_repro.cases.repro import Repro
from paddle_repro.envs.cache.cache import Cache
from paddle_repro.execute.shown import Shown, show
from paddle_repro.model.request import Request


class CaseReader:
    """A project is read once, since it may be large, and both sides of a diff must get the same."""

    def __init__(
        self, request: Request, cache: Cache, lease: ExitStack, note: Callable[[str], None]
    ) -> None:
        """A copy of a project's large files is kept while `lease` lasts."""
        self._request, self._cache, self._lease, self._note = request, cache, lease, note
        self._projects: dict[object, tuple[Contents, Shown]] = {}

    def read(self, repro: Repro, lane: str, own_projects: Sequence[str]) -> tuple[Contents, Shown]:
        """`own_projects` are the names of the Paddle under test."""
        if not repro.command:
            return self._read(repro, lane, own_projects)
        key = (repro.name, lane, frozenset(own_projects))
        if key not in self._projects:
            self._projects[key] = self._read(repro, lane, own_projects)
        return self._projects[key]

    def _read(self, repro: Repro, lane: str, own_projects: Sequence[str]) -> tuple[Contents, Shown]:
        contents = read_contents(repro, repro.on(lane), self._request, own_projects)
        for note in contents.notes:
            self._note(f"note: {note}")
        return contents, show(repro, contents, self._request.mounts, self._cache, self._lease)
