"""What we publish against our SHACL shapes, and against the rules of Linked Data."""

from collections import Counter

import pytest
from pyshacl import validate
from rdflib import DCTERMS, OWL, RDF, SKOS, VOID, BNode, Literal, Namespace, URIRef

from ontology.namespaces import BNB_LCSH, VOCAB
from ontology.vocabulary import shapes_graph
from service import publishing
from service.catalogue import add_catalogue
from service.evaluation import evaluate

CT = Namespace(VOCAB)


@pytest.fixture
def full(library, lcsh_list, small):
    """Something of every kind that can be published."""
    add_catalogue(library, lcsh_list)
    publishing.publish_subjects(library, **small)
    publishing.publish_all(library, **small)
    publishing.publish(library, "navy", "fleet", method="adaptive", size=3, backwards=True)
    evaluate(library, ["maximin"])
    return library


def test_all_that_is_published_conforms_and_can_be_looked_up(full, everything, quads):
    graph, base = everything(full), full.state().base_iri
    conforms, _, report = validate(graph, shacl_graph=shapes_graph())
    assert conforms, report

    targets = set(shapes_graph().objects(None, URIRef("http://www.w3.org/ns/shacl#targetClass")))
    assert targets <= set(graph.objects(None, RDF.type)), "a shape had nothing to check"
    nodes, described = graph.all_nodes() | set(graph.predicates()), set(graph.subjects())
    assert not [node for node in nodes if isinstance(node, BNode)]
    ours = {
        node for node in nodes if isinstance(node, URIRef) and str(node).startswith((f"{base}id/", VOCAB))
    }
    assert ours <= described
    assert set(graph.objects(None, CT.linkedSubject)) <= described
    assert not [node for node in ours if node.startswith(base) and set(node[len(base) :]) & set("#?%.")]
    assert max(Counter(line.rsplit(" ", 2)[0] for line in quads(full)).values()) == 1, (
        "a triple in two graphs"
    )


@pytest.mark.parametrize(
    ("kind", "predicate", "value"),
    [
        (CT.Trace, OWL.sameAs, URIRef(f"{BNB_LCSH}Navies")),
        (CT.Trace, DCTERMS.subject, URIRef(f"{BNB_LCSH}Tourism")),
        (CT.Trace, CT.series, None),
        (CT.Network, CT.period, None),
        (CT.Edge, CT.weight, Literal(2.0)),
        (CT.SubjectLink, CT.evidence, None),
    ],
)
def test_the_shapes_catch_faults(library, small, everything, kind, predicate, value):
    publishing.publish(library, "navy", end=1909, **small)
    graph = everything(library)
    node = next(graph.subjects(RDF.type, kind))
    graph.add((node, predicate, value)) if value else graph.remove((node, predicate, None))
    assert not validate(graph, shacl_graph=shapes_graph(), focus_nodes=[node])[0]


def test_void_counts_the_triples_and_the_links_to_the_bnb_and_lcsh(
    library, lcsh_list, small, everything, quads
):
    add_catalogue(library, lcsh_list)
    publishing.void_ntriples(library)
    publishing.publish_subjects(library, **small)
    graph, lines, base = everything(library), quads(library), library.state().base_iri
    assert graph.value(URIRef(f"{base}id/dataset"), VOID.triples).value == len(lines)
    stated = {}
    for linkset in graph.subjects(RDF.type, VOID.Linkset):
        source, target = (
            graph.value(linkset, end).rpartition("/")[2] for end in (VOID.subjectsTarget, VOID.objectsTarget)
        )
        stated[source, graph.value(linkset, VOID.linkPredicate), target] = graph.value(
            linkset, VOID.triples
        ).value
    assert {("traces", DCTERMS.subject, "bnb"), ("traces", SKOS.closeMatch, "lcsh")} <= stated.keys()
    for (source, predicate, target), count in stated.items():
        start = f"<{predicate}> <{BNB_LCSH if target == 'bnb' else 'http://id.loc.gov/'}"
        assert count == sum(start in line and line.endswith(f"graph/{source}> .") for line in lines)
