import gzip
import re

import pyoxigraph as ox
import pytest
import rdflib
from rdflib import URIRef
from rdflib.compare import isomorphic

from service.web.app import create_app

BASE = "http://127.0.0.1:8000/"
FORMS = {
    "text/turtle": "ttl",
    "application/ld+json": "jsonld",
    "application/n-triples": "nt",
    "application/rdf+xml": "rdf",
}
BROWSER = {"Accept": "text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8"}


def fetched(client, path):
    response = client.get(path, headers={"Accept": "application/n-triples"})
    assert response.status_code == 200, path
    return [quad.triple for quad in ox.parse(response.data, ox.RdfFormat.N_TRIPLES)]


@pytest.fixture(scope="module")
def trace_path(demo_workspace):
    return demo_workspace.published_traces()[0].iri.removeprefix(BASE[:-1])


def test_every_kind_of_iri_that_we_mint_dereferences(demo_client):
    with demo_client.get("/dump/all.nq.gz") as response:
        quads = list(ox.parse(gzip.decompress(response.data), ox.RdfFormat.N_QUADS))
    described = quads + fetched(demo_client, "/sparql") + fetched(demo_client, "/.well-known/void")
    ours = sorted(
        {t.value for q in described for t in q if isinstance(t, ox.NamedNode) and t.value.startswith(BASE)}
    )
    # Two of each shape, as there are many thousands.
    kinds = {}
    for iri in ours:
        steps = iri.removeprefix(BASE).split("/")
        kinds.setdefault(
            (*steps[:2], len(steps), *(step for step in steps[3:-1] if step.isalpha())), []
        ).append(iri)
    assert len(kinds) > 15
    for iri in (iri for alike in kinds.values() for iri in {alike[0], alike[-1]}):
        path = iri.removeprefix(BASE[:-1]).partition("#")[0]
        with demo_client.get(path, headers=BROWSER) as response:
            assert response.status_code == 200, iri
        if path.startswith(("/id/", "/graph/")):
            assert any(triple.subject == ox.NamedNode(iri) for triple in fetched(demo_client, path)), iri


@pytest.mark.parametrize("path", [None, "/vocab", "/.well-known/void"])
def test_every_syntax_says_the_same_by_accept_or_by_suffix(demo_client, trace_path, path):
    path = path or trace_path
    graphs = []
    for media_type, suffix in FORMS.items():
        response = demo_client.get(path, headers={"Accept": media_type})
        assert (response.mimetype, response.access_control_allow_origin) == (media_type, "*")
        assert "accept" in response.vary and response.content_location == f"{path}.{suffix}"
        assert demo_client.get(f"{path}.{suffix}", headers=BROWSER).data == response.data
        graphs.append(rdflib.Graph().parse(data=response.data, format=media_type))
    assert len(graphs[0]) > 10 and all(isomorphic(graphs[0], graph) for graph in graphs)
    assert demo_client.get(path, headers=BROWSER).mimetype == "text/html"


def test_an_unchanged_resource_is_not_sent_again(demo_client, trace_path):
    for path in (trace_path, "/dump/traces.nt.gz"):
        with (
            demo_client.get(path) as first,
            demo_client.get(path, headers={"If-None-Match": first.headers["ETag"]}) as again,
        ):
            assert (again.status_code, again.data) == (304, b"")
    turtle = demo_client.get(trace_path).headers["ETag"]
    assert demo_client.get(trace_path, headers={"If-None-Match": turtle, **BROWSER}).status_code == 200


@pytest.mark.parametrize(
    "path",
    [
        "/id/trace/none",
        "/id/a b<script>",
        "/graph/none",
        "/dump/..%2Fworkspace.toml",
        "/dump/none.nt.gz",
        "/id/%0d%0aX: y",
    ],
)
def test_what_is_not_published_is_not_found(demo_client, path):
    response = demo_client.get(path, headers=BROWSER)
    assert response.status_code == 404 and "<script>" not in response.text


def test_a_form_that_we_lack_is_refused(demo_client, trace_path):
    assert demo_client.get(trace_path, headers={"Accept": "image/png"}).status_code == 406


def test_no_route_takes_a_write(demo_client):
    methods = {method for rule in demo_client.application.url_map.iter_rules() for method in rule.methods}
    posted = {rule.rule for rule in demo_client.application.url_map.iter_rules() if "POST" in rule.methods}
    assert (methods, posted) == ({"GET", "HEAD", "OPTIONS", "POST"}, {"/sparql", "/reconcile"})


def test_everything_works_under_a_path_prefix_stripped_or_not(demo_copy):
    base = "https://data.example.org/lod/concepts/"
    demo_copy.configure(base_iri=base)
    iri = demo_copy.published_traces()[0].iri
    client = create_app(demo_copy).test_client()
    for path in ("/lod/concepts/" + iri.removeprefix(base), "/" + iri.removeprefix(base)):
        assert (URIRef(iri), None, None) in rdflib.Graph().parse(data=client.get(path).data, format="turtle")
    for path in ("/" + iri.removeprefix(base), "/lod/concepts", "/trace?seed=navy", "/subjects", "/sparql"):
        links = re.findall(r'(?:href|src|action)="(/[^"]*)"', client.get(path, headers=BROWSER).text)
        assert links and all(link.startswith("/lod/concepts/") for link in links), path


def test_passages_need_the_owner_s_consent_and_the_owner_s_host_name(demo_workspace, demo_client):
    quoting = create_app(demo_workspace, show_passages=True).test_client()
    page = quoting.get("/word?word=navy")
    assert "<blockquote" in page.text and page.access_control_allow_origin is None
    assert "<blockquote" not in quoting.get("/word?word=navy", headers={"Host": "other.example"}).text
    assert "<blockquote" not in demo_client.get("/word?word=navy").text
