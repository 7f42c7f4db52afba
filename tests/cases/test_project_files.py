"""Requirements files, notebooks and working folders, as people save them."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from paddle_repro.cases.notebook import notebook_script
from paddle_repro.cases.requirements import Requirements
from paddle_repro.cases.working_folder import Listing, list_folder
from paddle_repro.errors import BadInput

REQUIREMENTS = """\
# 依赖
-i https://example.invalid/simple
PaddlePaddle_GPU==2.6.2.post120
numpy < 2  # for now

six==1.16.0 \\
    --hash=sha256:00
-e .
-r more.txt
"""


def read(path):
    requirements = Requirements(["paddlepaddle", "paddlepaddle-gpu"])
    requirements.add_file(path)
    return requirements


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "gbk"])
@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_requirements_file_reads_the_same_however_it_was_saved(tmp_path, encoding, newline):
    (tmp_path / "r.txt").write_text(REQUIREMENTS, encoding, newline=newline)
    (tmp_path / "more.txt").write_text("-r r.txt\nyaml; python_version > '3'")
    requirements = read(tmp_path / "r.txt")
    assert requirements.taken == ["numpy<2", "six==1.16.0", 'yaml; python_version > "3"']
    assert [note.partition("r.txt:")[2][:1] for note in requirements.notes] == ["2", "3"]


@pytest.mark.parametrize(
    "line", ["git+https://me:secret@example.invalid/x", "../other", "a b", "- numpy", "a=1=py311"]
)
def test_what_is_no_release_is_refused_with_its_line(tmp_path, line):
    (tmp_path / "r.txt").write_text(f"six\n{line}\n")
    with pytest.raises(BadInput, match=r"r\.txt:2") as refusal:
        read(tmp_path / "r.txt")
    assert "secret" not in str(refusal.value)


def test_a_pyproject_may_keep_its_dependencies_in_a_file(tmp_path):
    (tmp_path / "needs.txt").write_text("six")
    (tmp_path / "pyproject.toml").write_text(
        '[project]\ndynamic = ["dependencies"]\n'
        '[tool.setuptools.dynamic]\ndependencies = {file = ["needs.txt"]}'
    )
    requirements = read(tmp_path / "pyproject.toml")
    assert (requirements.taken, requirements.notes) == (["six"], [])


def test_a_line_is_continued_as_pip_does_it(tmp_path):
    (tmp_path / "r.txt").write_text("six>=1.\\\n16\n")
    assert read(tmp_path / "r.txt").taken == ["six>=1.16"]


def test_poetrys_dependencies_are_not_passed_over_in_silence(tmp_path):
    (tmp_path / "pyproject.toml").write_text('[tool.poetry.dependencies]\nsix = "^1"')
    assert "Poetry" in read(tmp_path / "pyproject.toml").notes[0]


def run_notebook(folder, capsys, *sources):
    code = {"cell_type": "code", "metadata": {}, "outputs": [], "execution_count": None}
    cells = [code | {"source": source} for source in sources]
    notebook = {"cells": cells, "metadata": {}, "nbformat": 4, "nbformat_minor": 4}
    (folder / "n.ipynb").write_text(json.dumps(notebook), "utf-8-sig")
    requirements = Requirements(["paddlepaddle"])
    exec(notebook_script(folder / "n.ipynb", requirements), {})
    return capsys.readouterr().out.split("\n")[:-1], requirements


def test_a_notebook_prints_what_jupyter_would_show(tmp_path, capsys):
    cells = ["x = 1\r\nx + 1", "x;", "%%time\nprint(3)", "%time y = 4\ny", "z = (7\n% 2)\nz"]
    printed, _ = run_notebook(tmp_path, capsys, *cells, 'print("""\n!kept"""[1:])')
    assert printed == ["2", "3", "4", "1", "!kept"]


def test_what_a_notebook_installs_is_required_and_other_magics_are_named(tmp_path, capsys):
    cells = ["!pip install -q -i mirror paddlepaddle 'six>1'", "if True:\n    !ls", "%%bash\nls"]
    _, requirements = run_notebook(tmp_path, capsys, *cells)
    assert requirements.taken == ["six>1"]
    notes = [note.partition("ipynb, ")[2] for note in requirements.notes[1:]]
    assert notes == ["cell 2: skipped !ls", "cell 3: skipped %%bash"]


@pytest.mark.parametrize(
    "cell",
    [
        "def f():\n    try:\n        !ls\n    except OSError:\n        pass\nf() or 1",
        "x = %time int('1')\nx",
        "  x = 1\n  x",
        "x = '损失'; len(x) - 1",
        "x = 1\rx",
        "print(1)\n2;  # quiet",
        "%matplotlib inline\nfrom __future__ import annotations\nx: absent = 1\nx",
        pytest.param("%%time\n" * 2000 + "1", id="many magics"),
    ],
)
def test_a_cell_that_jupyter_runs_is_run(tmp_path, capsys, cell):
    assert run_notebook(tmp_path, capsys, cell)[0] == ["1"]


@pytest.mark.parametrize(
    "cell",
    [
        "pip install six tqdm",
        "!pip install six; pip3 install tqdm && echo done",
        "!pip -q install six \\\n  tqdm > /dev/null 2>&1",
        "%pip install --upgrade-strategy eager --timeout 60 six tqdm  # as needed",
        "!{sys.executable} -m pip install six tqdm | tail -1",
    ],
)
def test_only_the_packages_of_an_install_line_are_required(tmp_path, capsys, cell):
    assert run_notebook(tmp_path, capsys, cell)[1].taken == ["six", "tqdm"]


@pytest.mark.parametrize("name", ["../token", ".token", "link", "includes.txt"])
def test_a_notebook_can_not_have_a_secret_read_as_requirements(tmp_path, capsys, name):
    (folder := tmp_path / "project").mkdir()
    for secret in (tmp_path / "token", folder / ".token"):
        secret.write_text("secret")
    (folder / "link").symlink_to(tmp_path / "token")
    (folder / "includes.txt").write_text("-r ../token")
    _, requirements = run_notebook(folder, capsys, f"!pip install -r {name}")
    assert requirements.taken == []
    assert "outside the project" in requirements.notes[0]


@pytest.mark.parametrize("text", ["", "print(1)", "[]", "{}", '{"nbformat": 4, "cells": [1]}'])
def test_what_is_no_notebook_is_refused(tmp_path, text):
    (tmp_path / "n.ipynb").write_text(text)
    with pytest.raises(BadInput, match=r"n\.ipynb"):
        notebook_script(tmp_path / "n.ipynb", Requirements([]))


def test_the_home_folder_is_never_copied(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path / "me"))
    with pytest.raises(BadInput, match="home folder"):
        list_folder(tmp_path, [])


@given(st.dictionaries(st.from_regex(r"[a-c]{1,3}\.(py|bin)", fullmatch=True), st.integers(0, 99)))
def test_each_file_is_copied_or_shown_and_the_copy_stays_small(megabytes):
    copied, shown = Listing({name: (size << 20, 0) for name, size in megabytes.items()}).split()
    assert sorted(copied + shown) == sorted(megabytes)
    assert sum(megabytes[name] for name in copied) <= 64
