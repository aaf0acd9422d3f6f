import numpy as np
import pytest
from scipy.stats import binomtest

from tracer import Settings
from tracer.errors import InputError
from tracer.study import share, study


def circle(**degrees):
    return {word: (np.cos(np.radians(d)), np.sin(np.radians(d))) for word, d in degrees.items()}


@pytest.fixture
def series(make_series):
    """Networks of two. "a" leaves for good, "c" leaves, returns and leaves, and "lone" has no close word."""
    return make_series(
        {
            1900: circle(a=0, b=5, c=90, d=95, lone=220),
            1910: circle(a=300, b=5, c=150, d=95, lone=220, x=6, y=96),
            1920: circle(a=300, b=5, c=94, d=95, lone=220, x=6, y=150),
            1930: circle(a=300, b=5, c=150, d=95, lone=220, x=6, y=96),
        }
    )


def test_the_study_counts_what_a_hand_count_gives(series):
    [found] = study(series, Settings("maximin", size=2)).findings
    assert (found.sampled, found.no_vector, found.under_floor, found.usable) == (7, 2, 1, 4)
    assert (found.drops_out.value, found.stays_out.value) == (0.5, 0.5)
    assert (found.mean_overlap.value, found.least_overlap, found.random_overlap) == (0.5, 0.5, 0.125)
    assert {(c.seed, frozenset(c.last)) for c in found.least_stable} >= {("a", frozenset("bx"))}


def test_a_grid_has_a_row_for_each_method_size_and_floor(series):
    result = study(series, methods=["maximin", "aligned"], sizes=[2, 3], floors=[-1, 0.9999])
    table = result.to_pandas()
    assert len(table) == 8
    assert table.groupby("floor")["usable"].agg(set).to_dict() == {-1: {5}, 0.9999: {0}}
    assert result.to_json()["findings"][1]["drops_out"] is None
    assert result.paper is None


def test_a_study_needs_two_periods(series):
    with pytest.raises(InputError, match="needs two"):
        study(series, Settings(end=1905))


@pytest.mark.parametrize(("hits", "tries"), [(0, 10), (3, 7), (212, 212)])
def test_intervals_are_wilsons(hits, tries):
    assert share(hits, tries)[1:] == pytest.approx(binomtest(hits, tries).proportion_ci(method="wilson"))
