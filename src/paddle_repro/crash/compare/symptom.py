"""One way in which a bug shows, as a manifest gives it, and whether a signature shows it."""

import re
from collections.abc import Sequence

import msgspec

from paddle_repro.crash import signals
from paddle_repro.crash.compare.identity import frame_key, is_placed, same_exception
from paddle_repro.crash.frames.statements import statement_key
from paddle_repro.crash.message import words
from paddle_repro.errors import did_you_mean
from paddle_repro.model.signature import (
    AT_EXIT,
    HEAP_CORRUPTION,
    STATEMENT,
    Kind,
    Signature,
    SymptomFields,
)

BY_CHANCE = (AT_EXIT, HEAP_CORRUPTION)


class Symptom(SymptomFields, frozen=True):
    def __post_init__(self) -> None:
        ways = (self.signal, self.exception, self.assertion, self.timeout or None)
        if sum(way is not None for way in ways) != 1:
            raise ValueError(
                "give exactly one of signal, exception, assertion and timeout; "
                "a bug that shows in two ways takes two entries"
            )
        if not all(statement_key(frame) for frame in self.frames):
            raise ValueError("a frame is empty; give a function's name, such as BoxClipKernel")
        if self.signal is not None:
            msgspec.structs.force_setattr(self, "signal", _signal_name(self.signal))
        if self.assertion is not None and not statement_key(self.assertion):
            raise ValueError("assertion is empty; give the text of the script's failing check")
        if self.message and (self.timeout or self.assertion):
            raise ValueError("message goes with a signal or an exception only")
        if self.exception is not None and not self.exception.replace(".", "").isidentifier():
            raise ValueError("exception is a type, such as ValueError; its text goes in message")
        if not (self.timeout or self.assertion or self.frames or words(self.message)):
            raise ValueError(
                f"{self.signal or self.exception} alone would match unrelated bugs; add the "
                "innermost Paddle function as frames, or words of the error as message"
            )


def shows(symptom: SymptomFields, signature: Signature) -> bool:
    if symptom.timeout:
        fits = signature.kind is Kind.TIMEOUT
    elif symptom.assertion:
        checks = map(statement_key, (signature.message, *signature.frames))
        wanted = statement_key(symptom.assertion)
        fits = signature.kind is Kind.ASSERTION and any(wanted in check for check in checks)
    elif symptom.exception:
        raised = signature.kind in (Kind.EXCEPTION, Kind.MEMORY) and signature.exception
        fits = bool(raised) and same_exception(symptom.exception, signature.exception)
    else:
        pair = {symptom.signal, signature.signal}
        by_chance = signature.message in BY_CHANCE and pair <= signals.OF_BAD_MEMORY
        fits = signature.kind is Kind.SIGNAL and (len(pair) == 1 or by_chance)
    statements = [STATEMENT + text for text in signature.statements if not is_placed(signature)]
    placed = _has_frames(symptom, signature.frames) or _has_frames(symptom, statements)
    return fits and placed and _has_message(symptom, signature)


def symptom_of(signature: Signature) -> Symptom | None:
    """The symptom to write for a failure, or None if the log says too little to know it again."""
    try:
        return _symptom_of(signature)
    except ValueError:  # a damaged log may name a signal, a type or a frame that can't be one
        return None


def _symptom_of(signature: Signature) -> Symptom | None:
    wording = signature.said if words(signature.said) else signature.headline
    message = wording if words(signature.headline) else ""
    # Only the top frame: its callers change between releases far more often than it does.
    frames = tuple(map(_lasting_part, signature.frames[:1]))
    match signature.kind:
        case Kind.TIMEOUT:
            return Symptom(timeout=True)
        case Kind.ASSERTION if statement_key(signature.message):
            return Symptom(assertion=signature.message)
        case Kind.EXCEPTION if signature.exception and (message or frames):
            frames = () if message else frames
            return Symptom(exception=signature.exception, message=message, frames=frames)
        case Kind.SIGNAL if (message or frames) and signature.signal not in signals.FROM_OUTSIDE:
            frames = () if message in BY_CHANCE else frames
            # Of the traces that name no signal, nearly all are segfaults.
            return Symptom(signal=signature.signal or "SIGSEGV", frames=frames, message=message)
    return None


def _signal_name(text: str) -> str:
    name = "SIG" + text.strip().upper().removeprefix("SIG")
    name = signals.DESCRIPTIONS.get(text.strip().casefold(), name)
    if name not in signals.NAMES:
        nearest = did_you_mean(name, signals.NAMES)
        raise ValueError(f'unknown signal "{text}". {nearest}Give a name such as SIGSEGV')
    return name


def _lasting_part(frame: str) -> str:
    return frame.removeprefix(STATEMENT) if frame.startswith(STATEMENT) else frame_key(frame)


def _has_message(symptom: SymptomFields, signature: Signature) -> bool:
    return words(symptom.message) in words(signature.message)


def _has_frames(symptom: SymptomFields, frames: Sequence[str]) -> bool:
    """Substrings, in order, of which the first is in the innermost frame."""
    if not symptom.frames:
        return True
    first, *rest = symptom.frames
    if symptom.message and len(frames) == 1 and first.endswith(f"::{frames[0]}"):
        return True  # Lite's failed check names its function, but no class and no caller
    if not frames or not _names(first, frames[0]) or _runs_on(first, frames[0]):
        return False
    callers = iter(frames[1:])
    return all(any(_names(part, caller) for caller in callers) for part in rest)


def _names(part: str, frame: str) -> bool:
    if frame.startswith(STATEMENT):
        text = frame.removeprefix(STATEMENT)
        return statement_key(part.removeprefix(STATEMENT)) in statement_key(text)
    # A person may copy `BoxClipKernel<>::Compute()` from a log.
    part = re.sub(r"<[^<>]*>|(?<!operator)\(\)$", "", part.strip())
    # One operator is both StackGradKernel and stack_grad, but not unstack_grad.
    respelled = re.search(
        r"(?<!\w)" + "_?".join(map(re.escape, part.replace("_", ""))), frame, re.I
    )
    return part in frame or bool(respelled) or frame_key(part) == frame_key(frame)


def _runs_on(part: str, frame: str) -> bool:
    """OpLite::Attach is also a substring of OpLite::AttachInput, which it calls."""
    method = re.search(r"(?<!\w)[A-Z]\w*::\w+$", part)
    return bool(method and re.search(rf"{method[0]}\w", frame))
