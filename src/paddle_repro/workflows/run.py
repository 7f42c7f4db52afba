"""`run`: the selected cells, each once, as timelines."""

from collections import deque
from collections.abc import Sequence
from pathlib import Path
from typing import Unpack

from paddle_repro.cases.options import Options, PathLike, make_request
from paddle_repro.execute.cell_spec import CellSpec, choose_forks
from paddle_repro.execute.plan import shard, unparsable
from paddle_repro.execute.progress import Progress
from paddle_repro.execute.session import Session
from paddle_repro.model.cell import Cell
from paddle_repro.model.status import Status, Why
from paddle_repro.report.public import RunResult
from paddle_repro.verdict.timeline import timelines
from paddle_repro.workflows.keep import Kept


def run(
    *targets: PathLike, progress: Progress | None = None, **options: Unpack[Options]
) -> RunResult:
    """Run repros, scripts, notebooks or a `command` on releases.

    With none of them, every repro runs.
    """
    request = make_request(targets, options)
    with Session(request, progress) as session:
        planned = session.plan()
        specs = shard(planned, *request.shard)
        kept = Kept(Path(request.keep), specs) if request.keep else None
        session.begin(planned)
        session.progress.expect(len(specs))
        reuse, cells = request.resume and not kept, []  # the store has no files to keep
        futures = deque(session.submit(specs if request.fresh else choose_forks(specs), reuse))
        for spec in specs:
            result = futures.popleft().result()  # so that its logs and files are let go
            cells.append(result.cell)
            if kept:
                kept.write(spec, result)
    _refuse_unparsable(specs, cells)
    return RunResult.of(timelines(cells), request)


def _refuse_unparsable(specs: Sequence[CellSpec], cells: Sequence[Cell]) -> None:
    """A recorded repro is left alone: some release has parsed it."""
    refused, parsed = {}, set()
    for spec, cell in zip(specs, cells, strict=True):
        if cell.reason and cell.reason.why is Why.SYNTAX and not spec.series.records:
            refused[cell.repro] = unparsable(spec, cell.reason.subject)
        elif cell.status is not Status.UNAVAILABLE:
            parsed.add(cell.repro)
    for name in sorted(refused.keys() - parsed):
        raise refused[name]
