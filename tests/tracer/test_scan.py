import numpy as np
import pytest

from tracer import rough_scores
from tracer.scan import Scan
from tracer.series import Period, write_series
from tracer.space import Space, unit


@pytest.mark.parametrize("eight_bit", [False, True])
@pytest.mark.parametrize("spread", [1, 0.01])
def test_a_scan_finds_exactly_the_nearest_words_even_in_a_crowd(tmp_path, monkeypatch, eight_bit, spread):
    if eight_bit:
        monkeypatch.setattr(rough_scores, "LEAST_TO_COPY", 0)
        monkeypatch.setattr(rough_scores, "SCANS_BEFORE_COPY", 0)
    rng = np.random.default_rng(0)
    # With a small spread, a hundred words lie closer together than 8 bits can tell apart.
    vectors = rng.standard_normal((50, 12)).repeat(100, axis=0) + spread * rng.standard_normal((5000, 12))
    words = [f"w{number}" for number in range(5000)]
    stored = [(Period(1900, 1909), np.arange(5000), vectors)]
    series = write_series(tmp_path, "crowd", words, stored, shared_space=True)
    queries = unit(rng.standard_normal((5, 12)))

    ids, cosines = Scan(Space(series, 0, lexicon=4321), queries).nearest(10)

    truth = queries @ series.vectors(0)[:4321].astype(float).T
    assert cosines == pytest.approx(-np.sort(-truth)[:, :10], abs=1e-6)
    assert cosines == pytest.approx(np.take_along_axis(truth, ids, axis=1), abs=1e-6)
