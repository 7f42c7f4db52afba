import pytest
from made_up import cell, history, series

from paddle_repro.verdict.doubt import trials_to_record
from paddle_repro.verdict.timeline import timeline

ALL = ("1.0", "1.1", "1.2", "1.3")


@pytest.mark.parametrize(
    ("marks", "was_flaky", "agree", "disagree", "trials"),
    [
        ("....", (), ALL, (), [1, 1, 1, 1]),
        ("BB..", (), ALL, (), [1, 2, 10, 1]),
        ("BB..", (), (), (), [1, 10, 10, 2]),
        ("B.B.", (), ALL, (), [1, 10, 2, 10]),
        ("....", (), ALL[1:], ALL[:1], [10, 1, 1, 1]),
        (".B..", ("1.0",), ALL, (), [20, 2, 10, 1]),
        ("neBu", (), ALL, (), [2]),
    ],
)
def test_trials_go_where_luck_would_mislead(marks, was_flaky, agree, disagree, trials):
    assert list(trials_to_record(history(marks), was_flaky, agree, disagree).values()) == trials


def test_once_a_cell_is_flaky_every_pass_is_doubted():
    found = timeline(series(), [cell(".", "1.0"), cell("B.", "1.1"), cell("B", "1.2")])
    assert trials_to_record(found, (), ALL, ()) == {"1.0": 20, "1.1": 20, "1.2": 2}
