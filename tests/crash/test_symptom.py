import msgspec
import pytest

from paddle_repro.crash import Kind, Signature, Symptom, outside_cause, score, shows, symptom_of

ATTACH = ("paddle::lite::OpLite::Attach", "paddle::lite::Program::Build")


def symptom(**entry):
    return msgspec.convert(entry, Symptom)


def death(*frames, signal="SIGSEGV", message=""):
    return Signature(Kind.SIGNAL, signal, message=message, frames=frames)


@pytest.mark.parametrize(
    ("entry", "complaint"),
    [
        ({}, "exactly one"),
        ({"signal": "SIGSEGV", "timeout": True}, "two entries"),
        ({"signal": "SIGSEGV"}, "SIGSEGV alone"),
        ({"exception": "ValueError", "message": "12"}, "ValueError alone"),
        ({"exception": "ValueError: bad"}, "goes in message"),
        ({"signal": "SIGSEVG", "frames": ["f"]}, 'Did you mean "SIGSEGV"'),
        ({"signal": "SIGSEGV", "frames": [" "]}, "frame is empty"),
        ({"assertion": ""}, "assertion is empty"),
        ({"timeout": True, "message": "slow"}, "signal or an exception only"),
    ],
)
def test_a_symptom_that_identifies_nothing_is_refused(entry, complaint):
    with pytest.raises(msgspec.ValidationError, match=complaint):
        symptom(**entry)


@pytest.mark.parametrize("name", ["SIGSEGV", "sigsegv", "Segv", "Segmentation fault"])
def test_a_signal_may_be_spelled_as_people_do(name):
    assert symptom(signal=name, frames=["f"]).signal == "SIGSEGV"


@pytest.mark.parametrize(
    ("parts", "frames", "expected"),
    [
        (["BoxClipKernel"], ["paddle::operators::GPUBoxClipKernel::Compute"], True),
        (["paddle::operators::BoxClipKernel<>::Compute()"], ["phi::BoxClipKernel"], True),
        (["DivideDoubleGrad"], ["paddle::experimental::divide_double_grad"], True),
        (["StackGrad"], ["paddle::experimental::unstack_grad"], False),
        (["coo.numpy()"], ["script: back = coo.numpy( )"], True),
        (["OpLite::Attach", "Build"], [ATTACH[0], "paddle::lite::Between", ATTACH[1]], True),
        (["Build", "OpLite::Attach"], ATTACH, False),
        (["OpLite::Attach", "Attach"], ATTACH, False),
        (["OpLite::Attach"], ["paddle::lite::ActivationOp::AttachImpl", *ATTACH], False),
        (["OpLite::Attach"], ["paddle::lite::ConvOpLite::AttachImpl", *ATTACH], False),
        (["OpLite::Attach"], ["paddle::lite::OpLite::AttachInput"], False),
        (["OpLite::Attach"], [], False),
    ],
)
def test_frames_match_in_order_from_the_innermost(parts, frames, expected):
    assert shows(symptom(signal="SIGSEGV", frames=parts), death(*frames)) is expected


@pytest.mark.parametrize(
    ("exception", "message", "expected"),
    [
        ("ValueError", "(InvalidArgument) axis = 7 is past rank 2 of [2, 5]", True),
        ("valueerror", "AXIS = is past rank", True),
        ("paddle.fluid.core_avx.EnforceNotMet", "past rank", True),
        ("ValueError", "[Hint: Expected axis < rank", True),
        ("TypeError", "past rank", False),
        ("ValueError", "rank is past axis", False),
    ],
)
def test_a_message_matches_as_a_person_read_it(exception, message, expected):
    said = "axis = N is past rank N of [N] | Expected axis < rank"
    raised = Signature(Kind.EXCEPTION, exception="ValueError", message=said)
    assert shows(symptom(exception=exception, message=message), raised) is expected


