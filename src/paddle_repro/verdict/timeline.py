"""Where did the bug come, and where did it go? Every command and format reads the answer here."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import pairwise

from msgspec.structs import replace

from paddle_repro.model.case import Series
from paddle_repro.model.cell import Boundary, Cell, Change, Timeline
from paddle_repro.model.releases import order
from paddle_repro.model.status import PASSING, SILENT, Reason, Status, Why
from paddle_repro.verdict.cell import blame_paddle, recorded_cell, with_status
from paddle_repro.verdict.sameness import same_ending, same_result

# The reasons for `n/a` that are Paddle's doing. A record gives none.
_OF_PADDLE = (Why.REMOVED, Why.DECLINED)


def timelines(
    cells: Iterable[Cell], complete: Callable[[Series], Series] = lambda series: series
) -> list[Timeline]:
    """One for each case, lane, variant and test. The last cell of each brings the baseline."""
    groups: dict[object, list[Cell]] = {}
    for cell in (part for whole in cells for part in (whole, *whole.tests)):
        groups.setdefault((cell.series.row, cell.series.case.digest), []).append(cell)
    found = [timeline(complete(group[-1].series), group) for group in groups.values()]
    return sorted(
        found,
        key=lambda t: (t.series.case.name, t.series.lane, repr(t.series.variant), t.series.test),
    )


def recorded_timeline(series: Series) -> Timeline:
    """What the baseline says, even of a repro that has been edited since."""
    return timeline(series, (recorded_cell(series, *entry) for entry in series.records.items()))


def timeline(series: Series, cells: Iterable[Cell], use_baseline: bool = True) -> Timeline:
    """`cells` are of different releases, each judged on its own, in any order."""
    evidence = {
        version: recorded_cell(series, version, record)
        for version, record in series.records.items()
        if series.is_evidence(record)
    }
    asked = {cell.version: cell for cell in cells}
    others = [cell for cell in (evidence | asked).values() if cell.is_telling]
    asked = {version: _with_lack_placed(cell, others) for version, cell in asked.items()}
    recorded = {v: c for v, c in evidence.items() if v not in asked or asked[v].status in SILENT}
    row = _with_fixes(sorted((asked | recorded).values(), key=lambda cell: order(cell.version)))
    asked |= {cell.version: cell for cell in row if cell.version not in recorded}
    own = tuple(asked[version] for version in sorted(asked, key=order))
    known = tuple(row) if use_baseline else own
    releases = tuple(sorted({*series.releases, *(cell.version for cell in known)}, key=order))
    showing = _showing(series, known)
    turns = _turns(known)
    return Timeline(
        series=series,
        releases=releases,
        cells=own,
        known=known,
        showing=showing,
        stretches=stretches(own, releases),
        boundaries=tuple(_boundaries(known, releases, showing, turns)),
        turns=turns,
    )


def stretches(cells: Sequence[Cell], releases: Sequence[str]) -> tuple[tuple[Cell, ...], ...]:
    """Runs of cells that one line describes, with no other of the `releases` between them."""
    following = dict(pairwise(releases))
    runs: list[list[Cell]] = []
    for cell in cells:
        adjoins = runs and following[runs[-1][-1].version] == cell.version
        if adjoins and any(reads_alike(member, cell) for member in reversed(runs[-1])):
            runs[-1].append(cell)
        else:
            runs.append([cell])
    return tuple(map(tuple, runs))


def reads_alike(a: Cell, b: Cell) -> bool:
    same_rate = a.status is not Status.FLAKY or (a.failures, a.trials) == (b.failures, b.trials)
    same_words = (a.status, a.reason, bool(a.difference)) == (
        b.status,
        b.reason,
        bool(b.difference),
    )
    return same_words and same_rate and same_ending(a, b)


def _with_lack_placed(cell: Cell, telling: Sequence[Cell]) -> Cell:
    """One cell often can't tell whose fault a lack is. The releases that ran the case can."""
    if not cell.reason or cell.reason.why not in (Why.FILE, Why.TYPO, Why.NAME):
        return cell
    some_pass = any(other.status in PASSING for other in telling)
    if cell.reason.why is Why.FILE:
        return blame_paddle(cell) if some_pass else cell
    if not (some_pass or (telling and cell.reason.why is Why.NAME)):
        return cell
    earlier = [other for other in telling if order(other.version) < order(cell.version)]
    # One that failed may never have come to the name. That is likely if a later release has it.
    ran_before = len(earlier) == len(telling) or any(other.status in PASSING for other in earlier)
    reason = Reason(
        Why.REMOVED if ran_before else Why.NOT_YET, cell.reason.subject, where=cell.reason.where
    )
    return with_status(cell, Status.NOT_APPLICABLE, reason)


def _with_fixes(row: Sequence[Cell]) -> list[Cell]:
    """A pass that follows the bug is `fixed`."""
    cells, gone = [], None
    for cell in row:
        if cell.shows_bug and cell.signature:
            gone = Reason(Why.GONE, cell.signature.line)
        is_fixed = gone and cell.status in PASSING
        cells.append(replace(cell, status=Status.FIXED, reason=gone) if is_fixed else cell)
    return cells


def _showing(series: Series, known: Sequence[Cell]) -> tuple[str, ...]:
    failing = [cell for cell in known if cell.shows_bug]
    if series.case.bug.declared:
        return tuple(cell.version for cell in failing)
    # The newest failure is the bug, through every rewording that no boundary marks.
    showing: list[Cell] = []
    for cell in reversed(failing):
        if not showing or same_result(cell, showing[0]) or same_result(cell, showing[-1]):
            showing.append(cell)
    return tuple(cell.version for cell in reversed(showing))


def _turns(known: Sequence[Cell]) -> dict[str, Change]:
    """Another failure may hide the bug, which neither brings nor ends it."""
    turns = {}
    present: bool | None = None
    for cell in known:
        if cell.shows_bug:
            if present is False:
                turns[cell.version] = Change.INTRODUCED
            present = True
        elif cell.status in PASSING:
            if present:
                turns[cell.version] = Change.FIXED
            present = False
        elif cell.status is Status.NOT_APPLICABLE and present is None:
            present = False
    return turns


def _boundaries(
    known: Sequence[Cell], releases: Sequence[str], showing: Sequence[str], turns: dict[str, Change]
) -> Iterator[Boundary]:
    telling = [cell for cell in known if cell.is_telling]
    pairs = [pair for pair in pairwise(telling) if not same_result(*pair)]
    if telling:
        later = known[[cell.version for cell in known].index(telling[-1].version) :]
        pairs += [(telling[-1], cell) for cell in later if _lacks_paddles_name(cell)][:1]
    tried = {cell.version for cell in known}
    for before, after in pairs:
        between = releases[releases.index(before.version) + 1 : releases.index(after.version)]
        yield Boundary(
            before=before,
            after=after,
            change=_change(before, after, turns),
            of_the_bug=before.version in showing or after.version in showing,
            skipped=tuple(between),
            not_run=tuple(release for release in between if release not in tried),
        )


def _lacks_paddles_name(cell: Cell) -> bool:
    by_paddle = not cell.reason or cell.reason.why in _OF_PADDLE
    return cell.status is Status.NOT_APPLICABLE and by_paddle


def _change(before: Cell, after: Cell, turns: dict[str, Change]) -> Change:
    """Where the bug is declared, another failure that comes or goes is only a change."""
    if after.status is Status.NOT_APPLICABLE:
        return Change.REMOVED
    if after.status in PASSING:
        return turns.get(after.version, Change.CHANGED)
    return Change.INTRODUCED if before.status in PASSING and after.shows_bug else Change.CHANGED
