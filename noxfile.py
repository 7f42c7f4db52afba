"""Sessions run in the launcher's virtual environment. Arguments after `--` are passed on."""

import os
import sys
import tomllib
from importlib.util import find_spec
from pathlib import Path

import nox

TOP = Path(__file__).parent

if not find_spec("paddle_repro"):  # a nox from elsewhere: the launcher installs the package
    os.execv(sys.executable, [sys.executable, str(TOP / "nox"), *sys.argv[1:]])

from paddle_repro.spec.project import Project  # noqa: E402

nox.options.default_venv_backend = "none"
nox.options.sessions = ["matrix"]


def python(session: nox.Session, *arguments: str) -> None:
    session.run(sys.executable, "-m", *arguments)


def install(session: nox.Session, extra: str) -> None:
    project = tomllib.loads((TOP / "pyproject.toml").read_text())["project"]
    requirements = project["optional-dependencies"][extra]
    python(session, "uv", "pip", "install", "--quiet", "--python", sys.executable, *requirements)


@nox.session
def matrix(session: nox.Session) -> None:
    """Run every repro on the quick releases."""
    python(session, "paddle_repro", "run", *session.posargs)


@nox.session
def tests(session: nox.Session) -> None:
    """Test the harness, on real releases too."""
    python(session, "pytest", "-n", "auto", "--maxprocesses", "4", *session.posargs)


@nox.session
def lint(session: nox.Session) -> None:
    """Check style, types and the direction of imports."""
    install(session, "lint")
    python(session, "ruff", "check", ".", "nox")
    python(session, "ruff", "format", "--check", ".", "nox")
    python(session, "mypy")
    session.run(str(Path(sys.executable).with_name("lint-imports")))


@nox.session
def bisect(session: nox.Session) -> None:
    """Find where a bug came and went: nox -s bisect -- TARGET."""
    python(session, "paddle_repro", "bisect", *session.posargs)


@nox.session
def report(session: nox.Session) -> None:
    """Write the stored results out: nox -s report -- --format html --output site."""
    python(session, "paddle_repro", "report", *session.posargs)


@nox.session
def bench(session: nox.Session) -> None:
    """Time the harness beside its peers: nox -s bench -- --help."""
    install(session, "bench")
    python(session, "benchmarks", *session.posargs)


def add_release_session(lane: str, release: str) -> None:
    def run(session: nox.Session) -> None:
        selection = ("--lane", lane, "--versions", release)
        python(session, "paddle_repro", "run", *selection, *session.posargs)

    run.__doc__ = f"Run the repros of {lane} on {release}."
    nox.session(run, name=f"{lane}-{release}", tags=[lane])


for lane in Project(TOP).lanes.values():
    for release in dict.fromkeys(r for source in lane.sources for r in source.releases):
        add_release_session(lane.name, release)
