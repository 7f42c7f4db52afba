import pytest
from hypothesis import given
from hypothesis import strategies as st

from paddle_repro.workflows.diff.outputs import Tolerance, differing_lines, likeness
from paddle_repro.workflows.diff.printed import read_lines

words = st.sampled_from(["loss", "acc", "step", "[", "]", ",", "True", "=", "\n", "\n ", "损失"])
logs = st.lists(words | st.floats().map(str) | st.integers().map(str)).map(" ".join)


def differing(before, after):
    sides = ([read_lines(log) for log in side] for side in (before, after))
    return [line.before.text for line in differing_lines(*sides, Tolerance())]


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("shape [2, 3]", "shape paddle.Size([2, 3])"),
        ("sum 3.0", "sum np.float32(3.0)"),
        ("Tensor(shape=[1], dtype=float32, place=CPUPlace,\n       [1.50000000])", "[1.5]"),
        ("loss 0.123456 in 0.5 s", "loss 0.123457 in 12 ms"),
        ("saved /tmp/a1/m.pd at 2024-01-02 10:11:12", "saved /tmp/b2/m.pd at 2025-02-03 11:12:13"),
        ("<Layer at 0x7f01>", "<Layer at 0x7fa2>"),
        (
            "loss: 1.0, batch_cost: 0.31, ips: 12.5 samples/s",
            "loss: 1.0, batch_cost: 2, ips: 3 samples/s",
        ),
        ("a 1", "a.py:3: UserWarning: 7\n  warn(7)\nI0102 10:11:12.1 5 x.cc:1] 9\na 1"),
        ("grad nan", "grad nan"),
        ("x 1.0e-99999999999999999999 1", "x 1.00e-99999999999999999999 1"),
    ],
)
def test_these_say_the_same(old, new):
    assert differing([old], [new]) == []


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("buckets [1, 2, 3]", "buckets [0, 2, 2]"),
        ("loss 1.4839 in 0.07 s", "loss 1.1129 in 0.07 s"),
        ("tokens 100000", "tokens 100001"),
        ("shape [1]", "shape []"),
        ("equal True", "equal False"),
        ("loss 0.5", "loss nan"),
        ("acc 0.5", "acc 0.6"),
        ("损失：0.5", "损失：0.7"),
        ("[[1. 2.]\n [3. 4.]]", "[[1. 2.]\n [3. 5.]]"),
    ],
)
def test_these_differ(old, new):
    assert len(differing([old], [new])) == 1


def test_a_value_that_varies_differs_only_far_beyond_its_spread():
    old = [f"loss {1 + run / 1000}" for run in range(5)]
    assert differing(old, [f"loss {1.01 + run / 1000}" for run in range(5)]) == []
    assert differing(old, [f"loss {2 + run / 1000}" for run in range(5)]) == ["loss 1.0"]


@given(logs | st.text())
def test_nothing_differs_from_itself(log):
    assert differing([log], [log]) == []


@given(logs, logs)
def test_a_run_that_the_first_release_gave_too_is_no_change(one, other):
    assert differing([one, other], [other]) == []


@given(st.lists(st.integers(1, 999), min_size=1, max_size=20), st.data())
def test_one_changed_value_is_found_alone(values, data):
    at = data.draw(st.integers(0, len(values) - 1))
    old = [f"step {step} count {value}" for step, value in enumerate(values)]
    new = ["an added remark", *old[:at], f"step {at} count {values[at] + 1}", *old[at + 1 :]]
    assert differing(["\n".join(old)], ["\n".join(new)]) == [old[at]]


def test_a_line_that_a_run_never_printed_is_neither_like_nor_unlike():
    before = [read_lines("step 1\nloss 0.5\nfinal accuracy of the model 0.9")]
    assert likeness(before, [read_lines("step 1\nloss 0.7")], Tolerance()) == {0: True, 1: False}
    assert likeness(before, [], Tolerance()) == {}
