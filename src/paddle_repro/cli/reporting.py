"""`report` and `merge`."""

from pathlib import Path
from typing import TYPE_CHECKING

import click

from paddle_repro.cli import options
from paddle_repro.errors import BadInput

if TYPE_CHECKING:
    from paddle_repro.report.results import Results
    from paddle_repro.store.database import Store

_FORMATS = {
    ".txt": "terminal",
    ".md": "markdown",
    ".html": "html",
    ".xml": "junit",
    ".json": "json",
}


@click.command()
@click.option(
    "--format",
    "form",
    type=click.Choice(list(_FORMATS.values()), case_sensitive=False),
    help="[default: by the suffix of --output, or terminal]",
)
@click.option(
    "-o", "--output", type=click.Path(path_type=Path), help="A file to write, in place of printing."
)
@click.option("--compare", nargs=2, metavar="A B", help="What moving from A to B fixes and breaks.")
@options.store
@options.as_json
def report(
    form: str | None,
    output: Path | None,
    compare: tuple[str, str] | None,
    store: Path,
    as_json: bool,
) -> None:
    """Write out the newest stored result of each cell."""
    from paddle_repro.report.results import read_results
    from paddle_repro.store.database import Store

    if as_json and form not in (None, "json"):
        raise BadInput(f"--json and --format {form} disagree", "Give one of them.")
    by_suffix = _FORMATS.get(output.suffix.lower()) if output else None
    form = "json" if as_json else form or by_suffix or "terminal"
    if output and form == "html" and output.is_dir():
        output /= "index.html"
    with Store(store) as opened:
        if output and output.exists() and output.samefile(opened.file):
            raise BadInput(f"{output}: is the store itself", "Name another file with --output.")
        results = read_results(opened)
        text = _comparison(form, results, *compare) if compare else _render(form, results, opened)
    if output:
        _write(output, click.unstyle(text) if form == "terminal" else text)
    else:
        click.echo(text if form == "terminal" else text.encode())  # UTF-8 in any locale


@click.command()
@click.argument(
    "sources", nargs=-1, required=True, metavar="STORE...", type=click.Path(path_type=Path)
)
@options.store
def merge(sources: tuple[Path, ...], store: Path) -> None:
    """Add the results of other stores, such as those of shards, to --store."""
    from paddle_repro.store import merge as merging

    click.echo(f"New results: {merging.merge(sources, store)}.")


def _render(form: str, results: "Results", store: "Store") -> str:
    from paddle_repro.report import html, json, junit, markdown, terminal

    return {
        "terminal": lambda: terminal.render_terminal(results.cells, results.targets),
        "markdown": lambda: markdown.render_markdown(results),
        "html": lambda: html.render_html(results, store),
        "junit": lambda: junit.render_junit(results, store),
        "json": lambda: json.render_json(results.cells),
    }[form]()


def _comparison(form: str, results: "Results", before: str, after: str) -> str:
    from paddle_repro.report import compare

    renderers = {
        "terminal": compare.comparison_terminal,
        "markdown": compare.comparison_markdown,
        "json": compare.comparison_json,
    }
    if form not in renderers:
        raise BadInput(f"--compare has no {form} form", f"Use {', '.join(renderers)}.")
    return renderers[form](compare.compare(results, before, after))


def _write(path: Path, text: str) -> None:
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"{text}\n", encoding="utf-8")
    except OSError as error:
        hint = "Name a file that you can write with --output."
        raise BadInput(f"{path}: can't be written: {error.strerror}", hint) from None


COMMANDS = (report, merge)
