"""Signals on a term by itself, which hint whether an ontology would give it a class of its own."""

from __future__ import annotations

from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from ontology.advice.choice import Floats
from ontology.advice.comparison import top
from ontology.advice.index import Index
from ontology.advice.patterns import sampled
from ontology.advice.profiles import Profiles
from ontology.advice.usage import Use

NEIGHBOURS = 30


def traits(index: Index, term: str, use: Use, asked: Profiles, row: int) -> dict[str, float]:
    """The term's shape, and how it is used."""
    words = asked.words_of(row)
    found = {
        "uses": np.log1p(asked.uses[row]) / 5,
        "rise": asked.slopes[row],
        "length": min(len(words), 4),
        "one_word": len(words) == 1,
        "plural": term.lower().endswith("s"),
        "rare_words": asked.word_weights[words].mean() / index.stems.weights([""])[0],
        "literal": asked.contexts[row] @ asked.composed[row],
    }
    if texts := index.usage.texts:
        # A topic comes up again within a document, and a set phrase takes up much of its rarest word's use.
        spans = sampled(use.spans)
        rarest = texts.word_counts[texts.tokens[spans[:1].ravel()]].min(initial=texts.word_counts[0])
        found["scattered"] = (len(np.unique(texts.documents_at(spans[:, 0]))) + 1) / (len(spans) + 1)
        found["set_phrase"] = (len(words) > 1) * min(np.log((len(use.spans) + 1) / rarest), 0) / 4
    return found


def precedents(
    index: Index, views: Mapping[str, Floats], visible: NDArray[np.bool_], asked: Profiles, row: int
) -> dict[str, float]:
    """What the ontology has done with names like the term: the log odds of a leaf's label against a synonym."""
    leaves, synonyms = index.is_leaf_label & visible, ~index.is_label & visible
    share = (leaves.sum() + 1) / (leaves.sum() + synonyms.sum() + 2)

    def odds(rows: NDArray[np.intp], weights: Floats) -> float:
        return float(
            np.log((weights @ leaves[rows] / share + 2) / (weights @ synonyms[rows] / (1 - share) + 2))
        )

    found = {}
    for view in ("spelling", "contexts", "meaning", "encoder"):
        if view in views:
            likeness = views[view] * visible
            rows = top(likeness, NEIGHBOURS)
            found[f"precedent_{view}"] = odds(rows, (likeness[rows] > 0) / np.sqrt(np.arange(len(rows)) + 1))
            found[f"crowded_{view}"] = float(likeness[rows[:10]].mean())
    by_word = []
    for word in asked.words_of(row):
        rows = index.names.holding(asked.vocabulary[word])
        labels = (index.is_label[rows] & visible[rows]).sum()
        by_word.append((odds(rows, np.ones(len(rows))), np.log1p(labels), np.log1p(synonyms[rows].sum())))
    for name, values in zip(
        ("precedent", "in_labels", "in_synonyms"), zip(*by_word, strict=True), strict=True
    ):
        found[f"head_{name}"], found[f"least_{name}"] = values[-1], min(values)
    return found
