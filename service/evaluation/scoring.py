"""From answers to scores: by item, by subject, and by group of subjects."""

from __future__ import annotations

from bisect import bisect_left
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np
import pandas as pd

from service.evaluation.asking import position_of
from service.evaluation.averages import group_of, rounded, subject_means
from service.evaluation.items import Item, has_vector
from service.evaluation.metrics import Answer, score, spelling_of
from service.evaluation.predictor import TitleWords
from service.evaluation.results import METRICS, Group, SubjectScores
from tracer.series import Period, Series

GAP_ENDS = (5, 10, 20, 30, 50, 100)
"""The years from a phrase to its target's start are grouped up to each of these."""
ANY_LCSH = "LCSH, or mapped to it"


def score_table(items: Sequence[Item], answers: Mapping[str, Sequence[Answer]], size: int) -> pd.DataFrame:
    """A row per item, indexed by its subject's IRI, and a column per method and metric."""
    spelt = cache(lambda phrases: frozenset(map(spelling_of, phrases)))
    table = np.empty((len(items), len(answers), len(METRICS)))
    for row, item in enumerate(items):
        own, terms = item.gold_words.intersection(item.question.words), spelt(item.gold_phrases)
        table[row] = [score(given[row], own, item.gold_words, terms, size) for given in answers.values()]
    return pd.DataFrame(
        table.reshape(len(items), -1),
        index=pd.Index([item.subject.iri for item in items], name="subject"),
        columns=pd.MultiIndex.from_product([list(answers), METRICS]),
    )


def breakdowns(items: Sequence[Item], table: pd.DataFrame) -> dict[str, dict[str, Group]]:
    """The table's estimates by split, time gap, scheme and seeds, as `Summary` holds them."""
    methods = list(table.columns.unique(0))

    def groups(members: Mapping[str, Sequence[bool]], *, paired: bool = False) -> dict[str, Group]:
        return {
            label: group_of(table.loc[np.array(chosen)], methods, paired=paired)
            for label, chosen in members.items()
            if paired or any(chosen)
        }

    gaps = [bisect_left(GAP_ENDS, item.question.target.start - item.question.year) for item in items]
    whole = [item.question.seeds == item.question.words for item in items]
    schemes = sorted({item.subject.scheme for item in items})
    return {
        "splits": groups(
            {split: [split in ("all", item.split) for item in items] for split in ("all", "dev", "test")},
            paired=True,
        ),
        "gaps": groups({_gap_label(band): [gap == band for gap in gaps] for band in sorted(set(gaps))}),
        "schemes": groups(
            {scheme: [item.subject.scheme == scheme for item in items] for scheme in schemes}
            | {ANY_LCSH: [item.subject.lcsh is not None for item in items]}
            | {f"{ANY_LCSH}; test only": [bool(i.subject.lcsh) and i.split == "test" for i in items]}
        ),
        "seeds": groups({"whole phrase": whole, "part of the phrase": [not each for each in whole]}),
    }


def _gap_label(band: int) -> str:
    first = GAP_ENDS[band - 1] + 1 if band else 1
    return f"{first}-{GAP_ENDS[band]}" if band < len(GAP_ENDS) else f"{first}+"


def subject_scores(items: Sequence[Item], table: pd.DataFrame) -> list[SubjectScores]:
    """A record for each subject of the items, which include those that are not in the table."""
    totals = Counter(item.subject.iri for item in items)
    answerable = Counter(table.index)
    methods = list(table.columns.unique(0))
    means = subject_means(table).reindex(list(totals)).to_numpy().reshape(len(totals), len(methods), -1)
    return [
        SubjectScores(
            iri=iri,
            label=item.subject.label,
            scheme=item.subject.scheme,
            lcsh=item.subject.lcsh,
            split=item.split,
            items=totals[iri],
            answerable=answerable[iri],
            scores={
                method: dict(zip(METRICS, map(rounded, row), strict=True))
                for method, row in zip(methods, rows, strict=True)
            },
        )
        for (iri, item), rows in zip({i.subject.iri: i for i in items}.items(), means.tolist(), strict=True)
    ]


def gold_coverage(items: Sequence[Item], titles: Sequence[TitleWords], series: Series) -> tuple[float, float]:
    """The shares of the gold that have a vector in the target period, and that earlier titles hold."""
    first_used = {word: title.year for title in reversed(titles) for word in title.words}

    @cache
    def shares(gold: frozenset[str], target: Period) -> tuple[float, float]:
        position = position_of(series, target)
        return (
            sum(has_vector(series, word, position) for word in gold) / len(gold),
            sum(first_used[word] < target.start for word in gold) / len(gold),
        )

    table = pd.DataFrame(
        [shares(item.gold_words, item.question.target) for item in items],
        index=pd.Index([item.subject.iri for item in items], name="subject"),
    )
    with_vector, in_titles = subject_means(table).mean().round(6)
    return float(with_vector), float(in_titles)
