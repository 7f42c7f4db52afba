"""Whether a stranger's log is a known bug. No match is better than a wrong one.

A symptom need only tell its bug from the other failures of one script. Here it must tell it from
those of every script, so one that is too general matches nothing.
"""

import re

import msgspec

from paddle_repro.crash import signals
from paddle_repro.crash.compare.identity import DISPATCHERS
from paddle_repro.crash.compare.symptom import BY_CHANCE, Symptom, shows
from paddle_repro.crash.message import words
from paddle_repro.model.signature import Kind, Signature

# Fewer words than this, with no frame, fit the errors of many bugs.
_TELLING_WORDS = 3
_COMMON_FRAMES = (
    *DISPATCHERS,
    *("GradNode::operator()", "Kernel::Compute", "eager_api", "static_api", "loss.backward()"),
    *("tensor_patch_methods.backward", "tensor_patch_methods.__getitem__", "executor.run"),
)
# Tensors' accessors, shared shape checks and Python itself say these, whatever the cause.
_COMMON_MESSAGE = "|".join(
    (
        *BY_CHANCE,
        "holds no memory|not initiali[sz]ed|dimension is out of bound|size of holder is not enough",
        "broadcast dimension mismatch|input dimension size should be|blocking queue is killed",
        "from empty list|index out of range|has no attribute|object is not|terminate called",
        "positional argument|values to unpack|not supported between|must be an iterable",
        "shall not be nullptr|modified by an inplace operation|type of data we are trying",
        "size does not match|must not be negative|can be converted to python scalars",
    )
)
# What every check is made of.
_COMMON_WORD = r"assert\w*|np|numpy|testing|paddle|got|want|expected|result|out|grad|shape|\w"


def score(symptom: Symptom, signature: Signature) -> float:
    """How well a stranger's log fits a symptom: from 0, no match, to 1."""
    if not _tells_enough(symptom) or _is_another_name(symptom, signature):
        return 0.0
    assumed = signature
    if symptom.signal and signals.alike(symptom.signal, signature.signal):
        assumed = msgspec.structs.replace(signature, signal=symptom.signal)
    elif symptom.exception and signature.kind is Kind.SIGNAL:
        # An error that nothing catches aborts a C++ program; in Python it is an exception.
        assumed = msgspec.structs.replace(signature, kind=Kind.EXCEPTION)
    if not shows(symptom, assumed):
        return 0.0
    evidence = len(symptom.frames) + 2 * bool(symptom.message or symptom.assertion)
    return round(min(0.7 + 0.1 * evidence, 1.0) - 0.2 * (assumed != signature), 2)


def _tells_enough(symptom: Symptom) -> bool:
    common = " ".join(_COMMON_FRAMES).casefold()
    own = (frame for frame in symptom.frames if not any(name in frame for name in DISPATCHERS))
    if any(frame.casefold() not in common for frame in own):
        return True
    if symptom.assertion:
        found = re.findall(r"[^\W\d]\w*", symptom.assertion)
        return sum(not re.fullmatch(_COMMON_WORD, word) for word in found) >= _TELLING_WORDS
    told = words(symptom.message)
    return len(told.split()) >= _TELLING_WORDS and not re.search(_COMMON_MESSAGE, told)


def _is_another_name(symptom: Symptom, signature: Signature) -> bool:
    """StackKernel is in GPUStackKernel, which is the same operator, and in UnStackKernel."""
    if not (symptom.frames and signature.frames):
        return False
    before, found, _ = signature.frames[0].partition(symptom.frames[0])
    return bool(found) and re.sub("GPU|CPU|CUDA|CUDNN", "", before)[-1:].isalnum()
