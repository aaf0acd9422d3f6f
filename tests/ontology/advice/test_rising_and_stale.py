"""A made-up corpus with planted risers, decoys, a dying label and a drifting one."""

import random

import numpy as np
import pytest
from scipy.stats import binomtest

from ontology.advice.drift import stale_labels
from ontology.advice.names import identity
from ontology.advice.rising import rising_terms
from ontology.advice.rising.rates import Rate, least_ratio
from ontology.reading import Ontology, OntologyClass, Synonym
from service.series_sources import train_documents
from service.workspace import Workspace
from tracer.errors import InputError

TOPICS = [
    [f"{topic}{a}{b}" for a in "bdg" for b in "aeiou"] for topic in ("sea", "farm", "law", "mine", "bank")
]
ONTOLOGY = Ontology(
    (
        OntologyClass("urn:1", "Steam engine"),
        OntologyClass("urn:2", "Wireless", (Synonym("radio"),)),
        OntologyClass("urn:3", "Mouse"),
        OntologyClass("urn:4", "Harbour"),
    )
)


def documents():
    rng = random.Random(1)
    for year in range(1970, 2000):
        recent = year >= 1990
        for number in range(40):
            topic = number % len(TOPICS)

            def sentence(name=None, topic=topic, form="{} {} of the {} in {} {}."):
                a, b, c, d, e = rng.choices(TOPICS[topic], k=5)
                return form.format(a, b, name or e, c, d)

            lines = [sentence() for _ in range(8)]
            lines += [sentence("harbour")] * (topic == 0)
            lines += [sentence("mouse") for _ in range(2) if topic == (4 if recent else 1)]
            lines += [sentence("radio" if recent else "wireless")] * (topic == 2)
            if recent:
                for name in {0: ["solar power station"], 1: ["steam engines"], 2: ["drones", "drone"]}.get(
                    topic, []
                ):
                    lines += [sentence(name), sentence(name)]
                if topic == 3:
                    lines += [sentence("heat recovery unit (HRU)"), sentence("HRU"), sentence("HRU")]
                lines += [sentence("leverage", form="{} {} can {} the {} {}.") for _ in range(2)]
                lines.append("All rights reserved.")
            if recent and number == 0:
                lines += [sentence("hobbyhorse") for _ in range(300 if year == 1995 else 1)]
            rng.shuffle(lines)
            yield year, " ".join(lines)


@pytest.fixture(scope="module")
def series(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("planted"))
    return train_documents(
        workspace, documents(), name="planted", period=10, dimensions=10, workers=1, phrases=False
    )


def test_the_planted_terms_are_found_and_no_fragment_verb_boilerplate_habit_or_known_name(series):
    found = {identity(rise.term): rise for rise in rising_terms(series, ONTOLOGY)}
    assert found.keys() == set(map(identity, ["solar power station", "drone", "heat recovery unit"]))
    assert found[identity("heat recovery unit")].variants == ("HRU",)
    station = found[identity("solar power station")]
    assert (station.documents, station.per_million_before, str(station.recent)) == (80, 0, "1990-1999")


def test_skipping_a_term_skips_its_acronym_and_its_fragments_too(series):
    skip = {identity("heat recovery units"), identity("Solar power station")}
    assert [identity(rise.term) for rise in rising_terms(series, ONTOLOGY, skip=skip)] == ["drone"]


def test_the_recent_periods_can_be_chosen_but_must_leave_something_before(series):
    assert {str(rise.recent) for rise in rising_terms(series, ONTOLOGY, since=1985)} == {"1980-1999"}
    with pytest.raises(InputError, match="from 1980 to 1999"):
        rising_terms(series, ONTOLOGY, since=1975)


def test_vectors_without_texts_cannot_show_new_terms(make_series):
    with pytest.raises(InputError, match="Give the terms"):
        rising_terms(make_series({1900: {"a": [1, 0]}, 1910: {"a": [1, 0]}}), ONTOLOGY)


def test_for_a_term_used_once_a_document_the_limit_is_the_exact_binomial_one():
    share = binomtest(30, 34, alternative="greater").proportion_ci(0.99, "exact").low
    assert least_ratio(Rate(30, 30, 30, 1000), Rate(4, 4, 4, 2000)) == pytest.approx(2 * share / (1 - share))


def test_a_bursty_term_with_a_steady_rate_is_seldom_called_rising():
    rng = np.random.default_rng(0)

    def rate():
        uses = rng.geometric(0.15, rng.poisson(30))
        return Rate(int(uses.sum()), len(uses), int(np.square(uses).sum()), 10**6)

    # Counting uses as independent gives about 25% here.
    assert np.mean([least_ratio(rate(), rate()) > 1 for _ in range(1000)]) <= 0.02


def test_a_dead_label_and_a_drifted_one_are_listed_and_a_steady_one_is_not(series):
    dead, drifted = stale_labels(series, ONTOLOGY)
    assert (dead.label, dead.change, dead.measure) == ("Wireless", "died out", 0)
    assert '"radio"' in dead.detail
    assert (drifted.label, drifted.change) == ("Mouse", "drifted")
    was, now = drifted.detail.split("Now")
    assert "farm" in was and "bank" in now and "bank" not in was


def test_drift_is_found_in_imported_vectors_only_if_they_share_a_space(make_series):
    rng = np.random.default_rng(0)
    then = {
        word: 5 * np.eye(8)[n % 4] + rng.normal(size=8)
        for n, word in enumerate(np.concatenate(TOPICS).tolist())
    }
    then |= {"mouse": np.eye(8)[0], "harbour": np.eye(8)[2]}
    decades = {1900: then, 1910: then | {"mouse": np.eye(8)[1]}}
    assert [stale.label for stale in stale_labels(make_series(decades), ONTOLOGY)] == ["Mouse"]
    assert stale_labels(make_series(decades, shared_space=False), ONTOLOGY) == []
