import numpy as np
import pytest

from tracer import Settings
from tracer.errors import InputError
from tracer.tracing import trace

TOPICS = {
    "radio": ["wireless", "broadcast", "antenna", "receiver", "signal", "station"],
    "computing": ["router", "laptop", "modem", "server", "browser", "email"],
    "farming": ["wheat", "plough", "harvest", "barn", "cattle", "acre"],
}


def decades(rotate=False):
    """In 1920 "radio" takes the place of "wireless", which moves to computing; two more words are renamed."""
    rng = np.random.default_rng(0)
    centres = dict(zip(TOPICS, rng.standard_normal((3, 60)), strict=True))
    early = {w: centres[topic] + 0.7 * rng.standard_normal(60) for topic in TOPICS for w in TOPICS[topic]}
    late = dict(early, radio=early["wireless"], wireless=centres["computing"])
    late["aerial"], late["tuner"] = late.pop("antenna"), late.pop("receiver")
    if rotate:
        rotation = np.linalg.qr(rng.standard_normal((60, 60)))[0]
        late = {word: vector @ rotation for word, vector in late.items()}
    return {1900: early, 1910: early, 1920: late}


@pytest.mark.parametrize("method", ["anchored", "aligned"])
def test_the_new_name_of_a_concept_replaces_a_word_that_has_moved_away(make_series, method):
    first, second, last = trace(make_series(decades()), "wireless", Settings(method, size=6)).networks
    assert set(first.words) == set(TOPICS["radio"])
    assert second.swaps == ()
    assert last.words[0] == "radio"
    assert (set(last.added), set(last.dropped)) == (
        {"radio", "aerial", "tuner"},
        {"wireless", "antenna", "receiver"},
    )


def test_anchored_holds_on_to_the_concept_when_periods_share_no_space(make_series):
    series = make_series(decades(rotate=True), shared_space=False)
    last = trace(series, "wireless", Settings("anchored", size=6)).networks[-1]
    assert set(last.words) == {"radio", "broadcast", "aerial", "tuner", "signal", "station"}
    with pytest.raises(InputError, match="do not share a space"):
        trace(series, "wireless", Settings("aligned"))


def test_anchored_begins_with_all_its_seeds_however_far_apart(make_series):
    first = trace(
        make_series(decades()), ["wheat", "signal", "modem"], Settings("anchored", size=4)
    ).networks[0]
    assert {"wheat", "signal", "modem"} < set(first.words)
