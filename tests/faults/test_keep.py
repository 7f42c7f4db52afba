import signal

import pytest

pytestmark = pytest.mark.releases
RUN = ("run", "make.py", "--lane", "toy", "--versions", "4.0", "--keep", "kept")


def make(toy, **files):
    lines = (f"open({name!r}, 'w').write({text})" for name, text in files.items())
    toy.write("make.py", "\n".join(lines))


def kept(toy):
    return {path.name: path.read_text() for path in (toy.folder / "kept/4.0").iterdir()}


def test_after_a_kill_the_next_run_takes_the_folder_over(toy, killed_at):
    make(toy, old="'1'", both="'1'")
    toy(*RUN)
    make(toy, new="'2'", both="'2'")
    with killed_at("os.rename", "kept.json"):
        toy(*RUN, status=-signal.SIGKILL)
    assert kept(toy) == {"old": "1", "both": "1"}
    with killed_at("os.rename", "kept/4.0"):
        toy(*RUN, status=-signal.SIGKILL)
    toy(*RUN)
    assert kept(toy) == {"new": "2", "both": "2"}
    assert not list(toy.folder.glob("kept/*draft*"))


def test_a_full_disk_leaves_the_earlier_files(toy, full_disk):
    longest = "n" * 255
    make(toy, **{longest: "'1'"})
    toy(*RUN)
    make(toy, model="'2' * 1000000")
    with full_disk(toy.folder / "kept", 100):
        assert "--keep kept: No space left" in toy(*RUN, status=2).stderr
    assert kept(toy) == {longest: "1"}
    assert not list(toy.folder.glob("kept/*draft*"))


@pytest.mark.parametrize("command", ["diff", "run"])
def test_a_release_that_cannot_be_downloaded_leaves_the_earlier_files(toy, index, command):
    make(toy, model="'1'")
    toy(*RUN)
    index.faults[index.publish("helper", "1", {"helper.py": ""})] = [404] * 99
    options = ("--lane", "toy", "--versions", "3.0,4.0", "--keep", "kept", "--with", "helper")
    toy(command, "make.py", *options, status=3)
    assert kept(toy) == {"model": "1"}
