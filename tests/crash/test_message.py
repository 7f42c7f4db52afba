import pytest

from paddle_repro.crash.message import summarise


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("shape [2, 5] is not [-1, 3, 4]", "shape [N] is not [N]"),
        ("object at 0x7f3acd447e35 needs 1.5GB or 2e-07", "object at N needs N or N"),
        ("cannot open /tmp/tmpa8x/model.pdparams or C:\\m\\a.json", "cannot open PATH or PATH"),
        (
            "fc_12.w_0 of conv2d and nearest_interp_v2 is float32",
            "fc_N.w_N of conv2d and nearest_interp_v2 is float32",
        ),
        ("only DataOp/ParameterOp/BlockArgument", "only DataOp/ParameterOp/BlockArgument"),
        ("(NotFound) No X.\n  [Hint: x is null.] (at /a/b.cc:3)\nThanks", "No X. | x is null."),
        (
            "Error: No X\nin it at (/a/b.cc:3)\n  [operator < mul > error]",
            "No X in it | operator mul",
        ),
        ("first line\nsecond line", "first line | second line"),
        ("bell\a and \x1bescape", "bell and escape"),
    ],
)
def test_a_message_keeps_its_words_and_loses_what_varies(text, message):
    assert summarise(text) == message
