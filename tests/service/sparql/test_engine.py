import csv
import io
import math
import socket

import pyoxigraph as ox
import pytest

from service.graphs import add_piece
from service.sparql import QuerySyntaxError, run_query
from service.sparql.results import serialise
from tracer.errors import InputError, LimitError

GRAPH = "http://127.0.0.1:8000/graph/"


@pytest.fixture(scope="module")
def stored(tmp_path_factory):
    from service import Workspace

    workspace = Workspace(tmp_path_factory.mktemp("engine"))
    with workspace.change() as change:
        add_piece(change, "catalogue", "a").write_text('<urn:a> <urn:p> "Civil Service from 1900" .\n')
        add_piece(change, "catalogue", "again").write_text('<urn:a> <urn:p> "Civil Service from 1900" .\n')
        add_piece(change, "traces", "b").write_text('<urn:b> <urn:p> "navy" .\n')
    return workspace


def column(workspace, query, **dataset):
    return sorted(row[0] and row[0].value for row in run_query(workspace, query, **dataset))


@pytest.mark.parametrize(
    ("query", "expected"),
    [
        ("SELECT ?s { ?s <urn:p> ?o }", ["urn:a", "urn:b"]),
        (f"SELECT ?s FROM <{GRAPH}traces> {{ ?s <urn:p> ?o }}", ["urn:b"]),
        (f"SELECT ?s from<{GRAPH}traces>FROM<{GRAPH}catalogue> {{ ?s <urn:p> ?o }}", ["urn:a", "urn:b"]),
        (f"SELECT ?s FROM NAMED <{GRAPH}traces> {{ ?s <urn:p> ?o }}", []),
        ('SELECT ?service { ?service <urn:p> "Civil Service from 1900" } # SERVICE FROM', ["urn:a"]),
        ("PREFIX service: <urn:> SELECT ?from { ?from service:p ?o }", ["urn:a", "urn:b"]),
    ],
)
def test_the_default_graph_is_the_merge_unless_the_query_says_from(stored, query, expected):
    assert column(stored, query) == expected


@pytest.mark.parametrize(
    "query",
    [
        "SELECT * { SERVICE <URL> { ?s ?p ?o } }",
        "ASK { service silent <URL> { ?s ?p ?o } }",
        "ASK { SERVICESILENT<URL>{} }",
        "ASK { OPTIONAL { ?s ?p 1SERVICE<URL>{} } }",
        "PREFIX : <URL> ASK { SERVICE:x { ?s ?p ?o } }",
        "PREFIX : <URL> PREFIX SERVICE: <urn:> ASK { SERVICE:x { ?s ?p ?o } }",
        "ASK { BIND(<URL> AS ?u) FILTER EXISTS { SeRvIcE ?u { ?s ?p ?o } } }",
        "SELECT * { SERVICE <URL> { ?s ?p ?o } } ORDER BY (1",
        r"ASK { \u0053ERVICE <URL> { ?s ?p ?o } }",
        "LOAD <URL>",
    ],
)
def test_no_query_makes_a_connection(stored, query):
    with socket.create_server(("127.0.0.1", 0)) as listener:
        url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        with pytest.raises(InputError, match="SERVICE is refused|does not parse|read-only"):
            run_query(stored, query.replace("URL", url))
        assert not run_query(stored, f"ASK FROM <{url}> {{ ?s ?p ?o }}")
        listener.setblocking(False)
        with pytest.raises(BlockingIOError):
            listener.accept()


def test_a_syntax_error_is_told_apart_from_a_refusal(stored):
    with pytest.raises(InputError, match="SERVICE is refused"):
        run_query(stored, "ASK{SERVICE<urn:a>{}}")
    with pytest.raises(QuerySyntaxError) as caught:
        run_query(
            stored,
            'SELECT * {\n?service ?p "Civil Service" ?x\n\n\n\n\n\n\n\n\n\n\n\n\n\n}'.replace("\n\n", "  "),
        )
    assert caught.value.position[0] == 2


@pytest.mark.parametrize(
    ("query", "ending"),
    [
        ("SELECT * { ?s foo:bar ?o }", ". A prefix is not declared."),
        ("SELECT * { ?s ?p <a b> }", ". An IRI is not valid."),
        ("SELECT ?s (COUNT(*) AS ?n) { ?s ?p ?o }", ". A selected variable is not in GROUP BY."),
        ("SELECT * {} GROUP BY ?s", ". SELECT * is not authorized with GROUP BY."),
        ("SELECT * { ?s ?p ?o ", '"}" or "~".'),
        ("SELECT * { ?s ?p ?o\nLIMIT 3", "line 2, column 8."),
    ],
)
def test_a_syntax_error_names_its_cause_and_proposes_no_stray_keyword(stored, query, ending):
    with pytest.raises(QuerySyntaxError) as caught:
        run_query(stored, query)
    assert str(caught.value).endswith(ending)


def test_cosine_is_that_of_the_year_and_unbound_without_a_vector(workspace, make_series):
    make_series(
        {1900: {"navy": [1, 0], "army": [1, 1]}, 1910: {"navy": [1, 0], "army": [0, 1], "fleet": [1, 0]}}
    )

    def cosine(arguments):
        [value] = column(workspace, f"SELECT (ct:cosine({arguments}) AS ?c) {{}}")
        return value and float(value)

    assert cosine('"Navy", "army", 1909') == pytest.approx(math.sqrt(0.5), abs=1e-6)
    assert cosine('"navy", "army", "1910"^^xsd:gYear, "test"') == 0
    for unknown in (
        '"navy", "fleet", 1900',
        '"navy", "army", 1850',
        '"navy"',
        '"navy", "army", 1900, "other"',
    ):
        assert cosine(unknown) is None


def test_results_hold_no_formulas_and_keep_their_numbers(stored):
    query = 'SELECT * { VALUES (?a ?b) { ("=1+1" -2) ("@x" "a;+b") } }'
    _, body = serialise(run_query(stored, query), ["text/csv"])
    assert list(csv.reader(io.StringIO(body.decode())))[1:] == [["'=1+1", "-2"], ["'@x", "a;'+b"]]
    _, body = serialise(run_query(stored, query), ["text/tab-separated-values"])
    assert b'"=' not in body and b'"@' not in body
    assert [row[0].value for row in ox.parse_query_results(body, ox.QueryResultsFormat.TSV)] == ["=1+1", "@x"]


@pytest.mark.parametrize("query", ["SELECT * { ?s ?p ?o }", "CONSTRUCT WHERE { ?s ?p ?o }"])
def test_a_result_past_the_limit_is_an_error_and_never_cut(stored, query):
    accepted = ["application/json"]
    size = len(serialise(run_query(stored, query), accepted)[1])
    assert len(serialise(run_query(stored, query), accepted, size)[1]) == size
    for most in (size - 1, 10):
        with pytest.raises(LimitError):
            serialise(run_query(stored, query), accepted, most)
