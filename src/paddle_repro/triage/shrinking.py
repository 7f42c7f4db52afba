"""The smallest script that a test still accepts. Every candidate is well-formed Python."""

import ast
import warnings
from collections.abc import Callable, Iterator, Sequence
from itertools import count, islice

from paddle_repro.triage.names import undefined_names
from paddle_repro.triage.rewrites import Edits, edited, flattenings, simplifications

with warnings.catch_warnings(action="ignore"):  # it imports pkg_resources, which warns
    import picire  # type: ignore[import-untyped]


def parse(script: str) -> ast.Module:
    with warnings.catch_warnings(action="ignore"):
        return ast.parse(script)


def source_of(tree: ast.Module) -> str:
    return ast.unparse(tree) + "\n"


def shrink(script: str, test: Callable[[str], bool], expressions: bool = True) -> str:
    """`test` accepts `script`, and is asked about no text twice."""
    shrinker = _Shrinker(script, test)
    previous = None
    while shrinker.best != previous:
        previous = shrinker.best
        shrinker.delete_statements()
        shrinker.rewrite(flattenings)
        if expressions and shrinker.best == previous:
            shrinker.rewrite(simplifications)
        # Last, since each other set of imports needs a fork server of its own.
        if shrinker.best == previous:
            shrinker.delete_imports()
    return shrinker.best


class _Shrinker:
    def __init__(self, script: str, test: Callable[[str], bool]) -> None:
        self.best = source_of(parse(script))
        self._test = test
        self._undefined = undefined_names(parse(script))
        self._verdicts = {self.best: True}

    def delete_statements(self) -> None:
        """Outer ones first, so that a whole function goes in one trial."""
        for depth in count():
            tree = parse(self.best)
            if not (level := _statements_at(tree, depth)):
                return
            self._delete(tree, [node for node in level if not _is_import(node)])

    def delete_imports(self) -> None:
        tree = parse(self.best)
        imports = [node for node in ast.walk(tree) if _is_import(node)]
        unused = [node for node in imports if self._is_sound(source_of(edited(tree, {node: []})))]
        self._delete(tree, unused)

    def rewrite(self, ways: Callable[[ast.Module], Iterator[Edits]]) -> None:
        tried = 0
        while True:
            tree = parse(self.best)
            for edits in islice(ways(tree), tried, None):
                if self._accept(candidate := source_of(edited(tree, edits))):
                    self.best = candidate
                    break
                tried += 1
            else:
                return

    def _delete(self, tree: ast.Module, nodes: Sequence[ast.AST]) -> None:
        def keeping(kept: Sequence[int]) -> str:
            gone = set(range(len(nodes))).difference(kept)
            return source_of(edited(tree, {nodes[position]: [] for position in gone}))

        def test(kept: Sequence[int], _: object) -> object:
            return picire.Outcome.FAIL if self._accept(keeping(kept)) else picire.Outcome.PASS

        # From the end, since a statement can go only after those that use what it defines.
        reducer = picire.DD(
            test,
            subset_iterator=picire.config_iterators.skip,
            complement_iterator=picire.config_iterators.backward,
        )
        self.best = keeping([] if self._accept(keeping([])) else reducer(list(range(len(nodes)))))

    def _accept(self, candidate: str) -> bool:
        if candidate not in self._verdicts:
            self._verdicts[candidate] = self._is_sound(candidate) and self._test(candidate)
        return self._verdicts[candidate]

    def _is_sound(self, candidate: str) -> bool:
        """This spares most trials, and leaves no dangling name even where nothing reaches it."""
        try:
            with warnings.catch_warnings(action="ignore"):
                compile(tree := parse(candidate), "repro.py", "exec")
        except SyntaxError:
            return False
        return undefined_names(tree) <= self._undefined


def _statements_at(node: ast.AST, depth: int) -> list[ast.AST]:
    found: list[ast.AST] = []
    for child in ast.iter_child_nodes(node):
        if isinstance(child, ast.stmt):
            found += _statements_at(child, depth - 1) if depth else [child]
        elif isinstance(child, ast.ExceptHandler | ast.match_case):
            found += _statements_at(child, depth)
    return found


def _is_import(node: ast.AST) -> bool:
    return isinstance(node, ast.Import | ast.ImportFrom)
