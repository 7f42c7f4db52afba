"""The files that users keep. tests/formats/test_migration.py kills a migration."""

import json
from pathlib import Path

import pytest

pytestmark = pytest.mark.releases
OLD_STORE = Path(__file__).parents[1] / "formats/1/store.sqlite"


def test_a_migration_with_no_room_loses_nothing(cli, full_disk):
    store = cli.write("old/store.sqlite", OLD_STORE.read_bytes())
    with full_disk(store.parent, 24):
        assert "disk is full" in cli("report", "--store", "old", status=3).stderr
    cells = json.loads(cli("report", "--store", "old", "--json").stdout)["cells"]
    assert [cell["status"] for cell in cells] == ["n/a", "crash", "crash", "changed", "fixed"]


def test_a_reduced_script_with_no_room_is_printed_and_spoils_no_file(toy, full_disk):
    earlier = toy.write("out/small.py", "earlier")
    options = ("--versions", "1.0", "--output", earlier, "--force")
    with full_disk(earlier.parent, 0):
        assert "toy.divide()" in toy("reduce", "divide", *options, status=2).stderr
    assert earlier.read_text() == "earlier"


def test_a_report_with_no_room_leaves_the_earlier_one(cli, full_disk):
    cli.write("old/store.sqlite", OLD_STORE.read_bytes())
    cli("report", "--store", "old", "-o", "out/r.md")
    earlier = (cli.folder / "out/r.md").read_text()
    with full_disk(cli.folder / "out", 0):
        cli("report", "--store", "old", "--format", "html", "-o", "out/r.md", status=2)
    assert (cli.folder / "out/r.md").read_text() == earlier
