"""Since when each planned cell has been awaited. Pure.

Each shard, and each pytest worker, is a run of its own that plans every cell and gives some.
Together they make a round, and a result from before its round is not the one that was planned.
"""

from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass, field

from paddle_repro.store.rows import Place, Run

# Twice as long as a hosted job may take, and half the time to the next night.
_ROUND_SECONDS = 12 * 3600


@dataclass
class _Round:
    started: float
    answered: bool = False  # a run that only plans, as the nightly's first does, stands alone
    given: set[Place] = field(default_factory=set)


def awaited_since(runs: Sequence[Run], given: Mapping[str, Set[Place]]) -> dict[Place, float]:
    """`runs` are oldest first, and `given` has the cells, errors apart, of each that gave any."""
    since: dict[Place, float] = {}
    rounds: dict[object, _Round] = {}
    for run in runs:
        key, own = (run.command[:1], frozenset(run.planned)), given.get(run.id, frozenset())
        current = rounds.get(key)
        if not (current and _continues(current, run, own, since)):
            current = rounds[key] = _Round(run.started)
            since.update(dict.fromkeys(run.planned, run.started))
        current.answered |= run.id in given
        current.given |= own
    return since


def _continues(current: _Round, run: Run, own: Set[Place], since: Mapping[Place, float]) -> bool:
    """A run that only repeats cells begins anew. One that fills a gap is a shard, or a retry."""
    still_open = any(since[place] == current.started for place in run.planned)
    recent = run.started - current.started < _ROUND_SECONDS
    repeats = bool(own) and own <= current.given
    return still_open and recent and current.answered and not repeats
