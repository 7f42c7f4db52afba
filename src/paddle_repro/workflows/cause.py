"""Who made the difference at a boundary: Paddle, or what came with it?

Each release runs with the dependencies of its day. So each side is run again with the other's.
"""

from collections.abc import Callable, Mapping, Sequence
from typing import TypeVar

from msgspec.structs import replace

from paddle_repro.envs.pins import Pins
from paddle_repro.errors import Problem
from paddle_repro.execute.cell_spec import CellSpec, Start
from paddle_repro.execute.execution import Result
from paddle_repro.execute.session import Session
from paddle_repro.model.cell import Cell, Change, Timeline
from paddle_repro.model.status import Status
from paddle_repro.verdict.sameness import same_result
from paddle_repro.workflows.delta import minimize

PADDLE, PYTHON, UNKNOWN = "paddle", "python", "unknown"
_FLAKY_TRIALS = 20

# Whether a crossed run ended as the side that it is of: True. As the other side: False.
Judge = Callable[[Result, CellSpec], bool | None]
Tried = dict[object, Result]
T = TypeVar("T")


def with_causes(session: Session, specs: Sequence[CellSpec], timeline: Timeline) -> Timeline:
    by_version = {spec.version: spec for spec in specs}
    boundaries = []
    for boundary in timeline.boundaries:
        sides = (boundary.before, boundary.after)
        cause = PADDLE if boundary.change is Change.REMOVED else None
        if not cause and all(cell.version in by_version for cell in sides):
            before, after = (by_version[cell.version] for cell in sides)
            cause = find_cause(session, before, after, _by_result(*sides), _trials_for(sides))
        boundaries.append(replace(boundary, cause=cause))
    return replace(timeline, boundaries=tuple(boundaries))


def find_cause(
    session: Session,
    before: CellSpec,
    after: CellSpec,
    judge: Judge | None = None,
    trials: int = 1,
    tried: Tried | None = None,
) -> str:
    """paddle, python, a package's name, or unknown. The two cells are known to differ.

    Several changes between the same two can share their crossed runs in `tried`.
    """
    try:
        old, new = (session.environments.pin(spec.env) for spec in (before, after))
    except Problem:
        return UNKNOWN
    if not (suspects := differences(old, new)):
        return PADDLE
    if not judge:
        judge = _by_result(*session.run([before, after], keep=False))
    session.note(f"{before.version} and {after.version} also differ in {', '.join(suspects)}")
    cleared: set[str] = set()
    culprit = ""
    for spec, other in ((after, old), (before, new)):
        crossing = _Crossing(
            session, replace(spec, trials=trials), other, judge, {} if tried is None else tried
        )
        stays, moved = crossing.run(suspects)
        if stays:
            cleared.update(moved)
            if cleared == set(suspects):
                return PADDLE
        elif stays is False and not culprit:
            culprit = crossing.narrow(moved)
    return culprit if culprit and culprit not in cleared else UNKNOWN


def differences(old: Pins, new: Pins) -> list[str]:
    """What two environments both have, at other versions, besides the Paddle under test."""
    a, b = _pinned(old), _pinned(new)
    return sorted(name for name in a.keys() & b.keys() if a[name] != b[name])


def by_likeness(
    first_release: str, before: T, after: T, is_like: Callable[[Cell, T], bool]
) -> Judge:
    """A judge that asks whether a crossed run is like its own side, or else like the other."""

    def judge(result: Result, spec: CellSpec) -> bool | None:
        own, other = (before, after) if spec.version == first_release else (after, before)
        if is_like(result.cell, own):
            return True
        return False if is_like(result.cell, other) else None

    return judge


class _Crossing:
    """One side, with some of the other's versions."""

    def __init__(
        self, session: Session, spec: CellSpec, other: Pins, judge: Judge, tried: Tried
    ) -> None:
        self._tried = tried
        self._session, self._spec, self._judge = session, spec, judge
        self._wanted = _pinned(other)

    def run(self, names: Sequence[str]) -> tuple[bool | None, list[str]]:
        """Whether its result stays, and the names that the release could take."""
        wanted, env = self._wanted, self._spec.env
        pins = tuple(f"{name}=={wanted[name]}" for name in names if name != PYTHON)
        env = replace(
            env, prefer=pins + env.prefer, python=wanted[PYTHON] if PYTHON in names else ""
        )
        spec = replace(self._spec, env=env, start=Start.FRESH, collect=False)
        if env not in self._tried:
            self._tried[env] = self._session.submit([spec], keep=False)[0].result()
        result = self._tried[env]
        if result.attempt.obstacle and PYTHON in names and pins:  # no wheel for that Python
            return self.run([name for name in names if name != PYTHON])
        has = result.cell.setting.packages | {PYTHON: result.cell.setting.python}
        moved = [name for name in names if has.get(name) == wanted[name]]
        return (self._judge(result, self._spec) if moved else None), moved

    def narrow(self, names: Sequence[str]) -> str:
        """Python may be needed only so that a package can be had, so a package is named first."""

        def flips(kept: Sequence[str]) -> bool:
            return bool(kept) and self.run(kept)[0] is False

        likeliest = [name for name in ("numpy", PYTHON) if name in names and flips([name])][:1]
        needed = likeliest or minimize(names, flips)
        return min(needed, key=lambda name: name == PYTHON)


def _by_result(before: Cell, after: Cell) -> Judge:
    return by_likeness(before.version, before, after, same_result)


def _trials_for(sides: Sequence[Cell]) -> int:
    return _FLAKY_TRIALS if any(cell.status is Status.FLAKY for cell in sides) else 1


def _pinned(pins: Pins) -> Mapping[str, str]:
    return pins.dependencies | ({PYTHON: pins.python} if pins.spec.is_wheel else {})
