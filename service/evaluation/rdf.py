"""The data set and the scores as RDF, in the terms of ontology/evaluation.ttl."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING

from ontology.iris import Iris, digest, segment
from ontology.namespaces import LOCAL
from ontology.ntriples import boolean, decimal, describe, integer, iri, is_a, text
from service.evaluation.results import MAIN_METRICS, Group, Summary
from service.evaluation.stored import rebased

if TYPE_CHECKING:
    from service.evaluation.evaluation import Evaluation
    from service.evaluation.items import Item

PROPERTIES = {
    "recall": "ct:recall",
    "recall_new": "ct:recallNew",
    "precision": "ct:precision",
    "mrr": "ct:mrr",
    "ndcg": "ct:ndcg",
    "phrase_hits": "ct:phraseHits",
}


def _own(*path: str) -> str:
    return iri("/".join([f"{LOCAL}id/evaluation", *path]))


def _predictor(name: str) -> str:
    return _own("predictor", segment(name))


def evaluation_ntriples(evaluation: Evaluation, base_iri: str) -> Iterator[str]:
    """N-Triples, a resource at a time. Subjects under `base_iri` are written under the stored base."""
    yield from _run(evaluation.summary)
    item_sets = {}
    for subject in evaluation.subjects:
        address = rebased(subject.iri, base_iri, LOCAL)
        path = ("subject", digest(address))
        item_sets[subject.iri] = item_set = _own(*path)
        yield describe(
            item_set,
            *is_a("ct:ItemSet"),
            ("rdfs:label", text(subject.label)),
            ("ct:evaluation", _own()),
            ("ct:evaluatedSubject", iri(address)),
            ("ct:scheme", text(subject.scheme)),
            ("ct:split", text(subject.split)),
            ("ct:answerableItems", integer(subject.answerable)),
        )
        for method, values in subject.scores.items() if subject.answerable else ():
            yield _score(_own(*path, segment(method)), item_set, method, values)
    written: set[frozenset[str]] = set()
    for item in evaluation.items:
        phrases = sorted(item.gold_phrases)
        gold = _own("gold", digest(phrases))
        yield _item(item, item_sets[item.subject.iri], gold)
        if item.gold_phrases not in written:
            written.add(item.gold_phrases)
            yield describe(
                gold,
                *is_a("ct:Gold"),
                *(("ct:goldPhrase", text(phrase)) for phrase in phrases),
                *(("ct:goldWord", text(word)) for word in sorted(item.gold_words)),
            )


def _run(summary: Summary) -> Iterator[str]:
    yield describe(
        _own(),
        *is_a("ct:Evaluation"),
        ("rdfs:label", text(f"Evaluation of the series {summary.series}")),
        ("ct:seriesFingerprint", text(summary.fingerprint)),
        ("ct:goldBy", text(summary.gold)),
        ("ct:wordsScored", integer(summary.size)),
    )
    for method in summary.methods:
        yield describe(
            _predictor(method.name),
            *is_a("ct:Predictor"),
            ("rdfs:label", text(method.name)),
            ("rdfs:comment", text(method.summary)),
            ("ct:predictorKind", text(method.kind)),
            *([("ct:tracesWith", iri(Iris().method(method.name)))] if method.kind == "trace" else []),
        )
    for split, group in summary.splits.items():
        yield from _split(split, group)


def _split(split: str, group: Group) -> Iterator[str]:
    item_set = _own("split", split)
    yield describe(
        item_set,
        *is_a("ct:ItemSet"),
        ("rdfs:label", text(f"{split} subjects")),
        ("ct:evaluation", _own()),
        ("ct:split", text(split)),
        ("ct:answerableItems", integer(group.items)),
    )
    for method, estimates in group.scores.items() if group.items else ():
        score = _own("split", split, segment(method))
        yield _score(score, item_set, method, {metric: e.value for metric, e in estimates.items()})
        for metric in MAIN_METRICS:
            _, low, high = estimates[metric]
            if low is not None and high is not None:
                name = PROPERTIES[metric]
                yield describe(score, (f"{name}Low", decimal(low)), (f"{name}High", decimal(high)))


def _score(score: str, item_set: str, method: str, values: Mapping[str, float | None]) -> str:
    return describe(
        score,
        *is_a("ct:Score"),
        ("ct:scoredOn", item_set),
        ("ct:predictor", _predictor(method)),
        *((PROPERTIES[metric], decimal(value)) for metric, value in values.items() if value is not None),
    )


def _item(item: Item, item_set: str, gold: str) -> str:
    return describe(
        _own("item", item.id),
        *is_a("ct:Item"),
        ("ct:itemSet", item_set),
        ("ct:itemPhrase", text(item.question.phrase)),
        ("ct:phraseYear", integer(item.question.year)),
        ("ct:targetStart", integer(item.question.target.start)),
        ("ct:targetEnd", integer(item.question.target.end)),
        ("ct:answerable", boolean(item.answerable)),
        ("ct:gold", gold),
    )
