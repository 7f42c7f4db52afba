import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from paddle_repro.workflows.triage.drafting.assertions import HELPERS
from paddle_repro.workflows.triage.reading.cues import Role, read_cue
from paddle_repro.workflows.triage.reading.values import agree, find_values, read_value

quick = settings(derandomize=True, deadline=None)


def found(text):
    return [list(value.items) for _, _, value in find_values(text)]


@pytest.mark.parametrize(
    "text",
    [
        "Tensor(shape=[1, 3], dtype=float32, place=Place(gpu:0), stop_gradient=True,\n"
        "       [[ 1.50000000, -2.        ,  nan       ]])",
        "Tensor(shape=[1, 3], dtype=float64, place=CUDAPlace(0), stop_gradient=False,"
        " [[1.5, -2, -nan]])",
        "tensor([[ 1.5000, -2.0000,     nan]], device='cuda:0', grad_fn=<MulBackward0>)",
        "tf.Tensor([[ 1.5 -2.   nan]], shape=(1, 3), dtype=float32)",
        "<tf.Tensor: shape=(1, 3), dtype=float32, numpy=array([[1.5, -2., nan]], dtype=float32)>",
        "array([[ 1.5e+00, -2.0e+00, nan]], dtype=float32)",
        "[[np.float32(1.5), np.float32(-2.0), np.float32(nan)]]",
        "结果是[[1.5, -2, NaN]]。",
    ],
)
def test_one_value_is_read_from_every_frameworks_text(text):
    ((_, _, value),) = find_values(text)
    assert (value.items, value.shape) == ((1.5, -2, "nan"), (1, 3))


@pytest.mark.parametrize(
    "text",
    ["x[0]", "f(1, 2)", "2.6.2", "conv2d", "[1](https://a.b)", "- [ ] done", "#123", "gpu:0"],
)
def test_what_only_holds_numbers_is_no_value(text):
    assert found(text) == []


@pytest.mark.parametrize(
    ("printed", "reported", "is_same"),
    [
        ("[0.33333334]", "[0.3333]", True),
        ("[0.3336]", "[0.3333]", False),
        ("[5.9999995]", "[6]", True),
        ("[1.54]", "[1.5]", False),
        ("16777216", "16777217", False),
        ("[1000000.5, 0.25]", "[1000000.5, 0.5]", False),
        ("[1e-10]", "[3e-10]", False),
        ("[inf]", "[-inf]", False),
        ("[1, 1]", "[1]", False),
        ("[True]", "[1]", False),
        ("[(1.00000000-2.00000000j)]", "[1.-2.j]", True),
        ("paddle.Size([2, 3])", "(2, 3)", True),
    ],
)
def test_values_agree_in_the_digits_that_the_report_shows(printed, reported, is_same):
    assert agree(read_value(printed), read_value(reported)) is is_same


NUMBERS = st.one_of(st.integers(-(10**9), 10**9), st.floats(width=32), st.booleans(), st.none())


@quick
@given(st.lists(st.lists(NUMBERS, min_size=2, max_size=2), min_size=1, max_size=4))
def test_a_script_and_the_report_reader_take_the_same_items_from_a_list(rows):
    script = {}
    exec(HELPERS, script)
    script["_keep"]("rows", rows)
    items = [
        x if type(x) is int or (type(x) is float and x - x == 0) else str(x)
        for row in rows
        for x in row
    ]
    assert script["_printed"]["rows"] == found(f"I get {rows}.") == [items]
    assert read_value(str(rows)).shape == (len(rows), 2)


@quick
@given(st.text("[]()0123456789.,-e jnaif=shapeTensor\n", max_size=60))
def test_the_values_of_any_text_lie_in_it_in_order(text):
    at = 0
    for start, end, value in find_values(text):
        assert at <= start < end
        assert value.text == text[start:end]
        at = end


@pytest.mark.parametrize(
    ("lead", "role"),
    [
        ("It gives a list instead of ", Role.EXPECTED),
        ("得到的是列表，而不是 ", Role.EXPECTED),
        ("It should be a tensor instead of ", Role.WRONG),
        ("也应该是一个 sparse_coo_tensor，而不是 ", Role.WRONG),
    ],
)
def test_the_value_after_instead_of_is_the_opposite_of_what_came_before(lead, role):
    assert read_cue(lead).role is role
