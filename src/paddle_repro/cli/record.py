"""`record`."""

from typing import TYPE_CHECKING, Unpack

import click

import paddle_repro
from paddle_repro.cli import options

if TYPE_CHECKING:
    from paddle_repro.cases.options import Options


@click.command()
@options.targets
@options.releases
@options.runtime
@options.repeat("Trials, at least.")
@click.option("--fresh", is_flag=True, help="Run every release in a new process too.")
@options.resume
@options.jobs
@options.store
def record(targets: tuple[str, ...], **given: Unpack["Options"]) -> int:
    """Run repros, check their controls, and write their baselines."""
    from paddle_repro.cli.progress import show_progress
    from paddle_repro.report.overview import render_terminal
    from paddle_repro.report.text import printable

    with show_progress() as display:
        result = paddle_repro.record(*targets, progress=display, **given)
    click.echo(render_terminal(result.timelines, result.request))
    for name, reason in result.refusals.items():
        click.echo(printable(f"error: {name} was not recorded: {reason}"), err=True)
    return result.exit_status or int(bool(result.refusals))
