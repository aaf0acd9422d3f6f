import json
import re
from pathlib import Path

import pytest
from rdflib import OWL, RDF, RDFS, BNode, Graph, Literal, URIRef
from rdflib.compare import isomorphic

from ontology.namespaces import VOCAB
from ontology.syntaxes import SYNTAXES, as_graph, serialise
from ontology.traces import TraceWriter
from ontology.vocabulary import shapes_turtle, vocabulary_ntriples
from tracer import METHODS, Settings
from tracer.errors import InputError
from tracer.tracing import trace

ROOT = Path(__file__).parents[2]
AWKWARD = ["a/b", 'say "x"', "<script>&", "naïve", "bell\x07"]


@pytest.fixture
def document(make_series):
    vectors = {word: [1, n / 10] for n, word in enumerate(AWKWARD)}
    series = make_series({1900: vectors, 1910: vectors})
    traced = trace(series, "a/b", Settings(method="maximin", size=5))
    return TraceWriter(series, "https://example.org/x/").whole(traced)


def test_the_vocabulary_has_no_blank_nodes_and_describes_every_method():
    graph = as_graph(vocabulary_ntriples())
    assert not [node for node in graph.all_nodes() if isinstance(node, BNode)]
    methods = graph.subjects(RDF.type, URIRef(f"{VOCAB}Method"))
    assert {str(graph.value(method, RDFS.label)) for method in methods} == set(METHODS)


def test_every_term_in_a_query_a_shape_or_the_manual_is_defined_once():
    graph = as_graph(vocabulary_ntriples())
    files = [*ROOT.glob("queries/**/*.rq"), *ROOT.glob("ontology/*.py"), *ROOT.glob("docs/*.md")]
    texts = [shapes_turtle(), *(file.read_text(encoding="utf-8") for file in files)]
    used = {name for text in texts for name in re.findall(r"\bct:(\w+)\b(?<!Shape)", text)}
    assert len(used) > 40
    assert [name for name in used if len(list(graph.objects(URIRef(VOCAB + name), RDFS.label))) != 1] == []


def test_an_owl_reader_finds_the_classes_and_properties(tmp_path):
    import owlready2

    file = tmp_path / "vocab.rdf"
    file.write_bytes(serialise(vocabulary_ntriples(), "rdfxml"))
    with file.open("rb") as source:
        ontology = owlready2.World().get_ontology(VOCAB).load(fileobj=source)
    assert {"Trace", "Network", "SubjectLink"} <= {found.name for found in ontology.classes()}
    assert [found.name for found in ontology.member.range] == ["Word"]


@pytest.mark.parametrize("syntax", SYNTAXES)
def test_each_syntax_holds_the_same_triples_whatever_their_order(document, syntax):
    body = serialise(document, syntax)
    name = {"jsonld": "json-ld", "rdfxml": "xml", "ntriples": "nt"}.get(syntax, syntax)
    assert isomorphic(Graph().parse(data=body, format=name), as_graph(document))
    assert serialise("".join(reversed(document.splitlines(keepends=True))), syntax) == body


def test_json_ld_is_compact_and_needs_no_context_fetched(document):
    compact = json.loads(serialise(document, "jsonld"))
    network = next(
        node for node in compact["@graph"] if node["@id"].endswith("/1900-1909") and "member" in node
    )
    assert network["@type"] == "Network"
    assert "https://example.org/x/id/word/a~2fb" in network["member"]
    assert compact["@context"]["ct"] == VOCAB


def test_a_trace_is_written_under_the_base_given_and_claims_no_identity(document):
    graph = as_graph(document)
    assert all(subject.startswith("https://example.org/x/id/") for subject in graph.subjects())
    assert (None, RDFS.label, Literal('say "x"')) in graph
    assert (None, OWL.sameAs, None) not in graph


def test_an_unknown_syntax_is_refused():
    with pytest.raises(InputError, match="turtle, jsonld"):
        serialise("", "n3")
