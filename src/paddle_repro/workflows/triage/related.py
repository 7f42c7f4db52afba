"""Known bugs about the same API or subject as a report. They may well be other bugs."""

import ast
import re
from collections import Counter
from collections.abc import Iterable, Mapping
from functools import cache

import msgspec

from paddle_repro.cases.project import Project
from paddle_repro.cases.syntax import tree_of
from paddle_repro.crash import decode
from paddle_repro.workflows.triage.drafting.edits import called_name

# Nearly every script calls these, whatever it is about. Only a title can make them the subject.
_EVERYDAY = (
    "to_tensor tensor numpy backward grad gradient float int array ones zeros empty rand randn "
    "arange shape sum mean to run add abs multiply list range print stack slice layer linear "
    "fill_constant executor image dataloader dataset seed max min log matmul pow index"
)
_EMPTY_WORDS = (
    "the a an of in on to for with and or is are it its when that by at as from not no be has "
    "does can t bug error crash fail wrong result return paddle paddlepaddle tensor input output "
    "value pass give make one two cpu gpu python after"
)
_LEAST_WORDS = 2
# A word in more of the corpus's titles than this names no subject.
_RARE = 4
_MOST_SHOWN = 3


class Subject(msgspec.Struct, frozen=True):
    """What a report or a repro is about."""

    calls: frozenset[str]
    words: frozenset[str]  # of its title


def calls_in(code: str) -> set[str]:
    return {called_name(node) for node in ast.walk(tree_of(code) or ast.Pass())} - {""}


def subject_of(title: str, code: str) -> Subject:
    calls = set(map(_key, calls_in(code)))
    words = {_key(word) for word in re.findall(r"[A-Za-z]\w*", title, re.ASCII)}
    return Subject(frozenset(calls), frozenset(words - _keys(_EMPTY_WORDS)))


def known_subjects(project: Project) -> dict[str, Subject]:
    """What each repro is about, by its name."""
    subjects = {}
    for repro in project.repros():
        path = repro.path / repro.recipe.run.split()[0]
        script = decode(path.read_bytes()) if path.suffix == ".py" and path.is_file() else ""
        subjects[repro.name] = subject_of(repro.title, script)
    return subjects


def find_related(report: Subject, known: Mapping[str, Subject]) -> list[tuple[str, float]]:
    """The names of a few repros, the closest first, each with a score below any true match's."""
    titles = Counter(word for subject in known.values() for word in subject.words)
    everyday = _keys(_EVERYDAY)
    scores = {}
    for name, repro in known.items():
        apis = repro.calls & repro.words
        called, named = apis & (report.calls - everyday), apis & report.words
        words = {word for word in repro.words & report.words if titles[word] <= _RARE}
        if called or named - everyday or len(words) >= _LEAST_WORDS:
            evidence = len(called) + len(named) + len(repro.words & report.words)
            scores[name] = round(min(0.1 * evidence, 0.4), 1)
    return sorted(scores.items(), key=lambda item: -item[1])[:_MOST_SHOWN]


def _key(word: str) -> str:
    """CrossEntropy is cross_entropy, and `crashes` is `crash`."""
    return re.sub(r"(?<=[a-z]{3})(?:(?<=sh)es|(?<!s)s)$", "", word.replace("_", "").lower())


@cache
def _keys(words: str) -> frozenset[str]:
    return frozenset(map(_key, words.split()))


def calls_about(repro: Subject, calls: Iterable[str]) -> list[str]:
    """Those that a repro both makes and names in its title, but for what every script calls."""
    apis = (repro.calls & repro.words) - _keys(_EVERYDAY)
    return sorted(call for call in calls if _key(call) in apis) if apis else []
