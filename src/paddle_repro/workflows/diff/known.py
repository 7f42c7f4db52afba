"""The bugs of the corpus that a move fixes or brings."""

from collections.abc import Iterator

from paddle_repro.cases.files import read_files
from paddle_repro.cases.project import Project
from paddle_repro.cases.series import series_of
from paddle_repro.model.case import Case, Series
from paddle_repro.model.change import KnownBug
from paddle_repro.model.status import PASSING
from paddle_repro.verdict.timeline import recorded_timeline
from paddle_repro.workflows.triage.related import calls_about, calls_in, subject_of


def known_bugs(project: Project, series: Series, before: str, after: str) -> list[KnownBug]:
    """Those in the APIs that the case calls come first, and of those the ones that it brings."""
    if not (moved := list(_moved(project, series.lane, before, after))):
        return []
    called = {call for text in series.case.texts.values() for call in calls_in(text)}
    found = []
    for case, is_fixed in moved:
        subject = subject_of(case.title, case.texts.get(case.script, ""))
        bug = KnownBug(
            repro=case.name,
            title=case.title,
            source=case.source,
            effect="fixes" if is_fixed else "brings",
            apis=tuple(calls_about(subject, called)),
        )
        found.append(bug)
    return sorted(found, key=lambda bug: (not bug.apis, bug.effect, bug.repro))


def _moved(project: Project, lane: str, before: str, after: str) -> Iterator[tuple[Case, bool]]:
    """Each bug that shows on one release and not on the other, and whether it is the first."""
    for repro in project.repros():
        if lane not in repro.lanes:
            continue
        series = series_of(repro, project.lanes[lane], read_files(repro))
        cells = {cell.version: cell for cell in recorded_timeline(series).cells}
        if not {before, after} <= cells.keys():
            continue
        old, new = cells[before], cells[after]
        is_fixed = old.shows_bug and new.status in PASSING
        if is_fixed or (new.shows_bug and old.status in PASSING):
            yield series.case, is_fixed
