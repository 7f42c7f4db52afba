import pytest
from hypothesis import given
from hypothesis import strategies as st
from made_up import cell, history, records, series

from paddle_repro.model.case import Bug, Variant
from paddle_repro.report.terminal import ranges
from paddle_repro.verdict.timeline import timeline, timelines

MARKS = st.text(".BWxone??", max_size=10)


def boundaries(found):
    return [f"{b.before.version} {b.change} {b.after.version}" for b in found.boundaries]


def test_a_pass_is_fixed_only_after_the_bug():
    statuses = [cell.status for cell in history(".x.Bn.").cells]
    assert statuses == ["pass", "changed", "pass", "crash", "n/a", "fixed"]


@pytest.mark.parametrize(
    ("marks", "declared", "undeclared"),
    [
        ("BB", [], []),
        ("BW", [], ["1.0 changed 1.1"]),
        (".B.", *[["1.0 introduced 1.1", "1.1 fixed 1.2"]] * 2),
        (".x.", ["1.0 changed 1.1", "1.1 changed 1.2"], ["1.0 introduced 1.1", "1.1 fixed 1.2"]),
        ("Bx.", *[["1.0 changed 1.1", "1.1 fixed 1.2"]] * 2),
        (".?enB", *[["1.0 introduced 1.4"]] * 2),
        ("n.n.", [], []),
        (".enn", *[["1.0 removed 1.2"]] * 2),
    ],
)
def test_boundaries_lie_between_results_that_differ(marks, declared, undeclared):
    assert boundaries(history(marks)) == declared
    assert boundaries(history(marks, bug=Bug())) == undeclared


def test_a_boundary_names_its_gap():
    (boundary,) = history(".?enB").boundaries
    assert (boundary.skipped, boundary.not_run) == (("1.1", "1.2", "1.3"), ("1.1",))


def test_the_bug_of_a_bare_script_is_its_newest_failure():
    assert history("BB.xx.", bug=Bug()).showing == ("1.3", "1.4")


def test_a_baseline_fills_the_gaps_and_gives_way_to_what_ran_now():
    assert boundaries(history("B???.", records=records("BB..."))) == ["1.1 fixed 1.2"]
    assert boundaries(history("??B?e", records=records("BB..."))) == ["1.2 fixed 1.3"]
    assert history("??B?e", records=records("BB...")).cells[-1].status == "error"


@pytest.mark.parametrize(
    "other", [{"records": records("B.", digest="older")}, {"variant": Variant(("numpy<2",))}]
)
def test_the_baseline_of_another_case_or_variant_is_an_expectation_and_no_evidence(other):
    other = {"records": records("B.")} | other
    assert history("?.", **other).cells[0].status == "pass"
    assert history("?.", **other).boundaries == ()
    assert history(".?", **other).cells[0].difference


@pytest.mark.parametrize("other", [{"digest": "edited"}, {"variant": Variant(("numpy<2",))}])
def test_another_case_or_variant_has_a_timeline_of_its_own(other):
    found = timelines([cell("B", "1.0"), cell(".", "2.0", series(**other))])
    assert sorted((t.cells[0].status, t.boundaries) for t in found) == [("crash", ()), ("pass", ())]


@given(MARKS, MARKS)
def test_no_stretch_or_range_covers_a_release_that_was_not_observed(marks, recorded):
    found = history(marks, records=records(recorded))
    observed = [f"1.{at}" for at, mark in enumerate(marks) if mark != "?"]

    def between(first, last):
        return found.releases[found.releases.index(first) : found.releases.index(last) + 1]

    assert [r for s in found.stretches for r in between(s[0].version, s[-1].version)] == observed
    parts = [part.split(" – ") for text, _ in ranges(found) for part in text.split(", ")]
    assert [release for part in parts for release in between(part[0], part[-1])] == observed


@given(st.lists(st.text(".BWxo", min_size=1, max_size=4), max_size=8), st.randoms())
def test_the_order_of_the_cells_does_not_matter_and_a_fix_needs_the_bug(row, random):
    of = series(size=len(row))
    cells = [cell(trials, f"1.{at}", of) for at, trials in enumerate(row)]
    found = timeline(of, random.sample(cells, len(cells)))
    assert found == timeline(of, cells) == timeline(of, found.cells)
    for at, judged in enumerate(found.cells):
        shown_before = bool(set("".join(row[:at])) & set("BW"))
        assert (judged.status == "fixed") == (set(row[at]) == {"."} and shown_before)


@given(st.lists(st.text(".Bxo", min_size=1, max_size=4), max_size=6), st.randoms())
def test_the_order_of_a_cells_trials_moves_no_boundary(row, random):
    of = series(size=len(row))

    def places(order):
        cells = [cell(order(trials), f"1.{at}", of) for at, trials in enumerate(row)]
        return boundaries(timeline(of, cells))

    assert places(list) == places(lambda trials: random.sample(trials, len(trials)))


@pytest.mark.parametrize(
    ("marks", "why"),
    [
        (".n", "removed"),
        ("on", "removed"),
        (".nB", "removed"),
        ("onB", "not_yet"),
        ("nB", "not_yet"),
    ],
)
def test_a_name_was_removed_only_if_an_earlier_release_seems_to_have_had_it(marks, why):
    assert history(marks).cells[marks.index("n")].reason.why == why
