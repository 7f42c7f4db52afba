"""Whatever the text, the parser answers, and its answer is fit to store and to compare."""

from pathlib import Path

import msgspec
from hypothesis import given, settings
from hypothesis import strategies as st

from paddle_repro.crash import (
    Signature,
    read_paste,
    read_trial,
    same_failure,
    score,
    shows,
    symptom_of,
)

SAMPLES = [path.read_text() for path in sorted((Path(__file__).parent / "pastes").glob("*.txt"))]
seeded = settings(derandomize=True, deadline=None, database=None, max_examples=300)


@st.composite
def fragments(draw):
    text = draw(st.sampled_from(SAMPLES))
    start, end = sorted(draw(st.tuples(*[st.integers(0, len(text))] * 2)))
    return draw(st.sampled_from([text, text[start:], text[:end], text[start:end]]))


logs = st.lists(fragments() | st.text(max_size=8), max_size=6).map("".join)


def check_is_sound(signature):
    assert signature.line and signature.line.isprintable()
    assert msgspec.json.decode(msgspec.json.encode(signature), type=Signature) == signature
    assert same_failure(signature, msgspec.structs.replace(signature, frames=signature.frames[:5]))
    if symptom := symptom_of(signature):
        assert 0 <= score(symptom, signature) <= 1
        assert shows(symptom, msgspec.structs.replace(signature, signal=symptom.signal))


@seeded
@given(logs.map(str.encode) | st.binary())
def test_any_paste_gets_a_sound_answer(data):
    if signature := read_paste(data):
        check_is_sound(signature)


@seeded
@given(logs, st.just("") | logs, logs, st.sampled_from(["SIGSEGV", "SIGABRT", None]))
def test_a_failed_trial_always_has_a_sound_signature(log, uncaught, script, signal):
    ending = {"signal": signal, "exit_code": None if signal else 1, "stopped": None}
    check_is_sound(read_trial(log, uncaught=uncaught, sources={"train.py": script}, **ending))


@seeded
@given(logs, logs)
def test_sameness_is_symmetric(one, other):
    a, b = read_paste(one.encode()), read_paste(other.encode())
    assert not (a and b) or same_failure(a, b) == same_failure(b, a)
