import pytest
from hypothesis import given
from hypothesis import strategies as st

from paddle_repro.report.scan.facts import Edge, Reference, Trigger
from paddle_repro.workflows.scan.grouping import group_by_root
from paddle_repro.workflows.scan.judging import is_mended, is_steady, judge
from paddle_repro.workflows.scan.mismatch import first_difference
from paddle_repro.workflows.scan.probes.probe import Probe
from paddle_repro.workflows.scan.protocol import Ending, Leaf, Record, Step, TracedCall

STEPS = (Step("x = 1"), Step("result = f(x)", ("result",)))
DIED = Record(Ending.DIED, 1, signal="SIGSEGV")
RAISED = Record(Ending.RAISED, 1, ((),), "ValueError: the rank must be 2")


def leaves(values, path="result", dtype="float32"):
    return (Leaf(path, f"{path}.numpy()", (len(values.split()),), dtype, values),)


def gave(values, expected=None):
    twin = () if expected is None else (leaves(expected, "expected"),)
    return Record(Ending.RETURNED, 2 + len(twin), ((), leaves(values), *twin))


def probe(edge=Edge.PLAIN, api="paddle.f"):
    if edge is not Edge.VIEW:
        return Probe(api=api, trigger=Trigger(edge), steps=STEPS)
    steps = (*STEPS, Step("expected = f(x)", ("expected",)))
    return Probe(api=api, trigger=Trigger(edge), steps=steps, reference=Reference.COPY)


@pytest.mark.parametrize(
    ("edge", "before", "after", "expected"),
    [
        (Edge.PLAIN, gave("1 2"), gave("1 2.00001"), None),
        (Edge.PLAIN, gave("1 2"), gave("1 3"), ("value", True)),
        (Edge.PLAIN, gave("1 nan"), gave("1 2"), ("value", True)),
        (Edge.PLAIN, gave("1"), RAISED, ("raises", True)),
        (Edge.PLAIN, RAISED, gave("1"), None),
        (Edge.PLAIN, DIED, RAISED, None),
        (Edge.PLAIN, gave("1"), DIED, ("signal", True)),
        (Edge.EMPTY, RAISED, DIED, ("signal", True)),
        (Edge.EMPTY, DIED, DIED, ("signal", False)),
        (Edge.EMPTY, None, DIED, ("signal", False)),
        (Edge.OUT_OF_RANGE, gave("1"), DIED, ("signal", False)),
        (Edge.OUT_OF_RANGE, gave("1"), gave("7"), None),
        (Edge.VIEW, gave("1", "1"), gave("2", "1"), ("value", True)),
        (Edge.VIEW, gave("2", "1"), gave("2", "1"), ("value", False)),
        (Edge.VIEW, gave("2", "1"), gave("1", "1"), None),
        (Edge.VIEW, gave("2", "1"), RAISED, None),
    ],
)
def test_two_endings_give_a_kind_and_say_whether_it_is_a_regression(edge, before, after, expected):
    suspect = judge(probe(edge), before, after)
    assert (suspect and (suspect.facts.kind, suspect.regression)) == expected


def test_the_first_call_that_diverges_is_blamed():
    def traced(value):
        calls = (
            TracedCall(api, 1, True, leaves=leaves(value)) for api in ("paddle.rand", "paddle.f")
        )
        return Record(Ending.RETURNED, 2, ((), leaves(value)), calls=tuple(calls))

    assert judge(probe(Edge.EXAMPLE), traced("1"), traced("2")).facts.api == "paddle.rand"


def test_another_dtype_that_now_agrees_with_the_original_call_was_mended():
    suspect = judge(probe(Edge.DTYPE), gave("1 1"), gave("1 0"))
    assert is_mended(suspect, gave("1 0"), plain=gave("1 0"))
    assert not is_mended(suspect, gave("1 0"), plain=gave("1 1"))


def test_runs_that_give_other_values_are_not_steady():
    assert is_steady([gave("1"), gave("1")])
    assert not is_steady([gave("1"), gave("-2.9e-16")])


def test_one_root_is_one_group_and_silent_changes_lead_while_validation_trails():
    suspects = [
        judge(probe(Edge.EMPTY, "paddle.old"), DIED, DIED),
        judge(probe(Edge.EMPTY, "paddle.a"), gave("1"), RAISED),
        judge(probe(Edge.SCALAR, "paddle.b"), gave("1"), RAISED),
        judge(probe(api="paddle.dies"), gave("1"), DIED),
        judge(probe(api="paddle.Tensor.relu_"), gave("1"), gave("2")),
        judge(probe(api="paddle.nn.ReLU"), gave("1"), gave("2")),
    ]
    assert [[one.facts.api for one in group] for group in group_by_root(suspects)] == [
        ["paddle.nn.ReLU", "paddle.Tensor.relu_"],
        ["paddle.dies"],
        ["paddle.a", "paddle.b"],
        ["paddle.old"],
    ]


@given(st.lists(st.floats(width=32), max_size=8), st.floats(-1e-5, 1e-5))
def test_rounding_is_no_difference(values, error):
    exact, rounded = (" ".join(f"{v * (1 + e):.7g}" for v in values) for e in (0, error))
    assert first_difference(leaves(exact), leaves(rounded)) is None


@given(st.integers(-(10**9), 10**9))
def test_integers_must_be_equal(number):
    one, other = (leaves(str(n), dtype="int64") for n in (number, number + 1))
    assert first_difference(one, other).aspect == "values"


def test_scalars_that_lose_their_axis_are_one_group_whatever_the_api():
    scalar = Leaf("result", "result.numpy()", (), "float32", "1")
    after = Record(Ending.RETURNED, 2, ((), (scalar,)))
    suspects = [judge(probe(api=api), gave("1"), after) for api in ("paddle.max", "paddle.sum")]
    other = judge(probe(api="paddle.min"), gave("1 1"), after)
    assert sorted(map(len, group_by_root([*suspects, other]))) == [1, 2]
