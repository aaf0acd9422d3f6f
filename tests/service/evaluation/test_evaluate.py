import csv
import json
from statistics import mean

import pytest
from bs4 import BeautifulSoup
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from service.catalogue import add_catalogue
from service.evaluation import evaluate
from service.evaluation.entrants import ENTRANTS
from service.evaluation.outside import read_predictions
from service.evaluation.scoring import ANY_LCSH
from tracer import Settings
from tracer.errors import ConceptraceError, InputError
from tracer.tracing import trace


def lines(path):
    return [json.loads(line) for line in path.read_text("utf-8").splitlines()]


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records), "utf-8")
    return path


def page(path):
    return BeautifulSoup(path.read_text("utf-8"), "html.parser")


@pytest.fixture
def report(stocked, tmp_path):
    evaluate(stocked, ["maximin"], out=tmp_path / "report", store=False)
    return tmp_path / "report"


def test_every_score_can_be_computed_again_from_the_files_alone(stocked, run, tmp_path):
    result = run("evaluate", "--out", tmp_path / "report", "--format", "json")
    scores = json.loads((tmp_path / "report/scores.json").read_bytes())
    assert json.loads(result.stdout) == scores
    assert (set(scores), set(scores["all"])) == ({"all", "dev", "test"}, set(ENTRANTS))
    items = {item["id"]: item for item in lines(tmp_path / "report/items.jsonl")}
    found = {}
    for line in lines(tmp_path / "report/predictions.jsonl"):
        item, words = items[line["id"]], set(" ".join(line["terms"]).split())
        assert item["answerable"] and len(words) <= 9
        gold = set(item["gold_words"])
        for metric, wanted in (("recall", gold), ("recall_new", gold - set(item["phrase_words"]))):
            for split in ("all", item["split"]) if wanted else ():
                by_subject = found.setdefault((split, line["method"], metric), {})
                by_subject.setdefault(item["subject"], []).append(len(words & wanted) / min(9, len(wanted)))
    assert len(found) >= 4 * len(ENTRANTS)
    for (split, method, metric), by_subject in found.items():
        assert scores[split][method][metric] == pytest.approx(mean(map(mean, by_subject.values())), abs=1e-6)


def test_the_baselines_always_stand_and_what_is_left_out_is_counted_aloud(stocked, run):
    result = run("evaluate", "--method", "maximin")
    assert all(name in result.stdout for name in ("maximin", "echo", "popular", "echo-popular"))
    assert "blend" not in result.stdout
    assert "1 with no first year" in result.stderr
    assert "Left out 5 of 11 items as unanswerable: 3 from outside the series' years, 2 with" in result.stderr


def test_scores_by_time_gap(stocked):
    summary = evaluate(stocked, ["echo"], store=False).summary
    assert {gap: group.items for gap, group in summary.gaps.items()} == {"1-5": 2, "6-10": 2, "11-20": 2}
    # Only "travel research" (1972) has a word, "travel", in its gold 11 to 20 years on: 1 of 3.
    assert summary.gaps["11-20"].scores["echo"]["recall"].value == pytest.approx(1 / 6, abs=1e-6)


def test_subjects_that_map_to_lcsh_are_also_scored_apart(stocked, tmp_path):
    (tmp_path / "lcsh.csv").write_text(
        "id,scheme,subject\nhttp://id.loc.gov/authorities/subjects/sh85136255,LCSH,Tourism\n", "utf-8"
    )
    add_catalogue(stocked, tmp_path / "lcsh.csv")
    schemes = evaluate(stocked, ["echo"], store=False).summary.schemes
    assert (schemes[ANY_LCSH].subjects, schemes[ANY_LCSH].items) == (1, 3)
    assert sum(group.subjects for name, group in schemes.items() if ANY_LCSH not in name) == 2


def test_untuned_methods_answer_as_trace_does(stocked, series):
    evaluation = evaluate(stocked, ["adaptive"], tuned=False, store=False)
    item = next(item for item in evaluation.items if item.question.phrase == "travel research")
    expected = trace(series, ["travel", "research"], Settings(method="adaptive")).at(
        item.question.target.start
    )
    assert evaluation.answers["adaptive"][item.id].words == expected.words


def test_other_title_patterns_are_an_option(stocked):
    def phrases(**options):
        return {item.question.phrase for item in evaluate(stocked, ["echo"], store=False, **options).items}

    assert phrases(patterns=["annals of X"]) - phrases() == {"hotels"}


def test_a_subjects_page_shows_its_titles_and_marks_just_the_hits(report):
    index = page(report / "index.html")
    tourism = page(report / index.find("a", string="Tourism")["href"])
    assert "Annals of hotels" in tourism.text
    item = next(d for d in reversed(tourism("details")) if "travel research" in d.summary.text)
    echo = item.find("th", string="echo").parent
    assert [mark.contents[0] for mark in echo("mark")] == ["travel"]
    assert "research" in echo.text


def test_the_report_stands_alone(report):
    for path in report.rglob("*.html"):
        document = page(path)
        assert document("svg") and not document.select("[src], link[rel=stylesheet]")
        local = {a["href"].partition("#")[0] for a in document("a") if "://" not in a["href"]}
        assert all((path.parent / target).exists() for target in local)


