"""The adviser on a made-up field, in which what each word means is known."""

import json
import random
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from scipy.special import softmax

from ontology.advice import Adviser, calibration, load_encoder
from ontology.advice import backtest as backtesting
from ontology.advice.cases import Case, compatible, find_cases, hide
from ontology.advice.choice import Options, fit
from ontology.advice.comparison import top
from ontology.advice.model import Chances, Model
from ontology.advice.signals import measure
from ontology.advice.usage import usage_of
from ontology.reading import Ontology, OntologyClass, Synonym
from tracer.errors import InputError, NotFoundError, RemoteError
from tracer.training import TrainingSettings, train_series

FAMILIES, MEMBERS = 14, 10
STATEMENTS = [
    "Ships such as sloops, ketches and brigs sail.",
    "Sloops and yawls race.",
    "The coast guard (CG) patrols the centre of gravity.",
    "A coast guard (CG) rescues. Its centre of gravity (CG) is low.",
    "The harbour master (HM) waits. Harbor masters and the harbour-master meet.",
    "Ask who they are. The WHO knows who.",
]


class Field:
    """Random words, so that spelling gives nothing away. A leaf shares half its contexts with its family.

    Each leaf has a second name with the same contexts, and the ontology lists it for every other leaf.
    The last leaf of each family is in the texts but not in the ontology.
    """

    def __init__(self):
        chance = random.Random(1)

        def words(count):
            return ["".join(chance.choices("bcdfgklmnprtv", k=7)) + "a" for _ in range(count)]

        self.documents = [(year, text) for year in (1995, 2005, 2015) for text in STATEMENTS * 3]
        self.new_names, self.new_leaves = {}, {}
        classes = [
            OntologyClass("urn:ship", "ship"),
            OntologyClass("urn:yawl", "yawl", parents=("urn:ship",)),
            OntologyClass("urn:guard", "coast guard"),
            OntologyClass("urn:gravity", "centre of gravity"),
            OntologyClass("urn:master", "harbour master"),
            OntologyClass("urn:pilot", "pilot", (Synonym("PT"),)),
            OntologyClass("urn:port", "port", (Synonym("PT"),)),
            OntologyClass("urn:tide", "mean high water"),
            OntologyClass("urn:slack", "slack water"),
            OntologyClass("urn:wall", "sea wall"),
            OntologyClass("urn:old", "galleass", deprecated=True),
        ]
        for family in words(FAMILIES):
            shared = words(6)
            classes.append(OntologyClass(f"urn:{family}", family))
            for member in range(MEMBERS):
                (label, second), own = words(2), words(6)
                for name, year, _ in product((label, second), (1995, 2005, 2015), range(8)):
                    around = chance.sample(shared, 3) + chance.sample(own, 3)
                    chance.shuffle(around)
                    if name == label or member < MEMBERS - 1:
                        self.documents.append((year, " ".join([*around[:3], name, *around[3:]])))
                if member == MEMBERS - 1:
                    self.new_leaves[label] = f"urn:{family}"
                    continue
                if member == 0:
                    self.new_names[second] = f"urn:{label}"
                listed = (Synonym(second),) if member % 2 else ()
                classes.append(OntologyClass(f"urn:{label}", label, listed, "", (f"urn:{family}",)))
        self.ontology = Ontology(tuple(classes))


@pytest.fixture(scope="module")
def field():
    return Field()


@pytest.fixture(scope="module")
def series(field, tmp_path_factory):
    return train_series(
        field.documents, tmp_path_factory.mktemp("field"), "field", TrainingSettings(phrases=False)
    )


@pytest.fixture(scope="module")
def adviser(field, series):
    return Adviser(series, field.ontology)


@pytest.fixture(scope="module")
def encoder():
    try:
        return load_encoder()
    except (InputError, RemoteError) as error:
        pytest.skip(str(error))


def iris(advice):
    return [found.iri for found in advice.classes]


def signal(adviser, term, iri, name):
    [measured] = measure(adviser.index, [term])
    return measured.signals[name][list(measured.shortlist).index(adviser.index.places[iri])]


def test_a_word_used_like_a_class_is_a_new_name_for_it(field, adviser):
    found = [(advice.verdict, iris(advice)[0]) for advice in adviser.judge(field.new_names)]
    assert found == [("synonym", iri) for iri in field.new_names.values()]


