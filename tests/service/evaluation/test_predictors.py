import random

import pytest

from service.catalogue import Subject
from service.evaluation.asking import ask, rounds
from service.evaluation.entrants import TUNED, chosen_predictors
from service.evaluation.predictor import Question
from service.evaluation.run import evaluate_serials
from service.evaluation.serials import DatedSerial, title_words
from tracer import METHODS, Period, Settings
from tracer.errors import InputError
from tracer.tracing import trace

EIGHTIES = Period(1980, 1989)


def serial(phrase, year, *labels):
    subjects = tuple(Subject(f"https://example.org/{label}", label, "local") for label in labels)
    return DatedSerial(year, f"Journal of {phrase}", phrase, (), subjects)


def answers(series, serials, phrase, year=1972, target=EIGHTIES, methods=(), size=9):
    question = Question(phrase, year, target, tuple(phrase.split()), tuple(phrase.split()))
    given = ask(chosen_predictors(methods, series), rounds([question], title_words(serials), series, size))
    return {name: each[question].words for name, each in given.items()}


def test_the_baselines_repeat_the_phrase_and_the_commonest_words_before_the_target(series):
    serials = [serial("mind", 1900), serial("mind and brain", 1979), serial("acoustics", 1950)]
    serials += [serial("tourism", 1980)] * 3
    assert answers(series, serials, "travel mind", methods=["echo"], size=3) == {
        "echo": ("travel", "mind"),
        "popular": ("mind", "acoustics", "brain"),
        "echo-popular": ("travel", "mind", "acoustics"),
    }


@pytest.mark.parametrize("method", METHODS)
def test_a_trace_method_answers_with_its_trace_from_the_phrases_period(series, method):
    given = answers(series, [], "travel research", 1984, Period(1990, 1999), [method])
    expected = trace(
        series, ["travel", "research"], Settings(method=method, start=1980, tuning=TUNED.get(method, {}))
    )
    assert given[method] == expected.at(1990).words


def test_a_method_that_has_no_network_in_the_target_scores_zero(make_series):
    series = make_series({1970: {"travel": [1, 0], "hotels": [1, 1]}, 1980: {"aa": [1, 0], "bb": [0, 1]}})
    serials = [serial("travel", 1972, "A"), serial("hotels", 1985, "A")]
    summary = evaluate_serials(serials, series, chosen_predictors(["nonadaptive"], series)).summary
    assert summary.splits["all"].scores["nonadaptive"]["recall"].value == 0
    assert [method.answered for method in summary.methods if method.name == "nonadaptive"] == [0]


def test_aligned_is_left_out_where_periods_share_no_space_and_refused_if_asked_for(
    make_series, field_vectors
):
    series = make_series(field_vectors, shared_space=False)
    given = answers(series, [serial("tourism", 1971)], "travel")
    assert "aligned" not in given
    assert len(given["blend"]) == 9
    with pytest.raises(InputError, match="share one space"):
        chosen_predictors(["aligned"], series)


def random_serials(words, seed, first, last, count):
    draw = random.Random(seed)
    return [
        serial(" and ".join(draw.sample(words, 2)), draw.randint(first, last), *draw.sample("ABCD", 2))
        for _ in range(count)
    ]


def predictions(serials, series, gold, start):
    evaluation = evaluate_serials(serials, series, chosen_predictors((), series), gold=gold)
    return {
        (item.question, method): given[item.id]
        for item in evaluation.items
        for method, given in evaluation.answers.items()
        if item.answerable and item.question.target.start == start
    }


@pytest.mark.parametrize(("gold", "start"), [("period", 1980), ("year", 1985)])
def test_no_prediction_changes_with_later_serials_or_with_any_subject_heading(series, gold, start):
    words = [*series.words, "ecotourism", "neuropsychiatry"]
    earlier = random_serials(words, 0, 1960, start - 1, 60)
    later = random_serials(words, 1, start, 1999, 20) + random_serials(words, 2, start, start, 3)
    before = predictions(earlier + later, series, gold, start)

    other_words = ["tourisms", "mentality", *words[:5]]
    other_later = random_serials(other_words, 3, start, start, 40) + random_serials(words, 4, start, 1999, 9)
    headings = [other.subjects[: n % 3] for n, other in enumerate(random_serials(words, 5, 0, 0, 60))]
    recatalogued = [each._replace(subjects=new) for each, new in zip(earlier, headings, strict=True)]
    after = predictions(recatalogued + other_later, series, gold, start)

    shared = before.keys() & after.keys()
    assert len({question for question, _ in shared}) >= 10
    assert {key: before[key] for key in shared} == {key: after[key] for key in shared}

    # The check can fail: the same serials, a year before the target, do change predictions.
    moved = [each._replace(year=start - 1) for each in other_later]
    leaked = predictions(earlier + moved + later, series, gold, start)
    changed = {method for question, method in before if before[question, method] != leaked[question, method]}
    assert changed == {"blend", "blend-no-vectors", "popular", "echo-popular"}


def test_blend_reads_no_vectors_from_after_the_target_and_its_ablation_none_at_all(
    make_series, field_vectors
):
    serials = random_serials(list(field_vectors[1970]), 0, 1960, 1979, 40)

    def with_shuffled(*decades):
        vectors = dict(field_vectors)
        for decade in decades:
            vectors[decade] = dict(zip(vectors[decade], reversed(vectors[decade].values()), strict=True))
            vectors[decade]["travel"] = field_vectors[decade]["brain"]
        return answers(make_series(vectors), serials, "travel", methods=["blend", "blend-no-vectors"])

    plain, scrambled = with_shuffled(), with_shuffled(1970, 1980)
    assert with_shuffled(1990) == plain
    assert scrambled["blend"] != plain["blend"]
    assert scrambled["blend-no-vectors"] == plain["blend-no-vectors"]


def test_blend_finds_a_word_form_that_has_no_vector(series):
    others = [serial(word, 1960) for word in series.words]
    assert "neurological" in answers(series, [*others, serial("neurological", 1960)], "neurology")["blend"]


def test_blend_answers_with_no_earlier_title_at_all(series):
    assert answers(series, [], "travel", methods=["blend"])["blend"][0] == "travel"
