from hypothesis import given
from hypothesis import strategies as st

from paddle_repro.cases.names import KEYWORDS, NameIndex, read_name_index
from paddle_repro.cases.project import BUNDLED

RELEASES = st.dictionaries(
    st.sampled_from(["1.9", "1.10", "2.0rc0", "2.0", "3"]), st.sets(st.sampled_from("abc"))
)


@given(RELEASES, RELEASES)
def test_the_index_gives_back_what_each_release_has_however_it_was_filled(first, second):
    index = NameIndex()
    for added in (first, second):
        index = index.with_releases(
            {release: {"m": {"z", *names}} for release, names in added.items()}
        )
    for name in "abc":
        having = {release for release, names in (first | second).items() if name in names}
        assert set(index.releases_with("m", name) or ()) == having


def test_ours_knows_the_lane_and_where_a_name_lives():
    index = read_name_index([BUNDLED], "cpu")
    assert index.releases_with("paddle", "isin")[0] == "3.0.0"
    assert index.releases_with("paddle.unindexed", "isin") is None
    assert index.nearest("paddle", "cross_entropy") == "paddle.nn.functional.cross_entropy"


def test_a_keyword_that_paddle_takes_from_kwargs_is_no_typo():
    index = read_name_index([BUNDLED], "cpu")
    assert index.releases_with(KEYWORDS, "full_graph")
    assert index.releases_with(KEYWORDS, "use_reentrant")