def test_a_word_that_shares_only_a_familys_contexts_is_a_new_class_under_it(field, adviser):
    advised = adviser.judge(field.new_leaves)
    assert [iris(advice)[0] for advice in advised] == list(field.new_leaves.values())
    assert {advice.verdict for advice in advised} == {"new-class"}
    assert adviser.calibration_note.startswith("Calibrated on")


def test_a_term_far_from_every_class_gets_no_verdict(field, adviser, monkeypatch):
    def far_from_all(model, measured):
        faint = np.full(len(measured.shortlist), 0.01)
        return Chances(faint, faint, new_class=0.9)

    monkeypatch.setattr(Model, "chances", far_from_all)
    [advice] = adviser.judge(list(field.new_leaves)[:1])
    assert (advice.verdict, advice.p_new_class) == ("insufficient-evidence", 0.9)
    assert "outside the ontology's scope" in advice.evidence.summary


def test_a_stop_word_gets_no_verdict_however_common(adviser):
    [advice] = adviser.judge(["the"])
    assert advice.verdict == "insufficient-evidence"
    assert "stop words" in advice.evidence.summary


def test_a_known_name_is_not_compared_with_its_own_network(field, adviser):
    [advice] = adviser.judge([field.ontology.classes[-1].label])
    assert (advice.verdict, advice.evidence.reasons) == ("known", ())


def test_advice_is_json_with_five_classes_in_order_and_reasons(field, adviser):
    [advice] = adviser.judge(list(field.new_names)[:1])
    printed = json.loads(json.dumps(advice.to_json(), allow_nan=False))
    scores = [found["score"] for found in printed["classes"]]
    assert list(printed) == ["term", "verdict", "p_new_class", "classes", "evidence"]
    assert len(scores) == 5
    assert scores == sorted(scores, reverse=True)
    assert printed["evidence"]["occurrences"] == 24
    assert "like contexts" in printed["classes"][0]["reasons"][0]
    assert "network traced from" in printed["evidence"]["reasons"][0]


def test_a_known_name_shows_every_class_that_bears_it(adviser):
    plural, shared, retired = adviser.judge(["Harbor-Masters", "pt", "galleass"])
    assert (plural.verdict, plural.p_new_class, iris(plural)) == ("known", 0, ["urn:master"])
    assert (iris(shared), shared.evidence.ambiguous) == (["urn:pilot", "urn:port"], True)
    assert "deprecated" in retired.evidence.summary


def test_an_acronym_defined_in_the_texts_names_all_the_classes_it_stands_for(adviser):
    one, two = adviser.judge(["HM", "cg"])
    assert (one.verdict, iris(one)[0], one.evidence.ambiguous) == ("synonym", "urn:master", False)
    assert [(found.iri, found.score) for found in two.classes[:2]] == [
        ("urn:guard", 0.667),
        ("urn:gravity", 0.333),
    ]
    assert two.evidence.ambiguous


def test_an_undefined_acronym_is_matched_by_its_initials(adviser):
    assert signal(adviser, "MHW", "urn:tide", "initials") == 1
    one, two = adviser.judge(["MHW", "SW"])
    assert "urn:tide" in iris(one)
    assert not one.evidence.ambiguous
    assert {"urn:slack", "urn:wall"} < set(iris(two))
    assert two.evidence.ambiguous


def test_such_as_and_lists_are_read_in_the_right_direction(adviser):
    assert (
        signal(adviser, "brig", "urn:ship", "such_as")
        > 0
        == signal(adviser, "brig", "urn:ship", "has_example")
    )
    assert (
        signal(adviser, "sloop", "urn:yawl", "listed") > 0 == signal(adviser, "sloop", "urn:yawl", "such_as")
    )


def test_uses_are_counted_in_every_spelling_and_an_acronym_only_in_capitals(series):
    assert usage_of(series).find("Harbor masters").counts.tolist() == [9, 9, 9]
    assert usage_of(series).find("WHO").counts.tolist() == [3, 3, 3]


def test_a_term_that_rises_as_a_label_falls_is_noticed(tmp_path):
    said = [(1995, "wireless", 40), (1995, "radio", 1), (2015, "wireless", 1), (2015, "radio", 40)]
    said += [(1995, "press", 20), (2015, "press", 20)]
    documents = [(year, f"people hear {word} news daily") for year, word, count in said for _ in range(count)]
    series = train_series(documents, tmp_path, "media", TrainingSettings(period=20, phrases=False))
    adviser = Adviser(
        series, Ontology((OntologyClass("urn:press", "press"), OntologyClass("urn:w", "wireless")))
    )
    assert (
        signal(adviser, "radio", "urn:w", "takeover")
        > 0.5
        > signal(adviser, "radio", "urn:press", "takeover")
    )
    assert "UNESCO" in adviser.calibration_note


