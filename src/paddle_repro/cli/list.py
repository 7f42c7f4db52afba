"""`list`."""

from typing import TYPE_CHECKING

import click

from paddle_repro.cli import options

if TYPE_CHECKING:
    from paddle_repro.cases.repro import Repro


@click.command()
@click.option("--lane", metavar="L", help="Only the repros that list this lane.")
@options.as_json
def list(lane: str | None, as_json: bool) -> None:
    """List the repros."""
    from paddle_repro.cases.project import Project
    from paddle_repro.report.public import to_json
    from paddle_repro.report.text import table

    project = Project()
    wanted = lane and project.lane(lane).name
    repros = [repro for repro in project.repros() if not wanted or wanted in repro.lanes]
    if as_json:
        fields = [
            {"name": r.name, "title": r.title, "source": r.source, "lanes": [*r.lanes]}
            for r in repros
        ]
        click.echo(to_json({"repros": fields}))
    else:
        click.echo("\n".join(table([(r.name, ",".join(r.lanes), _described(r)) for r in repros])))


def _described(repro: "Repro") -> str:
    from paddle_repro.cases.repro import BASELINE

    notes = [] if (repro.path / BASELINE).exists() else ["(no baseline)"]
    if "/pull/" in repro.source:
        notes.append("(from a pull request)")
    if repro.source.startswith("scan of "):
        notes.append("(found by a scan)")
    return " ".join([repro.title, *notes]).strip()