def test_an_assertion_matches_the_scripts_check_and_not_paddles():
    wanted = symptom(assertion="got == 'a b'")
    assert shows(wanted, Signature(Kind.ASSERTION, message='assert got=="a b", got'))
    assert not shows(wanted, Signature(Kind.ASSERTION, message='assert got != "a b"'))
    assert not shows(wanted, Signature(Kind.EXCEPTION, None, "AssertionError", "got == 'a b'"))


@pytest.mark.parametrize("message", ["heap corruption", "at interpreter exit"])
def test_a_failure_with_no_fixed_place_identifies_a_bug_within_one_script_only(message):
    wanted = symptom(signal="SIGABRT", message=message)
    for signal in ("SIGABRT", "SIGSEGV"):
        assert shows(wanted, death("phi::AddKernel", signal=signal, message=message))
        assert score(wanted, death(signal=signal, message=message)) == 0
    assert not shows(wanted, death("phi::AddKernel", signal="SIGABRT"))


def test_a_log_that_names_no_signal_matches_less_surely():
    wanted = symptom(signal="SIGSEGV", frames=["OpLite::Attach"])
    assert 1 >= score(wanted, death(*ATTACH)) > score(wanted, death(*ATTACH, signal=None)) > 0
    assert score(wanted, death(*ATTACH, signal="SIGFPE")) == 0
    assert not shows(wanted, death(*ATTACH, signal=None))


def test_a_pasted_check_of_lites_matches_without_a_stack():
    wanted = symptom(signal="SIGABRT", frames=["Program::Build"], message="no Op found")
    assert score(wanted, death("Build", signal="SIGABRT", message="op: no Op found for x")) > 0
    assert score(wanted, death("Build", signal="SIGABRT", message="no block found")) == 0


@pytest.mark.parametrize(
    ("entry", "signature"),
    [
        ({"timeout": True}, Signature(Kind.TIMEOUT)),
        ({"signal": "SIGSEGV", "frames": ["StackKernel"]}, death("phi::UnStackKernel")),
        (
            {"assertion": "assert_allclose(got, want"},
            Signature(Kind.ASSERTION, message="assert_allclose(got, want)"),
        ),
        (
            {"exception": "RuntimeError", "message": "Tensor holds no memory"},
            Signature(Kind.EXCEPTION, None, "RuntimeError", "Tensor holds no memory."),
        ),
        ({"signal": "SIGSEGV", "frames": ["GradNode"]}, death("AddGradNode::operator()")),
        ({"signal": "SIGSEGV", "frames": ["RunBackward"]}, death("egr::RunBackward")),
        ({"assertion": "a.grad"}, Signature(Kind.ASSERTION, message="assert a.grad")),
        (
            {"exception": "KeyError", "message": "name"},
            Signature(Kind.EXCEPTION, None, "KeyError", "name"),
        ),
    ],
)
def test_what_fits_many_bugs_matches_no_strangers_log(entry, signature):
    assert shows(symptom(**entry), signature)
    assert score(symptom(**entry), signature) == 0


def test_the_symptom_of_a_report_outlasts_the_kernels_move():
    written = symptom_of(death("paddle::operators::GPUBoxClipKernel::Compute", "paddle::Run"))
    assert written == symptom(signal="SIGSEGV", frames=["BoxClipKernel"])


@pytest.mark.parametrize(
    "signature", [death(), death("phi::AddKernel", signal="SIGTERM"), Signature(Kind.MEMORY)]
)
def test_a_failure_with_nothing_of_its_own_gives_no_symptom(signature):
    assert symptom_of(signature) is None


@pytest.mark.parametrize(
    ("signature", "words"),
    [
        (death(signal="SIGTERM"), "killed from outside (SIGTERM)"),
        (death(signal="SIGKILL"), "out of memory"),
        (Signature(Kind.MEMORY), "out of memory"),
        (death("phi::AddKernel", signal="SIGILL"), "CPU lacks an instruction"),
    ],
)
def test_an_outside_cause_is_named(signature, words):
    assert words in outside_cause(signature)


def test_a_segfault_has_no_outside_cause():
    assert outside_cause(death()) is None