def test_a_swap_of_words_is_usual_only_if_visible_synonyms_make_it(series):
    trade = OntologyClass("urn:trade", "international trade", (Synonym("world trade"),))
    others = (OntologyClass("urn:law", "international law"), OntologyClass("urn:sea", "maritime law"))
    adviser = Adviser(series, Ontology((trade, *others)))
    assert signal(adviser, "world law", "urn:law", "only_usual_swap") == pytest.approx(np.log(2))
    assert signal(adviser, "world law", "urn:sea", "only_usual_swap") == 0
    [left_out] = measure(adviser.index, [Case("world trade", "synonym", "urn:trade", ("urn:trade",))])
    assert not left_out.signals["usual_swap"].any()


@pytest.mark.parametrize(("size", "kinds"), [(0, 1), (3, 9), (5000, 1), (5000, 4), (5000, 100_000)])
def test_the_top_places_are_those_of_a_full_stable_sort(size, kinds):
    values = np.random.default_rng(0).integers(kinds, size=size).astype(np.float32)
    assert top(values, 10).tolist() == sorted(range(size), key=lambda place: -values[place])[:10]


@pytest.mark.parametrize("term", ["zzzz", "???", "", "東京", "word " * 200])
def test_a_term_with_no_evidence_gets_no_verdict(adviser, term):
    [advice] = adviser.judge([term])
    assert advice.verdict == "insufficient-evidence"
    json.dumps(advice.to_json(), allow_nan=False)


def test_an_unused_term_keeps_its_leaning_but_gets_no_verdict(adviser):
    [advice] = adviser.judge(["steam ship"])
    assert (advice.verdict, advice.evidence.occurrences) == ("insufficient-evidence", 0)
    assert 0.4 < advice.p_new_class < 0.6
    assert "urn:ship" in iris(advice)


def test_advice_does_not_depend_on_the_batch_or_the_thread(field, adviser):
    terms = [*field.new_names][:3] + [*field.new_leaves][:3]
    with ThreadPoolExecutor(3) as pool:
        singly = [found[0] for found in pool.map(adviser.judge, [[term] for term in terms])]
    for alone, together in zip(singly, adviser.judge(terms), strict=True):
        assert (alone.verdict, iris(alone)[0]) == (together.verdict, iris(together)[0])
        assert alone.p_new_class == pytest.approx(together.p_new_class, abs=0.002)
    assert adviser.judge([]) == []


def test_imported_vectors_are_judged_and_what_they_lack_is_named(make_series, adviser):
    vectors = {"ship": [1, 0, 0], "vessel": [1, 0.1, 0], "horse": [0, 1, 0], "mare": [0, 1, 0.2]}
    ontology = Ontology((OntologyClass("urn:horse", "horse"), OntologyClass("urn:ship", "ship")))
    [advice] = Adviser(make_series({1900: vectors, 1910: vectors}), ontology).judge(["vessels"])
    assert (iris(advice)[0], advice.evidence.occurrences) == ("urn:ship", None)
    assert {"acronyms defined in the text", "rise and fall in frequency"} < set(
        advice.evidence.missing_signals
    )
    assert adviser.missing_signals == ()


def test_an_ontology_of_deprecated_classes_is_refused(series):
    with pytest.raises(InputError, match="deprecated"):
        Adviser(series, Ontology((OntologyClass("urn:old", "ship", deprecated=True),)))


def test_nothing_hidden_reaches_calibration(field, series, monkeypatch):
    """Giving the hidden cases other answers must change nothing that the adviser learns or says."""
    calibrations = []

    class Watched(Adviser):
        def __init__(self, *arguments):
            super().__init__(*arguments)
            calibrations.append(self.calibration)

    monkeypatch.setattr(backtesting, "Adviser", Watched)
    first = backtesting.backtest(series, field.ontology, halves=["test"])
    leaves = {outcome.case.iri for outcome in first.outcomes if outcome.case.kind == "leaf"}
    terms = {outcome.case.term for outcome in first.outcomes}
    moved = [replace(e, parents=("urn:ship",)) if e.iri in leaves else e for e in field.ontology.classes]
    second = backtesting.backtest(series, Ontology(tuple(moved)), halves=["test"])

    assert min(first.count("leaf"), first.count("synonym"), len(calibrations[0].cases)) > 5
    assert not terms & {case.term for case in calibrations[0].cases}
    assert calibrations[0] == calibrations[1]
    assert [outcome.advice for outcome in first.outcomes] == [outcome.advice for outcome in second.outcomes]
    assert first.scores[-1].parent_top5 > 0.9
    assert second.scores[-1].parent_top5 < 0.5


