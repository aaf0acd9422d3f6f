"""Which words an ontology trades for each other: one class's "world trade" and "international trade"."""

from __future__ import annotations

from collections import defaultdict
from itertools import pairwise, permutations, product

import numpy as np
from numpy.typing import NDArray

from ontology.advice.choice import Floats
from ontology.advice.profiles import Profiles

MOST_NAMES = 12
"""Of a class. Pairs grow with the square, and a disease can have a hundred names."""
MOST_CHANGED = 2
"""Where two names differ in more words, nothing tells which word stands for which."""


class Swaps:
    """Each word's replacements, with the two names that show each, so that a hidden name shows nothing."""

    def __init__(self, names: Profiles, starts: NDArray[np.intp]) -> None:
        self._names = names
        words = [set(row) - {-1} for row in names.words.tolist()]
        seen = defaultdict(list)
        for owner, (start, end) in enumerate(pairwise(starts.tolist())):
            for one, other in permutations(range(start, min(end, start + MOST_NAMES)), 2):
                lost, gained = words[one] - words[other], words[other] - words[one]
                if max(len(lost), len(gained)) <= MOST_CHANGED:
                    for word, replacement in product(lost, gained):
                        seen[word].append((replacement, owner, one, other))
        self._seen = {word: np.array(rows) for word, rows in seen.items()}

    def signals(
        self, words: list[str], rows: NDArray[np.intp], visible: NDArray[np.bool_]
    ) -> dict[str, Floats]:
        """For the names in `rows`: whether a term's `words` differ in just one, and how usual the change is."""
        own = np.array([self._names.place(word) for word in words])
        other = self._names.words[rows]
        same = own[:, None, None] == other
        lost, gained = ~same.any(axis=2), ~same.any(axis=0) & (other >= 0)
        classes = np.array([self._classes(word, visible)[other] for word in own.tolist()])
        usual = np.log1p((classes * lost[:, :, None] * gained).max(axis=(0, 2)))
        single = (lost.sum(axis=0) == 1) & (gained.sum(axis=1) == 1)
        return {"swap": single * (len(words) > 1), "usual_swap": usual, "only_usual_swap": usual * single}

    def _classes(self, word: int, visible: NDArray[np.bool_]) -> NDArray[np.intp]:
        """For each word of the vocabulary, the number of classes that put it in this word's place."""
        size = len(self._names.vocabulary) + 1
        if (seen := self._seen.get(word)) is None:
            return np.zeros(size, dtype=np.intp)
        replacements, owners, _, _ = seen[visible[seen[:, 2]] & visible[seen[:, 3]]].T
        return np.bincount(np.unique(owners * size + replacements) % size, minlength=size)
