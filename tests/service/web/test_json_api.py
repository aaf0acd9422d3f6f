import csv
import io
import json
import re

import jsonschema
import pytest
import rdflib
import sotu
from hypothesis import given
from hypothesis import strategies as st
from openapi_spec_validator import validate

PATHS = [
    "/api/trace?seed=navy",
    "/api/neighbours?word=navy",
    "/api/frequencies?word=navy",
    "/api/subjects",
    "/api/scores",
]


@pytest.fixture(scope="module")
def document(demo_client):
    return demo_client.get("/api/openapi.json").json


def test_the_openapi_document_is_valid_and_covers_every_route(demo_client, document):
    validate(document)
    routes = {
        rule.rule for rule in demo_client.application.url_map.iter_rules() if rule.rule.startswith("/api/")
    }
    assert (
        routes - {"/api/openapi.json"} == set(document["paths"]) == {path.partition("?")[0] for path in PATHS}
    )


@pytest.mark.parametrize("path", PATHS)
def test_answers_match_the_document_and_come_as_csv_too(demo_client, document, path):
    found = document["paths"][path.partition("?")[0]]["get"]["responses"]["200"]
    answer = demo_client.get(path).json
    assert answer
    jsonschema.validate(answer, found["content"]["application/json"]["schema"])
    table = demo_client.get(path + ("&" if "?" in path else "?") + "format=csv")
    rows = list(csv.reader(io.StringIO(table.text)))
    assert table.mimetype == "text/csv" and len(rows) > 2 and len(set(map(len, rows))) == 1


def test_a_trace_is_the_same_over_http_as_on_the_command_line_and_is_not_stored(
    demo_client, demo_workspace, run
):
    before = demo_workspace.state()
    words = "trace army navy --method maximin --size 5 --from 1850 --exclude troops --format json".split()
    printed = json.loads(run(*words, "--workspace", demo_workspace.path).stdout)
    path = "/api/trace?seed=army&seed=navy&method=maximin&size=5&from=1850&exclude=troops"
    assert demo_client.get(path).json == printed
    assert rdflib.Literal("army") in set(
        rdflib.Graph().parse(data=demo_client.get(path + "&format=ttl").data).objects()
    )
    assert demo_workspace.state() == before


def test_frequencies_are_those_of_the_texts(demo_client):
    addresses = sotu.load()
    texts = " ".join(addresses[addresses.year.between(1975, 1999)].text).lower()
    [row] = [row for row in demo_client.get("/api/frequencies?word=Freedom").json if row["start"] == 1975]
    assert row["count"] == pytest.approx(len(re.findall(r"(?<![\w-])freedom(?![\w-])", texts)), rel=0.05)


def test_a_subject_leads_to_its_scores(demo_client):
    subject = demo_client.get("/api/subjects?limit=1").json[0]
    assert subject in demo_client.get("/api/subjects", query_string={"q": subject["label"].upper()}).json
    assert (
        demo_client.get("/api/scores", query_string={"subject": subject["iri"]}).json["subject"]["label"]
        == subject["label"]
    )


@pytest.mark.parametrize(
    ("query", "status", "message"),
    [
        ("seed=railrods", 404, "railroads"),
        ("", 400, "seed"),
        ("seed=navy&size=1", 400, "at least 2"),
        ("seed=navy&size=500", 422, "at most 50"),
        ("seed=navy&size=9e9", 400, "whole number"),
        ("seed=navy&lexicon=99999999", 400, "100000"),
        ("seed=navy&series=../x", 404, "no series"),
        ("seed=" + "navy," * 40, 400, "at most 12"),
    ],
)
def test_trace_parameters_are_bounded(demo_client, query, status, message):
    response = demo_client.get(f"/api/trace?{query}")
    assert response.status_code == status and response.is_json and message in response.text


@given(
    st.sampled_from([path.partition("?")[0] for path in PATHS]),
    st.dictionaries(
        st.sampled_from(
            "seed word series method size from to exclude lexicon count subject q limit format".split()
        ),
        st.sampled_from(["navy", "the", "2", "0", "1900", "²", "٣", "maximin", "csv", '<>"\\\0'])
        | st.text(max_size=5),
    ),
)
def test_no_parameters_cause_a_server_error(demo_client, path, parameters):
    assert demo_client.get(path, query_string={"seed": "navy", "word": "navy"} | parameters).status_code < 500


def reconciled(client, *queries):
    batch = json.dumps({f"q{number}": query for number, query in enumerate(queries)})
    return [answer["result"] for answer in client.post("/reconcile", data={"queries": batch}).json.values()]


def test_openrefine_can_match_a_seed_and_is_offered_the_concepts_of_a_member(demo_client, demo_workspace):
    member = next(word for word in demo_workspace.trace("slavery").networks[0].words if word != "slavery")
    manifest = demo_client.get("/reconcile").json
    queries = [
        {"query": "Slavery", "limit": 1},
        {"query": member},
        {"query": 'x"} \\'},
        {"query": "slavery", "type": "urn:x"},
    ]
    [seed], offered, nothing, other_type = reconciled(demo_client, *queries)
    assert (seed["name"], seed["match"], seed["type"]) == ("slavery", True, manifest["defaultTypes"])
    assert demo_client.get(manifest["view"]["url"].replace("{{id}}", seed["id"])).status_code == 200
    assert any(found["id"] == seed["id"] and not found["match"] for found in offered)
    assert nothing == other_type == []


@pytest.mark.parametrize(
    "batch",
    [
        "[",
        "[]",
        "[" * 50_000,
        '{"q": 1}',
        '{"q": {"query": 1}}',
        '{"q": {"query": "\\ud800"}}',
        json.dumps({n: {} for n in range(51)}),
    ],
    ids=range(7),
)
def test_a_bad_reconciliation_batch_is_refused(demo_client, batch):
    assert demo_client.post("/reconcile", data={"queries": batch}).status_code == 400
