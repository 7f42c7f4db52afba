"""`record`: run cells fresh, doubt what could be luck, and write the baselines."""

from collections.abc import Sequence
from itertools import groupby

from msgspec.structs import replace

from paddle_repro.crash import COMPARED_FRAMES, same_failure
from paddle_repro.driver.driver import Driver
from paddle_repro.driver.outcome import Outcome
from paddle_repro.driver.plan import Plan, Start
from paddle_repro.driver.status import FAILING, NEVER_RECORDED, PASSING, decide, settle
from paddle_repro.spec.baseline import Record, Status, read_baseline, write_baseline
from paddle_repro.store.rows import Cell, Place

# Forked trials are cheap. They show whether forking is safe, and any disagreement raises doubt.
_FORKED_TRIALS = 3
_FIXED_TRIALS = 3
# On each side of a boundary. A bug that shows in 30% of trials hides from 10 in 3% of cases.
_BOUNDARY_TRIALS = 10
_FLAKY_TRIALS = 20  # enough for a rate; syzkaller takes as many


class Recording:
    def __init__(self, driver: Driver, plans: Sequence[Plan]) -> None:
        self._driver = driver
        # The old record of a cell that runs now has no say. Those of other releases still do.
        rerun = {plan.place for plan in plans}
        self._plans = {
            plan.place: replace(
                plan,
                records={
                    r: v for r, v in plan.records.items() if (*plan.place[:2], r) not in rerun
                },
            )
            for plan in plans
        }
        self._was_flaky = {p.place for p in plans if _recorded(p) is Status.FLAKY}
        self._cells: dict[Place, Cell] = {}
        self._outcomes: dict[Place, list[Outcome]] = {plan.place: [] for plan in plans}
        self._forked: dict[Place, Sequence[Outcome]] = {}
        self.refusals: dict[str, str] = {}  # by repro

    def run(self) -> list[Cell]:
        self._first_round()
        while wanted := self._trials_wanted():
            self._run_fresh(wanted)
        cells = self._driver.conclude(list(self._cells.values()))
        self._check_controls(cells)
        for name, row in groupby(cells, lambda cell: cell.repro):
            if name not in self.refusals:
                self._write([cell for cell in row if cell.status not in NEVER_RECORDED])
        return cells

    def _first_round(self) -> None:
        plans = list(self._plans.values())
        forks = [
            replace(plan, start=Start.FORK, trials=1 if plan.recipe.timeout else _FORKED_TRIALS)
            for plan in plans
            if plan.prelude
        ]
        with self._driver.batch():  # so that each environment is opened once
            forked = self._driver.submit([replace(plan, records={}) for plan in forks], keep=False)
            fresh = self._driver.submit([replace(plan, records={}) for plan in plans])
        for result in (future.result() for future in fresh):
            self._note(result.cell, result.outcomes)
        results = [future.result() for future in forked]
        self._forked = {result.cell.place: result.outcomes for result in results if result.forked}

    def _run_fresh(self, wanted: dict[Place, int]) -> None:
        plans = [replace(self._plans[place], trials=n, records={}) for place, n in wanted.items()]
        for result in [future.result() for future in self._driver.submit(plans)]:
            self._note(result.cell, result.outcomes)

    def _note(self, latest: Cell, outcomes: Sequence[Outcome]) -> None:
        place, plan = latest.place, self._plans[latest.place]
        self._outcomes[place] += outcomes
        whole = decide(place, self._outcomes[place], plan.bug, plan.records)
        verdict = ("status", "signature", "shows_bug", "reason", "trials", "failures")
        self._cells[place] = replace(latest, **{name: getattr(whole, name) for name in verdict})
        if self._driver.store and self._cells[place] != latest:
            self._driver.store.add_cell(self._cells[place])

    def _trials_wanted(self) -> dict[Place, int]:
        """How many more fresh trials each cell needs, by what is known so far."""
        wanted = {}
        for _, row in groupby(settle(self._cells.values()), lambda cell: cell.place[:2]):
            ran = [cell for cell in row if cell.status in PASSING + FAILING]
            flaky = any(cell.status is Status.FLAKY for cell in ran)
            for position, cell in enumerate(ran):
                beside = ran[max(position - 1, 0) : position + 2]
                at_boundary = len({other.shows_bug for other in beside}) > 1
                last_to_fail = cell.shows_bug and cell is ran[-1]
                if cell.place in self._was_flaky or (flaky and cell.status is not Status.CHANGED):
                    count = _FLAKY_TRIALS
                elif not self._forks_agree(cell.place) or (
                    at_boundary and cell.status is Status.FIXED
                ):
                    count = _BOUNDARY_TRIALS
                elif last_to_fail and cell.place not in self._forked:
                    count = _BOUNDARY_TRIALS
                else:
                    count = _FIXED_TRIALS if cell.status is Status.FIXED or last_to_fail else 1
                if count > cell.trials:
                    wanted[cell.place] = count - cell.trials
        return wanted

    def _forks_agree(self, place: Place) -> bool:
        fresh = self._outcomes[place][0]
        return all(
            same_failure(forked.signature, fresh.signature)
            if forked.signature and fresh.signature
            else forked.status is fresh.status
            for forked in self._forked.get(place, ())
        )

    def _check_controls(self, cells: Sequence[Cell]) -> None:
        controls = [
            replace(plan, recipe=replace(plan.recipe, run=control), bug=(), records={}, trials=1)
            for plan in (self._plans[cell.place] for cell in cells if cell.shows_bug)
            if (control := plan.recipe.control)
        ]
        for cell in [future.result().cell for future in self._driver.submit(controls, keep=False)]:
            if cell.status not in PASSING:
                what = cell.signature.line if cell.signature else cell.reason
                reason = f"its control doesn't pass on {cell.lane} {cell.version} ({what})"
                self.refusals.setdefault(cell.repro, reason)

    def _write(self, cells: Sequence[Cell]) -> None:
        if not cells:
            return
        repro = self._plans[cells[0].place].repro
        # Another `record` may be writing the same repro's other lane.
        with self._driver.environments.cache.guard("baselines"):
            baseline = {lane: dict(records) for lane, records in read_baseline(repro).items()}
            forks = all(self._forks_agree(c.place) and c.status is not Status.FLAKY for c in cells)
            for cell in cells:
                baseline.setdefault(cell.lane, {})[cell.version] = self._record_of(cell, forks)
            write_baseline(repro, baseline)

    def _record_of(self, cell: Cell, forks: bool) -> Record:
        signature = cell.signature and replace(
            cell.signature, frames=cell.signature.frames[:COMPARED_FRAMES]
        )
        rate = (cell.failures, cell.trials) if cell.status is Status.FLAKY else (0, 0)
        proof = self._plans[cell.place].digest if forks and cell.place in self._forked else ""
        return Record(cell.status, signature, *rate, proof)


def _recorded(plan: Plan) -> Status | None:
    record = plan.records.get(plan.target.release)
    return record and record.status
