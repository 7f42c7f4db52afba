import pytest

from paddle_repro.workflows.triage.drafting.assertions import raising_again


@pytest.mark.parametrize(
    ("handler", "is_raised"),
    [
        (["print(e)"], True),
        (["print(e)", "traceback"], True),
        (["logging.exception(e)", "pass"], True),
        (["sys.stderr.write(str(e))"], True),
        (["pass"], False),
        (["print(e)", "result = 0"], False),
    ],
)
def test_only_a_handler_that_just_tells_of_the_error_passes_it_on(handler, is_raised):
    code = "\n    ".join(["try:\n    f()\nexcept Exception as e:", *handler]) + "\n"
    assert raising_again(code).rstrip().endswith("raise") == is_raised
