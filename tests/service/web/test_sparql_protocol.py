import io
import json
from urllib.parse import urlencode

import pyoxigraph as ox
import pytest
import rdflib
from rdflib import RDF, Namespace, URIRef
from rdflib.collection import Collection

from service import Workspace
from service.graphs import add_piece
from service.web.app import create_app

MF = Namespace("http://www.w3.org/2001/sw/DataAccess/tests/test-manifest#")
HT = Namespace("http://www.w3.org/2011/http#")
CNT = Namespace("http://www.w3.org/2011/content#")
SD = Namespace("http://www.w3.org/ns/sparql-service-description#")
SELECT = "SELECT ?o { <urn:a> <urn:p> ?o }"
TEXT = 'café, "<b>"'


@pytest.fixture(scope="module")
def app(tmp_path_factory):
    workspace = Workspace(tmp_path_factory.mktemp("protocol"))
    with workspace.change() as change:
        add_piece(change, "traces", "a").write_text(f"<urn:a> <urn:p> {json.dumps(TEXT)} .\n")
    app = create_app(workspace)
    yield app
    app.extensions["conceptrace"].pool.close()


@pytest.fixture
def client(app):
    return app.test_client()


def test_the_w3c_query_tests_all_pass(shared_data, workspace):
    folder = shared_data / "sparql-protocol"
    manifest = rdflib.Graph().parse(folder / "manifest.ttl")
    with workspace.change() as change:
        add_piece(change, "traces", "none").touch()
    # The tests name graphs that are not ours, so they go straight into the store.
    store = ox.Store(workspace.state().parts["store"] / "db")
    for number in (1, 2, 3):
        name = ox.NamedNode(f"http://kasei.us/2009/09/sparql/data/data{number}.rdf")
        store.load(path=folder / f"data{number}.nt", to_graph=name)
    store.flush()
    del store
    app = create_app(workspace)
    tests = [
        test for test in manifest.subjects(RDF.type, MF.ProtocolTest) if "update" not in test.split("#")[1]
    ]
    assert len(tests) == 20
    for test in tests:
        [sent] = Collection(manifest, manifest.value(manifest.value(test, MF.action), HT.requests))
        fields = Collection(manifest, manifest.value(sent, HT.headers) or RDF.nil)
        body, expected = manifest.value(sent, HT.body), manifest.value(sent, HT.resp)
        response = app.test_client().open(
            str(manifest.value(sent, HT.absolutePath)),
            method=str(manifest.value(sent, HT.methodName)),
            headers={
                str(manifest.value(f, HT.fieldName)): str(manifest.value(f, HT.fieldValue)) for f in fields
            },
            data=body and manifest.value(body, CNT.chars).encode(manifest.value(body, CNT.characterEncoding)),
        )
        statuses = {status[-3] for status in manifest.objects(expected, MF.expectedStatus)}
        assert response.status[0] in statuses, test
        form = str(manifest.value(expected, MF.expectedFormat))
        if form == "RDF":
            rdflib.Graph().parse(data=response.data, format=response.mimetype)
        elif form != "None":
            assert ("boolean" if form == "boolean" else "results") in response.json, test
        if (answer := manifest.value(expected, MF.expectedBoolean)) is not None:
            assert response.json["boolean"] is answer.value, test
    app.extensions["conceptrace"].pool.close()


@pytest.mark.parametrize(
    ("media_type", "parser"),
    [
        ("application/sparql-results+json", "json"),
        ("application/sparql-results+xml", "xml"),
        ("text/csv", "csv"),
        ("text/tab-separated-values", "tsv"),
    ],
)
def test_results_come_in_each_format_by_each_way_of_asking(client, media_type, parser):
    accept = {"Accept": f"{media_type};charset=utf-8, */*;q=0.1"}
    for response in (
        client.get("/sparql", query_string={"query": SELECT}, headers=accept),
        client.get(
            "/sparql", query_string={"query": SELECT, "format": parser}, headers={"Accept": "text/html"}
        ),
        client.post("/sparql", data={"query": SELECT}, headers=accept),
        client.post("/sparql", data=SELECT, content_type="application/sparql-query", headers=accept),
    ):
        assert (response.mimetype, response.access_control_allow_origin) == (media_type, "*")
        rows = rdflib.query.Result.parse(io.BytesIO(response.data), format=parser)
        assert [str(row[0]) for row in rows] == [TEXT]


@pytest.mark.parametrize("media_type", ["text/turtle", "application/ld+json", "application/rdf+xml"])
def test_graphs_come_in_each_syntax(client, media_type):
    response = client.post("/sparql", data={"query": "DESCRIBE <urn:a>"}, headers={"Accept": media_type})
    assert list(map(str, rdflib.Graph().parse(data=response.data, format=media_type).objects())) == [TEXT]


@pytest.mark.parametrize(
    ("options", "status", "message"),
    [
        ({"data": {"update": "CLEAR ALL"}}, 403, "read-only"),
        ({"data": "CLEAR ALL", "content_type": "application/sparql-update"}, 403, "read-only"),
        ({"data": {"query": "INSERT DATA { <urn:a> <urn:p> 1 }"}}, 400, "read-only"),
        ({"data": {"query": "SELECT * {\n?s ?p }"}}, 400, "line 2"),
        ({"data": {"query": "ASK {}" + " " * 70_000}}, 413, "64 KB"),
        ({"data": {"query": "ASK {}", "default-graph-uri": "no iri"}}, 400, "absolute IRI"),
        ({"data": {"query": "SELECT (<urn:f>(1) AS ?x) {}"}}, 400, "urn:f"),
        ({"data": {"query": SELECT}, "headers": {"Accept": "text/turtle"}}, 406, "text/csv"),
        ({"data": b"ASK {} #\xff", "content_type": "application/sparql-query"}, 400, "UTF-8"),
    ],
)
def test_a_refusal_names_its_cause(client, options, status, message):
    response = client.post("/sparql", **options)
    assert (response.status_code, response.mimetype) == (status, "text/plain")
    assert message in response.text


def test_the_endpoint_describes_itself(client):
    graph = rdflib.Graph().parse(data=client.get("/sparql").data, format="turtle")
    assert set(graph.objects(None, SD.endpoint)) == {URIRef("http://127.0.0.1:8000/sparql")}
    assert URIRef("http://127.0.0.1:8000/graph/traces") in set(graph.objects(None, SD.name))


@pytest.mark.parametrize(
    ("query", "shown"),
    [(SELECT, "&lt;b&gt;"), ("DESCRIBE <urn:a>", "&lt;b&gt;"), ("ASK {}", "yes"), ("ASK {", "line 1")],
)
def test_a_browser_gets_the_editor_with_the_result_as_text(client, query, shown):
    page = client.get("/sparql?" + urlencode({"query": query}), headers={"Accept": "text/html,*/*;q=0.8"})
    assert page.mimetype == "text/html"
    assert shown in page.text.lower() and "<b>&#34;" not in page.text
