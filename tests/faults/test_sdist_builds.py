import signal

import pytest

pytestmark = pytest.mark.releases
RUN = ("uses.py", "--lane", "toy", "--versions", "4.0", "--with", "source")
SETTINGS = "[build-system]\nrequires = []\nbuild-backend = 'backend'\nbackend-path = ['.']"
BACKEND = """
    import os, zipfile

    def build_wheel(folder):
        with zipfile.ZipFile(folder + "/source-1-py3-none-any.whl", "w") as wheel:
            wheel.writestr("source.py", "")
            wheel.writestr("padding", os.urandom(4 << 20))
            metadata = "Metadata-Version: 2.1\\nName: source\\nVersion: 1"
            wheel.writestr("source-1.dist-info/METADATA", metadata)
    """


@pytest.fixture
def sdist(toy, index):
    toy.write("uses.py", "import source")
    toy.env["PADDLE_REPRO_HTTP_TIMEOUT"] = "2"
    members = {"pyproject.toml": SETTINGS, "backend.py": BACKEND}
    return index.publish_sdist("source", "1", members)


def test_a_killed_build_is_made_again(toy, sdist, killed_at, survivors):
    with killed_at("os.rename", "built-"):
        toy("run", *RUN, status=-signal.SIGKILL)
    assert not survivors(str(toy.cache))
    assert toy.statuses(*RUN) == ["pass"]


def test_a_full_disk_is_not_blamed_on_the_package_or_the_release(toy, sdist, full_disk):
    with full_disk(toy.cache, 2000, lasting=False):
        (cell,) = toy.cells(*RUN, status=3)
    assert cell["status"] == "error"
    assert "build" not in cell["reason"]


def test_a_bad_download_is_an_error_that_is_not_remembered(toy, index, sdist):
    index.faults[sdist] = ["corrupt"] * 99
    (cell,) = toy.cells(*RUN, status=3)
    assert cell["status"] == "error"
    assert sdist in cell["reason"]
    index.faults[sdist] = ["cut"]
    assert toy.statuses(*RUN, "--resume") == ["pass"]
