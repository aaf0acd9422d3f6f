"""Everything that is measured between a term and the classes that it may belong to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ontology.advice.cases import Case
from ontology.advice.choice import Floats, Options
from ontology.advice.comparison import Comparison
from ontology.advice.index import Index
from ontology.advice.names import identity, unqualified
from ontology.advice.networks import Standing, standings
from ontology.advice.patterns import NEAR, long_forms, sampled
from ontology.advice.profiles import Profiles
from ontology.advice.usage import Use
from tracer.progress import track

BATCH = 128


@dataclass(frozen=True)
class Measured:
    """A term's shortlist of classes, as places in the index, with the signals for each and for the term itself."""

    term: str
    use: Use
    long_forms: Sequence[tuple[str, int]]
    shortlist: NDArray[np.intp]
    signals: Options
    children: csr_array[np.float32]
    """Which of the shortlisted classes (columns) stand directly under which (rows)."""
    own: Mapping[str, float]
    standing: Standing | None
    has_vector: bool


def measure(index: Index, questions: Sequence[str | Case]) -> Iterator[Measured]:
    """Measure terms against the whole ontology, and cases against the ontology without themselves."""
    batches = [questions[start : start + BATCH] for start in range(0, len(questions), BATCH)]
    for batch in track(batches, "Measuring terms") if len(batches) > 1 else batches:
        yield from _measure_batch(index, batch)


def _measure_batch(index: Index, questions: Sequence[str | Case]) -> Iterator[Measured]:
    usage, names = index.usage, index.names
    terms = [question if isinstance(question, str) else question.term for question in questions]
    uses = [usage.find(unqualified(term)) for term in terms]
    forms = [long_forms(usage.texts, use.spans) if usage.texts else [] for use in uses]
    # An acronym's own letters resemble nothing, so its commonest long form is compared in its place.
    phrases = [spelt[0][0] if spelt else term for term, spelt in zip(terms, forms, strict=True)]
    asked = Profiles(phrases, uses, usage, index.stems, index.encoder)
    likeness = {
        "spelling": index.trigrams.cosines(phrases),
        "stems": index.stems.cosines(phrases),
        "contexts": asked.contexts @ names.contexts.T,
        "meaning": asked.meanings @ names.meanings.T,
        "words": asked.composed @ names.composed.T,
    }
    if index.encoder:
        likeness["encoder"] = asked.encoded @ names.encoded.T
    definitions = index.definitions.cosines(phrases)

    parts = []
    for row, question in enumerate(questions):
        views = {view: cosines[row] for view, cosines in likeness.items()}
        views |= {f"{view}_apart": views[view] - crowding / 2 for view, crowding in index.crowding.items()}
        patterns = _patterns(index, uses[row])
        views |= {view: patterns.pop(view) / 4 for view in ("passages", "listed") if view in patterns}
        compared = Comparison(index, views, index.visible(question if isinstance(question, Case) else None))
        signals = compared.likeness() | compared.wording(asked, row) | compared.hierarchy()
        signals["definition"] = definitions[row, compared.shortlist]
        signals["initials"] = compared.best(index.initials[compared.rows] == hash(identity(terms[row])))
        signals |= {name: compared.best(values[compared.rows]) for name, values in patterns.items()}
        if usage.totals.any():
            signals |= compared.frequency(asked, row)
        own = (
            _own_signals(index, terms[row], asked, row)
            | compared.custom(asked, row)
            | {"acronym": bool(forms[row])}
        )
        parts.append(
            (compared.shortlist, Options.of(signals), own, unqualified(index.classes[compared.closest].label))
        )

    stood = standings(usage, [part[-1] for part in parts], uses, asked.meanings)
    for row, (shortlist, options, own, _) in enumerate(parts):
        standing = stood[row]
        own["network_margin"] = standing.margin if standing else 0
        own["own_cluster"] = standing.apart if standing else 0
        own["no_network"] = standing is None
        children = index.children[shortlist][:, shortlist]
        has_vector = bool(asked.meanings[row].any())
        yield Measured(
            terms[row], uses[row], forms[row], shortlist, options, children, own, standing, has_vector
        )


def _patterns(index: Index, use: Use) -> dict[str, Floats]:
    """How far each name stands in each pattern with the term more often than chance would have it."""
    if index.mentions is None:
        return {}
    counts = index.mentions.around(use.spans)
    by_chance = len(sampled(use.spans)) * 2 * NEAR * index.names.uses / index.usage.totals.sum()
    near = np.log((counts.pop("passages") + 2) / (by_chance + 2))
    return {"passages": near} | {
        name: np.log1p(count / (1 + by_chance / 20)) for name, count in counts.items()
    }


def _own_signals(index: Index, term: str, asked: Profiles, row: int) -> dict[str, Any]:
    words = asked.words[row][asked.words[row] >= 0]
    return {
        "uses": np.log1p(asked.uses[row]) / 5,
        "rise": asked.slopes[row],
        "length": min(len(words), 4),
        "one_word": len(words) == 1,
        "plural": term.endswith("s"),
        "rare_words": asked.word_weights[words].mean() / index.stems.weights([""])[0],
        "literal": asked.contexts[row] @ asked.composed[row],
    }
