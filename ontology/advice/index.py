"""An ontology's active classes, laid out so that a term can be compared with all of them at once."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ontology.advice.cases import MIN_USES, Case
from ontology.advice.choice import Floats
from ontology.advice.names import identity, unqualified
from ontology.advice.patterns import Mentions
from ontology.advice.profiles import Profiles
from ontology.advice.swaps import Swaps
from ontology.advice.usage import Usage
from ontology.advice.wording import TfIdf, initials, stem, stems, trigrams
from tracer.errors import InputError
from tracer.progress import track
from tracer.series import Vectors

if TYPE_CHECKING:
    from ontology.advice.encoder import Encoder
    from ontology.reading.records import Ontology

CROWD = 10
CROWD_SAMPLE = 1500


class Index:
    """Names stand class by class, each label first: those of class c are rows `starts[c]` to `starts[c + 1]`."""

    def __init__(self, usage: Usage, ontology: Ontology, encoder: Encoder | None) -> None:
        self.usage, self.encoder = usage, encoder
        self.classes = ontology.active
        if not self.classes:
            raise InputError(
                "Every class of the ontology is deprecated, so there is none to compare a term with."
            )
        self.places = {entry.iri: place for place, entry in enumerate(self.classes)}
        spelt: dict[tuple[int, str], str] = {}
        for place, entry in enumerate(self.classes):
            for name in map(unqualified, entry.names):
                spelt.setdefault((place, identity(name)), name)
        self._rows = {key: row for row, key in enumerate(spelt)}
        self.owners = np.array([place for place, _ in spelt])
        self.starts = np.searchsorted(self.owners, np.arange(len(self.classes) + 1))
        names = list(spelt.values())

        links = [
            (self.places[parent], child)
            for child, entry in enumerate(self.classes)
            for parent in entry.parents
            if parent in self.places
        ]
        above, below = np.array(links, dtype=np.int32).reshape(-1, 2).T
        shape = (len(self.classes), len(self.classes))
        self.children = csr_array((np.ones(len(links), dtype=np.float32), (above, below)), shape=shape)
        self.parents = csr_array(self.children.T)

        self.trigrams, self.stems = TfIdf(names, trigrams), TfIdf(names, stems)
        self.definitions = TfIdf([entry.definition for entry in self.classes], stems)
        self.is_label = np.diff(self.owners, prepend=-1) > 0
        self._synonyms, self._synonym_owners = np.flatnonzero(~self.is_label), self.owners[~self.is_label]
        leaves = (np.diff(self.children.indptr) == 0) & (np.diff(self.parents.indptr) > 0)
        self.is_leaf_label = self.is_label & leaves[self.owners]
        self.by_initials: dict[str, list[int]] = {}
        for row, name in enumerate(names):
            if letters := initials(name):
                self.by_initials.setdefault(letters, []).append(row)
        uses = [usage.find(name) for name in track(names, "Finding the ontology's names")]
        self.names = Profiles(names, uses, usage, self.stems, encoder, lasting=True)
        self.swaps = Swaps(self.names, self.starts)
        self.word_trigrams = TfIdf(self.names.vocabulary, trigrams)
        self.word_stems = np.array([*map(stem, self.names.vocabulary), " "])
        self.mentions = Mentions(usage.texts, [use.spans for use in uses]) if usage.texts else None
        self.spaces = {"contexts": self.names.contexts, "meaning": self.names.meanings}
        if encoder:
            self.spaces["encoder"] = self.names.encoded
        self.crowding = {view: self._crowding(vectors) for view, vectors in self.spaces.items()}

    def best(self, by_name: Floats) -> Floats:
        """For each class, the highest value among its names."""
        best = by_name.take(self.starts[:-1])
        # Several times quicker than `reduceat`, whose cost is by class.
        np.maximum.at(best, self._synonym_owners, by_name.take(self._synonyms))
        return best

    def is_attested(self, case: Case, min_uses: int) -> bool:
        """As `Usage.is_attested`, without searching the texts again."""
        row = self._rows[self.places[case.iri], identity(case.term)]
        return bool(
            self.names.uses[row] >= min_uses if self.usage.has_counts else self.names.contexts[row].any()
        )

    def visible(self, case: Case | None) -> NDArray[np.bool_]:
        """The names left when a case is taken out, so that it can be asked about as if it were new."""
        visible = np.ones(len(self.owners), dtype=bool)
        if case:
            place = self.places[case.iri]
            if case.kind == "leaf":
                visible[self.starts[place] : self.starts[place + 1]] = False
            else:
                visible[self._rows[place, identity(case.term)]] = False
        return visible

    def _crowding(self, vectors: Vectors) -> Floats:
        """How near each name is to other classes' names. Vague names are near everything, so this is taken off."""
        used = np.flatnonzero(self.names.uses >= MIN_USES)
        sample = used if len(used) >= CROWD_SAMPLE // 10 else np.arange(len(vectors))
        sample = sample[:: len(sample) // CROWD_SAMPLE + 1]
        count = min(CROWD, len(sample))
        parts = []
        for start in range(0, len(vectors), 4096):
            cosines = vectors[start : start + 4096] @ vectors[sample].T
            cosines[self.owners[start : start + 4096, None] == self.owners[sample]] = 0
            parts.append(np.partition(cosines, -count, axis=1)[:, -count:].mean(axis=1))
        return np.concatenate(parts)
