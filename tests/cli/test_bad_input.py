import sqlite3

import pytest


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("run box-clip --lane cdua10", 'Did you mean "cuda10"'),
        ("run box-clip --versions 2.6.3", 'Did you mean "2.6.'),
        ("run boxclip", 'Did you mean "box-clip"'),
        ("run my_bgu.py", 'Did you mean "my_bug.py"'),
        ("run my_bug.py", "my_bug.py: no selected release's Python can parse it (line 2"),
        ("run notes.txt", "not a script"),
        ("run box-clip --memory lots", "not a size"),
        ("run box-clip --with ./setup.py", "not a requirement"),
        ("run box-clip --shard 3/2", "counting from 1"),
        ("run box-clip --wheel notes.txt", "no wheel there"),
        ("run box-clip --store notes.txt", "can't be opened as a store"),
        ("run box-clip --store other.db", "another program's database"),
        ("log box-clip", "no results here"),
        ("shell box-clip --versions all", "just one"),
        ("env list --lane ltie", 'Did you mean "lite"'),
    ],
)
def test_bad_input_exits_2_with_the_way_out(cli, arguments, words):
    cli.write("my_bug.py", "import paddle\nprint('a'")
    notes = cli.write("notes.txt", "some notes, which must not be harmed\n" * 9)
    sqlite3.connect(cli.folder / "other.db").execute("CREATE TABLE theirs (x)").connection.close()
    result = cli(*arguments.split(), status=2)
    assert words in result.stderr
    assert not result.stdout
    assert notes.read_text().count("harmed") == 9
