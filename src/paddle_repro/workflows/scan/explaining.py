"""Whose change a finding is, and whether the corpus knows it."""

import copy
from collections.abc import Sequence
from functools import cached_property

from paddle_repro.crash import decode
from paddle_repro.execute.cell_spec import CellSpec
from paddle_repro.execute.execution import Result
from paddle_repro.execute.progress import Progress
from paddle_repro.model.cell import Cell
from paddle_repro.model.signature import Kind
from paddle_repro.model.status import PASSING, Status
from paddle_repro.verdict.sameness import one_failure
from paddle_repro.workflows.cause import PADDLE, find_cause
from paddle_repro.workflows.scan.confirming import script_on
from paddle_repro.workflows.scan.journal import Journal
from paddle_repro.workflows.scan.sides import Side
from paddle_repro.workflows.scan.suspect import Suspect
from paddle_repro.workflows.triage.matching import find_matches
from paddle_repro.workflows.triage.related import Subject, find_related, subject_of


class Explainer:
    def __init__(self, journal: Journal, sides: Sequence[Side]) -> None:
        self._journal = journal
        self._sides = sides
        self._project = journal.session.project

    def cause_of(self, suspect: Suspect) -> str | None:
        """Only a regression has one. A name or a signature is Paddle's own text."""
        if not suspect.regression:
            return None
        if not suspect.probe:
            return PADDLE
        before, after = (script_on(side, suspect) for side in self._sides)

        def ends_as_before_crossing(result: Result, spec: CellSpec) -> bool | None:
            passes = result.cell.status in PASSING
            if passes == _fails_as_confirmed(suspect, result.cell):
                return None
            return passes == (spec.env == before.env)

        quiet = copy.copy(self._journal.session)  # it would list the packages for each finding
        quiet.progress = Progress()
        return self._journal.recall(
            (before, after), lambda: find_cause(quiet, before, after, ends_as_before_crossing)
        )

    def matches_of(self, suspect: Suspect) -> tuple[str, ...]:
        """The repros with its signature. A failed check's text says nothing in another script."""
        if not suspect.confirmed_by or suspect.confirmed_by.kind is Kind.ASSERTION:
            return ()
        return tuple(match.repro for match in find_matches(suspect.confirmed_by, self._project))

    def related_to(self, suspect: Suspect) -> tuple[str, ...]:
        """The repros about its API, which is all that can be said of a wrong value."""
        subject = subject_of("", f"{suspect.facts.api}()")
        return tuple(name for name, _ in find_related(subject, self._subjects))

    @cached_property
    def _subjects(self) -> dict[str, Subject]:
        subjects = {}
        for repro in self._project.repros():
            path = repro.path / repro.recipe.run.split()[0]
            if path.suffix == ".py" and path.is_file():
                subjects[repro.name] = subject_of(repro.title, decode(path.read_bytes()))
        return subjects


def _fails_as_confirmed(suspect: Suspect, cell: Cell) -> bool:
    """With the other side's packages a release may fail in its own way, as when it can't import."""
    if suspect.confirmed_by and cell.signature:
        return one_failure(suspect.confirmed_by, cell.signature)
    return not suspect.confirmed_by and cell.status is Status.NOT_APPLICABLE
