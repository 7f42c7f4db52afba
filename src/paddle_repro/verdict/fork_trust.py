"""Where forked trials may be written into a baseline with no fresh trial beside them.

Whether a fork is true to a new process depends on the script and on how Paddle starts up, which
the patches of one minor release share. So the newest of them is run both ways, as a witness.
"""

from collections.abc import Iterable, Mapping

from paddle_repro.model.cell import Cell
from paddle_repro.model.releases import minor, order
from paddle_repro.model.signature import Kind
from paddle_repro.model.status import SILENT, Status
from paddle_repro.verdict.sameness import same_ending

# Any other failure may depend on what lies in memory, or on timing, and a fork changes both.
_STEADY_KINDS = (Kind.ASSERTION, Kind.EXCEPTION)


def witnesses(releases: Iterable[str]) -> dict[str, str]:
    """For each release, the newest of its minor."""
    ordered = sorted(releases, key=order)
    newest = {minor(release): release for release in ordered}
    return {release: newest[minor(release)] for release in ordered}


def agreement(forked: Mapping[str, Cell], fresh: Mapping[str, Cell]) -> dict[str, bool]:
    """For each release that ran both ways, whether they ended alike."""
    return {
        release: _ends_as(forked[release], fresh[release])
        for release in forked.keys() & fresh.keys()
        if fresh[release].status not in SILENT
    }


def trusted(forked: Mapping[str, Cell], fresh: Mapping[str, Cell]) -> set[str]:
    """The releases that only ran forked, and need no more."""
    agreed = agreement(forked, fresh)
    if not all(agreed.values()):
        return set()
    is_steady = all(map(_is_steady, (*forked.values(), *fresh.values())))
    witness_of = witnesses(forked.keys() | fresh.keys())
    return {
        release
        for release, cell in forked.items()
        if release not in fresh and witness_of[release] in agreed
        if _ends_as(cell, fresh[witness_of[release]])
        if is_steady or cell.status is Status.NOT_APPLICABLE
    }


def _ends_as(forked: Cell, fresh: Cell) -> bool:
    return all(same_ending(outcome, fresh.outcomes[0]) for outcome in forked.outcomes)


def _is_steady(cell: Cell) -> bool:
    kinds = (outcome.signature.kind for outcome in cell.outcomes if outcome.signature)
    return cell.status is not Status.FLAKY and all(kind in _STEADY_KINDS for kind in kinds)
