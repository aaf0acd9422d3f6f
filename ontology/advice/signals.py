"""Everything that is measured between a term and the classes that it may belong to."""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace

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
from ontology.advice.traits import precedents, traits
from ontology.advice.usage import Use
from tracer.progress import track

BATCH = 128


@dataclass(frozen=True)
class Measured:
    """A term's shortlist of classes, as places in the index, with the signals for each and its `own`."""

    term: str
    use: Use
    has_vector: bool
    long_forms: Sequence[tuple[str, int]]
    shortlist: NDArray[np.intp]
    signals: Options
    children: csr_array[np.float32]
    """Which of the shortlisted classes (columns) stand directly under which (rows)."""
    own: Mapping[str, float]
    nearest_label: str
    standing: Standing | None = None


def measure(index: Index, questions: Sequence[str | Case]) -> Iterator[Measured]:
    """Measure terms against the whole ontology, and cases against the ontology without themselves."""
    parts = [questions[start : start + BATCH] for start in range(0, len(questions), BATCH)]
    for part in track(parts, "Measuring terms") if len(parts) > 1 else parts:
        batch = _Batch(index, [question if isinstance(question, str) else question.term for question in part])
        found = [
            batch.measure(row, index.visible(question if isinstance(question, Case) else None))
            for row, question in enumerate(part)
        ]
        stood = standings(index.usage, [one.nearest_label for one in found], batch.uses, batch.asked.meanings)
        yield from (replace(one, standing=standing) for one, standing in zip(found, stood, strict=True))


class _Batch:
    """Terms, and their likeness to every name in each view."""

    def __init__(self, index: Index, terms: Sequence[str]) -> None:
        usage, names = index.usage, index.names
        self.index, self.terms = index, terms
        self.uses = [usage.find(unqualified(term)) for term in terms]
        self.forms = [long_forms(usage.texts, use.spans) if usage.texts else [] for use in self.uses]
        # An acronym's own letters resemble nothing, so its commonest long form is compared in its place.
        phrases = [forms[0][0] if forms else term for term, forms in zip(terms, self.forms, strict=True)]
        self.asked = asked = Profiles(phrases, self.uses, usage, index.stems, index.encoder)
        self.views = {
            "spelling": index.trigrams.cosines(phrases),
            "stems": index.stems.cosines(phrases),
            "contexts": asked.contexts @ names.contexts.T,
            "meaning": asked.meanings @ names.meanings.T,
            "words": asked.composed @ names.composed.T,
        }
        if index.encoder:
            self.views["encoder"] = asked.encoded @ names.encoded.T
        self.definitions = index.definitions.cosines(phrases)

    def measure(self, row: int, visible: NDArray[np.bool_]) -> Measured:
        index, asked, term, use = self.index, self.asked, self.terms[row], self.uses[row]
        views: dict[str, Floats] = {view: cosines[row] for view, cosines in self.views.items()}
        views |= {f"{view}_apart": views[view] - crowding / 2 for view, crowding in index.crowding.items()}
        patterns = self._patterns(use)
        # A quarter of these logarithms has about the range of a cosine.
        views |= {view: patterns.pop(view) / 4 for view in ("passages", "listed") if view in patterns}
        patterns["initials"] = np.zeros(len(visible), dtype=np.float32)
        patterns["initials"][index.by_initials.get(identity(term), [])] = 1

        compared = Comparison(index, views, visible, wanted=patterns["initials"])
        shortlist = compared.shortlist
        signals = (
            compared.likeness() | compared.rivalry() | compared.wording(asked, row) | compared.hierarchy()
        )
        signals |= {name: compared.best(values[compared.rows]) for name, values in patterns.items()}
        signals["definition"] = self.definitions[row, shortlist]
        if index.usage.has_counts:
            signals |= compared.frequency(asked, row)
        own = traits(index, term, use, asked, row) | precedents(index, views, visible, asked, row)
        return Measured(
            term,
            use,
            bool(asked.contexts[row].any() or asked.word_vectors[asked.words_of(row)].any(axis=1).all()),
            self.forms[row],
            shortlist,
            Options.of(signals),
            index.children[shortlist][:, shortlist],
            own | {"acronym": bool(self.forms[row])},
            unqualified(index.classes[compared.nearest].label),
        )

    def _patterns(self, use: Use) -> dict[str, Floats]:
        """How far each name stands in each pattern with the term more often than chance would have it."""
        index = self.index
        if index.mentions is None:
            return {}
        counts = index.mentions.around(use.spans)
        met = np.flatnonzero(counts["passages"])
        by_chance = len(sampled(use.spans)) * 2 * NEAR * index.names.uses[met] / index.usage.totals.sum()
        patterns: dict[str, Floats] = {}
        for name, count in counts.items():
            patterns[name] = np.zeros(len(count), dtype=np.float32)
            if name == "passages":
                patterns[name][met] = np.log((count[met] + 2) / (by_chance + 2))
            else:
                patterns[name][met] = np.log1p(count[met] / (1 + by_chance / 20))
        return patterns