def test_a_case_left_out_for_calibration_is_measured_as_if_it_were_absent(field, series, adviser):
    for kind in ("synonym", "leaf"):
        case = next(c for c in find_cases(usage_of(series), field.ontology) if c.kind == kind)
        [left_out] = calibration.examples(adviser.index, [case])
        signals = left_out.measured.signals
        assert signals["spelling"].max() < 0.9
        assert signals["same_head"].max() == 0
        assert (adviser.index.places[case.iri] in left_out.measured.shortlist) == (kind == "synonym")


def test_hiding_a_synonym_hides_its_other_spellings():
    entry = OntologyClass(
        "urn:a", "neoplasm", (Synonym("tumor"), Synonym("Tumours (body)"), Synonym("growth"))
    )
    [left] = hide(Ontology((entry,)), [Case("tumor", "synonym", "urn:a", ("urn:a",))]).classes
    assert left.names == ("neoplasm", "growth")


def test_a_hidden_synonym_still_has_its_class_to_find(field, series):
    cases = compatible(find_cases(usage_of(series), field.ontology))
    left = hide(field.ontology, cases).by_iri
    assert all(iri in left for case in cases for iri in case.answers)


def test_the_backtest_shows_the_adviser_beating_spelling_where_spelling_is_random(field, series):
    result = backtesting.backtest(series, field.ontology)
    trigrams, adviser = result.scores
    assert trigrams.synonym_top5 < 0.3 < 0.9 < adviser.synonym_top5
    assert adviser.auc > 0.9
    assert all(band.right >= band.confidence - 0.15 for band in result.bands if band.verdicts >= 10)
    assert len(result.to_pandas()) == len(result.outcomes)


def test_fitting_recovers_the_weights_that_made_the_choices():
    chance = np.random.default_rng(0)
    choices = []
    for values in chance.normal(size=(3000, 4, 2)):
        picked = chance.choice(4, p=softmax(values @ [2, -1]))
        choices.append((Options(("a", "b"), values), np.arange(4) == picked))
    assert fit(choices, {}, 1) == pytest.approx({"a": 2, "b": -1}, abs=0.15)
    assert fit(choices[:3], {"a": 0.5}, 100) == pytest.approx({"a": 0.5, "b": 0}, abs=0.1)


def test_the_shipped_weights_are_for_exactly_the_signals_that_are_measured(adviser):
    shipped = json.loads(calibration.WEIGHTS_FILE.read_text(encoding="utf-8"))["texts"]
    for choice in ("synonym", "parent", "verdict"):
        assert set(shipped[choice]) == set(getattr(adviser.calibration.model, choice))


def test_the_encoder_finds_a_class_that_the_texts_cannot(series, encoder):
    labels = ["physician", "volcano", "violin", "harvest", "parliament", "glacier", "bicycle"]
    ontology = Ontology(tuple(OntologyClass(f"urn:{label}", label) for label in labels))
    assert iris(Adviser(series, ontology, encoder).judge(["doctor"])[0])[0] == "urn:physician"


def test_an_encoder_loads_from_a_folder_and_ignores_padding(encoder):
    from huggingface_hub import hf_hub_download

    folder = Path(hf_hub_download(encoder.name, "tokenizer.json", local_files_only=True)).parent
    padded = load_encoder(folder).encode(["ship", "a much longer name for a ship"])[0]
    assert padded == pytest.approx(encoder.encode(["ship"])[0], abs=1e-4)


def test_a_folder_without_a_working_encoder_is_refused_in_one_line(tmp_path):
    for module in ("onnxruntime", "tokenizers", "huggingface_hub"):
        pytest.importorskip(module)
    with pytest.raises(NotFoundError, match="neither a folder nor a model name"):
        load_encoder(tmp_path / "absent")
    with pytest.raises(NotFoundError, match="holds no encoder"):
        load_encoder(tmp_path)
    for name in ("model.onnx", "tokenizer.json"):
        (tmp_path / name).write_text("broken", encoding="utf-8")
    with pytest.raises(InputError, match="not a usable ONNX sentence encoder"):
        load_encoder(tmp_path)
