import itertools

import pytest

from paddle_repro.crash import Kind, Signature, same_failure

RUN = "paddle::framework::OperatorWithKernel::RunImpl"
BACKWARD = "paddle.base.dygraph.tensor_patch_methods.backward"


def death(*frames, signal="SIGSEGV", message=""):
    return Signature(Kind.SIGNAL, signal, message=message, frames=frames)


def error(exception, message, *frames):
    return Signature(Kind.EXCEPTION, exception=exception, message=message, frames=frames)


def check(text, *callers):
    return Signature(Kind.ASSERTION, message=text, frames=callers)


# Each list is one bug as different releases, or different runs, show it.
BUGS = [
    [
        death("paddle::operators::BoxClipKernel::Compute", RUN),
        death("paddle::operators::GPUBoxClipKernel::Compute", RUN),
        death("phi::BoxClipKernel", "paddle::experimental::box_clip"),
        death("phi::funcs::ClipTiledBoxes", "phi::BoxClipKernel", signal="SIGBUS"),
    ],
    [death("phi::BoxClipKernel", signal="SIGFPE")],
    [death("phi::funcs::ClipTiledBoxes", "phi::GenerateProposalsKernel")],
    [death("paddle::lite::OpLite::Attach", "paddle::lite::Program::Build")],
    [death("paddle::lite::operators::ActivationOp::AttachImpl", "paddle::lite::OpLite::Attach")],
    [death("egr::TensorWrapper::recover", "MultiplyGradNode::operator()")],
    [death("egr::TensorWrapper::recover", "TanhGradNode::operator()")],
    [
        death(BACKWARD, "script: loss.backward()"),
        death("paddle.fluid.dygraph.varbase_patch_methods.backward", "script: loss.backward( )"),
    ],
    [death(BACKWARD, "script: other.backward()")],
    [death()],
    [
        death("TanhGradNode::operator()", signal="SIGABRT", message="heap corruption"),
        death("phi::AddKernel", message="heap corruption"),
    ],
    [death(signal=name, message="at interpreter exit") for name in ("SIGABRT", "SIGSEGV")],
    [
        death("Build", signal="SIGABRT", message="Check failed: op: no Op found for x"),
        death(
            "paddle::lite::Program::Build",
            signal="SIGABRT",
            message="Check failed: op: no Op found for x",
        ),
    ],
    [death("paddle::lite::Program::Build", signal="SIGABRT", message="Check failed: no block")],
    [
        error("EnforceNotMet", "Dims differ. | operator elementwise_add", "paddle::Check", RUN),
        error("ValueError", "Dims differ. | a hint", "paddle.base.executor.run", "script: run(a)"),
        error("ValueError", "dims differ | operator pd_op.add", "script: run(a)"),
    ],
    [error("ValueError", "Ranks differ.", "script: run(a)")],
    [error("TypeError", "Ranks differ.", "script: run(a)")],
    [error("RuntimeError", "Tensor holds no memory.", "paddle.nn.layers.to", "script: a.to()")],
    [error("RuntimeError", "Tensor holds no memory.", BACKWARD, "script: b.backward()")],
    [check('assert close(x, 1e-5), "off"'), check("assert close(x,1e-05), 'off'")],
    [check('assert close(x, 1e-4), "off"')],
    [check("assert a == b", "script: expect(total, 3)")],
    [check("assert a == b", "script: expect(mean, 3)")],
    [Signature(Kind.TIMEOUT, frames=frames) for frames in ((), (BACKWARD,))],
    [Signature(Kind.EXIT, message="exit status 2")],
    [Signature(Kind.EXIT, message="exit status 3")],
]


@pytest.mark.parametrize("forms", BUGS, ids=lambda forms: forms[0].line)
def test_one_bug_keeps_one_identity(forms):
    for a, b in itertools.product(forms, repeat=2):
        assert same_failure(a, b), (a, b)


def test_two_bugs_never_share_one():
    for these, those in itertools.permutations(BUGS, 2):
        for a, b in itertools.product(these, those):
            assert not same_failure(a, b), (a, b)


def test_frames_that_a_baseline_drops_do_not_count():
    top = ("paddle::A", "paddle::B", "paddle::C", "paddle::D", "paddle::E")
    assert same_failure(death(*top, "phi::AddKernel"), death(*top, "phi::SumKernel"))
