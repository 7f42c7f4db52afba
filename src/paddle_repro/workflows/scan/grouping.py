"""Which suspects have one root, and which matter most. Pure."""

import re
from collections.abc import Iterable, Sequence

from paddle_repro.crash.compare.identity import is_placed
from paddle_repro.report.scan.facts import (
    DOUBTFUL,
    Aspect,
    Break,
    Edge,
    FindingKind,
    Mismatch,
    Reference,
)
from paddle_repro.verdict.sameness import one_failure
from paddle_repro.workflows.scan.interface import is_slight
from paddle_repro.workflows.scan.suspect import Suspect

_KEY_WORDS = 9  # of a message. Later ones name the operator or give advice.


def group_by_root(suspects: Iterable[Suspect]) -> list[list[Suspect]]:
    """The groups and their members come in order of importance."""
    by_key: dict[object, list[list[Suspect]]] = {}
    for suspect in sorted(suspects, key=importance):
        groups = by_key.setdefault(_key(suspect), [])
        if group := next((g for g in groups if _same_root(g[0], suspect)), None):
            group.append(suspect)
        else:
            groups.append([suspect])
    every = (group for groups in by_key.values() for group in groups)
    return sorted(every, key=lambda group: importance(group[0]))


def explains(change: Suspect, effect: Suspect) -> bool:
    """Whether a removed name or a changed signature is why a call behaves in another way."""
    facts, trigger = effect.facts, effect.facts.trigger
    if not (trigger and effect.regression):
        return False
    if change.facts.kind is FindingKind.REMOVED:
        member = change.facts.api.rpartition(".")[2]
        is_lookup = facts.failure.startswith(("AttributeError", "ImportError", "ModuleNotFound"))
        return is_lookup and (f"'{member}'" in facts.failure or f".{member}'" in facts.failure)
    if change.facts.kind is not FindingKind.SIGNATURE or change.facts.api != facts.api:
        return False
    if facts.kind is FindingKind.VALUE:
        silent = any(one.how in (Break.DEFAULT, Break.MOVED) for one in change.facts.changes)
        return silent and trigger.edge in (Edge.EXAMPLE, Edge.PLAIN, Edge.POSITIONAL)
    is_binding = facts.failure.startswith("TypeError") and " argument" in facts.failure
    return facts.kind is FindingKind.RAISES and (is_binding or trigger.edge is Edge.POSITIONAL)


def without_explained_errors(suspects: Sequence[Suspect]) -> list[Suspect]:
    """An exception that a removed name or a changed signature explains is no news."""
    changes = [suspect for suspect in suspects if not suspect.probe]
    return [
        suspect
        for suspect in suspects
        if suspect.facts.kind is not FindingKind.RAISES
        or not any(explains(change, suspect) for change in changes)
    ]


def importance(suspect: Suspect) -> tuple[object, ...]:
    """A sort key. Regressions come first, and among them silent changes of value."""
    facts, trigger = suspect.facts, suspect.facts.trigger
    doubtful = trigger is not None and trigger.edge in DOUBTFUL
    slight = bool(facts.changes) and is_slight(facts.changes[0]) and not trigger
    if facts.kind is FindingKind.RAISES and doubtful:
        tier = 3  # usually better validation
    elif slight:
        tier = 2
    elif facts.kind is FindingKind.VALUE and doubtful:
        tier = 1  # as likely a fix as a break
    else:
        tier = 0
    kind = list(FindingKind).index(facts.kind)
    traits = len(suspect.probe.traits) if suspect.probe else 0
    plain = trigger is not None and trigger.edge is Edge.PLAIN
    order = (doubtful, traits, -len(facts.changes), not plain, facts.api.endswith("_"))
    return not suspect.regression, tier, kind, *order, len(suspect.script), facts.api


def family(api: str) -> str:
    """What a function shares with its method, its in-place form, its layer and its other ranks."""
    *scopes, name = api.split(".")
    owner = scopes[-1] if scopes and scopes[-1][:1].isupper() and scopes[-1] != "Tensor" else ""
    space = "sparse" if "sparse" in scopes else ""
    return f"{space}.{owner}.{re.sub(r'_|[123]d', '', name.lower())}"


def _key(suspect: Suspect) -> object:
    facts = suspect.facts
    root: object
    if suspect.signature:
        root = None if is_placed(suspect.signature) else family(facts.api)
    elif facts.kind is FindingKind.RAISES and facts.failure:
        general = re.sub(r"\[.*?\]|\d+|[\w.]+\(\)", "", facts.failure)
        root = tuple(general.split()[:_KEY_WORDS])
    elif facts.kind is FindingKind.REMOVED:
        root = facts.api.rpartition(".")[2]
    elif facts.kind is FindingKind.SIGNATURE:
        # One edit, made to many functions.
        root = tuple(c.name if c.how is Break.MOVED else c for c in facts.changes)
    elif facts.mismatch and _is_about_scalars(facts.mismatch):
        root = facts.mismatch.actual, facts.reference
    elif facts.mismatch and ".parameters()" in facts.mismatch.path:
        is_drawn = facts.mismatch.aspect is Aspect.VALUES  # layers share their initializers
        root = "initial weights" if is_drawn else family(facts.api)
    else:
        root = family(facts.api), facts.reference is Reference.RELEASE
    return suspect.regression, facts.kind, root


def _is_about_scalars(mismatch: Mismatch) -> bool:
    """Whether a single number has one axis or none is decided for all APIs at once."""
    return mismatch.aspect is Aspect.SHAPE and {mismatch.expected, mismatch.actual} == {"[]", "[1]"}


def _same_root(first: Suspect, other: Suspect) -> bool:
    """Of two with one key."""
    if first.signature and other.signature:
        return not is_placed(first.signature) or one_failure(first.signature, other.signature)
    if first.facts.kind is FindingKind.VALUE and first.probe and other.probe:
        return first.probe.traits <= other.probe.traits
    return True