def test_a_heading_stays_text_in_pages_and_sheets_and_names_no_file(stocked, add_journals, tmp_path):
    heading = "=1+1 <b>../../x</b>"
    add_journals([("Journal of mind", 1971, heading, ""), ("Journal of brain", 1981, heading, "")], "more")
    evaluate(stocked, ["echo"], out=tmp_path / "report")
    link = page(tmp_path / "report/index.html").find("a", string=lambda text: text and "1+1" in text)
    assert link["href"].count("/") == 1
    assert page(tmp_path / "report" / link["href"]).h1.text == link.text
    with (tmp_path / "report/subjects.csv").open(encoding="utf-8") as stream:
        assert f"'{link.text}" in {row["subject"] for row in csv.DictReader(stream)}


def test_a_report_replaces_an_earlier_one_but_no_other_file(report, run):
    stale, notes = report / "subjects/gone-0123456789abcdef.html", report / "subjects/notes.html"
    stale.touch()
    notes.touch()
    run("evaluate", "--method", "echo", "--out", report)
    assert notes.exists() and not stale.exists()
    assert "maximin" not in (report / "scores.json").read_text("utf-8")

    (report.parent / "index.html").write_text("mine", "utf-8")
    assert "--replace" in run("evaluate", "--out", report.parent, fails=True).stderr
    assert (report.parent / "index.html").read_text("utf-8") == "mine"
    own = report / "predictions.jsonl"
    assert "--replace" in run("evaluate", "--predictions", own, "--out", report, fails=True).stderr


def test_an_outside_file_is_scored_and_a_missing_prediction_scores_zero(report, run, tmp_path):
    items = lines(report / "items.jsonl")
    oracle = [{"id": item["id"], "terms": item["gold_phrases"]} for item in items]
    half = [
        line | {"method": "half"} for line, i in zip(oracle, items, strict=True) if i["subject"] == "Tourism"
    ]
    path = write_lines(tmp_path / "oracle.jsonl", [*oracle, *half, {"id": "unknown", "terms": []}])
    result = run("evaluate", "--method", "echo", "--predictions", path, "--format", "json")
    scores = json.loads(result.stdout)["all"]
    assert (scores["oracle"]["recall"], scores["oracle"]["ndcg"], scores["half"]["recall"]) == (1, 1, 0.5)
    assert "1 for no item" in result.stderr
    assert '"half" has no prediction for 3' in result.stderr


def test_our_own_predictions_score_the_same_as_an_outside_file(stocked, report):
    evaluation = evaluate(stocked, ["maximin"], predictions=report / "predictions.jsonl", store=False)
    scores = evaluation.summary.splits["all"].scores
    assert scores["maximin (file)"] == scores["maximin"]


def test_a_predictor_can_be_a_function(stocked):
    def tourism(questions, evidence):
        return [["tourism"] for _ in questions]

    frame = evaluate(stocked, ["echo"], predictors={"mine": tourism}, store=False).to_pandas()
    recall = frame.set_index(["method", "subject"]).recall
    assert recall["mine"].to_dict() == pytest.approx(
        {"Psychiatry": 0, "Tourism": mean([1 / 2, 1 / 3, 1 / 5])}, abs=1e-6
    )
    with pytest.raises(InputError, match="one list of terms for each question"):
        evaluate(stocked, ["echo"], predictors={"mine": lambda questions, evidence: []})


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ('{"id": "a", "terms": ["x"]}\n{"id": "a", "ter', "Line 2 .* not a prediction"),
        ('{"id": "a", "terms": "tourism"}', "not a prediction"),
        ('{"id": "a", "terms": []}\n' * 2, "second prediction"),
        ('{"id": "a", "terms": [], "method": ""}', "method name"),
        ('{"id": "b", "terms": []}', "no prediction for any item"),
        ("[" * 100_000, "not a prediction"),
        (" " * (1 << 21), "characters"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_predictions_file_is_refused_with_its_cause(tmp_path, text, cause):
    (tmp_path / "p.jsonl").write_text(text, "utf-8")
    with pytest.raises(ConceptraceError, match=cause):
        read_predictions(tmp_path / "p.jsonl", {"a"}, 9)


VALUES = st.recursive(st.none() | st.integers() | st.just("a") | st.text(), st.lists, max_leaves=5)


@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(st.binary() | st.fixed_dictionaries({"id": VALUES, "terms": VALUES}, optional={"method": VALUES}))
def test_any_predictions_file_is_read_or_refused_cleanly(tmp_path, content):
    (tmp_path / "p.jsonl").write_bytes(
        content if isinstance(content, bytes) else json.dumps(content).encode()
    )
    try:
        [answers] = read_predictions(tmp_path / "p.jsonl", {"a"}, 9).values()
    except ConceptraceError as error:
        assert "p.jsonl" in str(error)
    else:
        assert len(answers["a"].words) <= 9


@pytest.mark.parametrize(
    ("journals", "options", "cause"),
    [
        ([], [], "catalogue add"),
        ([("Mind", 1971, "A", "")], [], "Journal of X"),
        ([("Journal of mind", 1971, "A", "")], [], "two different times"),
        ([("Journal of mind", 1871, "A", ""), ("Journal of brain", 1981, "A", "")], [], "is answerable"),
        ([], ["--method", "maxmin"], "Choose from"),
        ([], ["--size", "1"], "at least 2"),
    ],
)
def test_with_nothing_to_score_the_cause_is_named_and_nothing_is_written(
    workspace, series, add_journals, run, tmp_path, journals, options, cause
):
    if journals:
        add_journals(journals)
    before = workspace.state()
    assert cause in run("evaluate", "--out", tmp_path / "report", *options, fails=True).stderr
    assert workspace.state() == before
    assert not (tmp_path / "report").exists()
