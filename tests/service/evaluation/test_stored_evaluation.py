import json

import pytest
import rdflib
from pyshacl import validate

from ontology.namespaces import VOCAB
from ontology.vocabulary import shapes_graph, vocabulary_ntriples
from queries import Embedded
from service.evaluation import evaluate, ranked_subjects, stored_subject, stored_summary
from service.graphs import open_store, pieces


def test_the_stored_evaluation_reads_back_whole_and_is_the_latest(stocked):
    assert (stored_summary(stocked), ranked_subjects(stocked), stored_subject(stocked, "x")) == (
        None,
        [],
        None,
    )
    evaluate(stocked, ["aligned"])
    evaluation = evaluate(stocked, ["maximin"])
    evaluate(stocked, ["echo"], store=False)
    assert stored_summary(stocked) == evaluation.summary
    assert [stored_subject(stocked, s.iri) for s in evaluation.subjects] == list(evaluation.subject_results())
    assert [subject.label for subject in ranked_subjects(stocked, "echo")] == ["Tourism", "Psychiatry"]


def test_stored_subjects_follow_the_base_iri(stocked):
    evaluate(stocked, ["echo"])
    with stocked.change() as change:
        change.base_iri = "https://example.org/moved/"
    rows = Embedded(open_store(stocked)).rows("stock/failing_subjects", method="echo", most=1)
    iris = {row["subject"] for row in rows}
    assert iris == {subject.iri for subject in ranked_subjects(stocked)}
    assert all(iri.startswith("https://example.org/moved/") for iri in iris)
    assert all(stored_subject(stocked, iri).subject.iri == iri for iri in iris)


def test_the_evaluation_goes_with_its_series(stocked, run):
    evaluate(stocked, ["echo"])
    run("remove", "test")
    assert stored_summary(stocked) is None


def test_the_subjects_that_a_method_fails_on_are_a_stock_query(stocked):
    scores = {s.label: s.scores for s in evaluate(stocked, ["maximin"]).subjects}
    client = Embedded(open_store(stocked))
    assert [row["heading"] for row in client.rows("stock/failing_subjects", method="echo")] == ["Psychiatry"]
    found = {row["heading"]: row["recall"] for row in client.rows("stock/failing_subjects", most=1)}
    assert found == pytest.approx({label: row["maximin"]["recall"] for label, row in scores.items()})


def test_the_rdf_holds_every_item_and_fits_the_vocabulary_and_shapes(stocked):
    items = evaluate(stocked, ["maximin"]).items
    graph = rdflib.Graph().parse(pieces(stocked.state(), "evaluation")["latest"], format="nt")
    ct = rdflib.Namespace(VOCAB)
    assert {
        item.rpartition("/")[2]: set(map(str, graph.objects(gold, ct.goldWord)))
        for item, gold in graph.subject_objects(ct.gold)
    } == {item.id: item.gold_words for item in items}
    defined = set(rdflib.Graph().parse(data=vocabulary_ntriples(), format="nt").subjects())
    assert {node for triple in graph for node in triple if node.startswith(VOCAB)} <= defined
    conforms, _, explanation = validate(graph, shacl_graph=shapes_graph())
    assert conforms, explanation
    graph.remove((None, ct.recall, None))
    assert not validate(graph, shacl_graph=shapes_graph())[0]


def test_an_endpoint_gives_the_scores_that_the_same_serials_give_locally(
    stocked, run, oxigraph_server, tmp_path
):
    local = json.loads(run("evaluate", "--method", "maximin", "--format", "json").stdout)
    graph = "https://example.org/evaluation-test"
    dump = tmp_path / "catalogue.nt"
    dump.write_bytes(b"".join(path.read_bytes() for path in pieces(stocked.state(), "catalogue").values()))
    oxigraph_server.load(dump, graph)
    with stocked.change() as change:
        for name in stocked.state().under("graphs"):
            change.remove(f"graphs/{name}")
    remote = run(
        "evaluate", "--method", "maximin", "--endpoint", oxigraph_server.endpoint(graph), "--format", "json"
    )
    assert json.loads(remote.stdout) == local
