"""Which words of a series are plural or spelling variants of one another."""

from __future__ import annotations

import re
import unicodedata
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from tracer.derived import derived

if TYPE_CHECKING:
    from tracer.series import Series

_LEAST_COSINE = 0.25
"""Look-alikes that are less close than this ("news" and "new") are different words."""

_RESPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"[-' ’]", ""),
        (r"(?<=\w\w)ies$", "y"),
        (r"(?<=\w)(ss|x|z|ch|sh)es$", r"\1"),
        (r"(?<=\w\w[^s])s$", ""),
        (r"(?<=\w\w)our", "or"),
        (r"(?<=\w\w[iy])s(?=e|ing|ation)", "z"),
        (r"(?<=\w\w[bt])re$", "er"),
        (r"(?<=\w\w)ence", "ense"),
        (r"(?<=\w\w)ogue$", "og"),
        (r"(?<=\w\w\w)ll(?=ed$|ing$|er$|or$)", "l"),
        (r"[ao]e(?=\w\w\w)", "e"),
        (r"gramme$", "gram"),
    )
]


def skeleton(word: str) -> str:
    """The word without accents, hyphens, an English plural ending or British spelling.

    >>> [skeleton(word) for word in ("colours", "co-operation", "régimes", "industrialised")]
    ['color', 'cooperation', 'regime', 'industrialized']
    """
    if not word.isascii():
        word = re.sub("(?<=[a-z])[\u0300-\u036f]+", "", unicodedata.normalize("NFD", word))
    for pattern, replacement in _RESPELLINGS:
        word = pattern.sub(replacement, word)
    return word


@derived
def families(series: Series) -> NDArray[np.intp]:
    """For each word id, the id of its most frequent variant; one more entry maps -1 to -1."""
    heads: dict[str, int] = {}
    head = np.array([heads.setdefault(skeleton(word), i) for i, word in enumerate(series.words)])
    variants = np.flatnonzero(head != np.arange(len(head)))
    total, periods = np.zeros(len(variants)), np.zeros(len(variants))
    for period in range(len(series.periods)):
        rows, vectors = series.rows(period), series.vectors(period)
        own, heads_own = rows[variants], rows[head[variants]]
        both = (own >= 0) & (heads_own >= 0)
        total[both] += (vectors[own[both]].astype(np.float64) * vectors[heads_own[both]]).sum(1)
        periods += both
    # Spellings that never share a period stay together: one has replaced the other.
    apart = variants[total < _LEAST_COSINE * periods]
    head[apart] = apart
    return np.append(head, -1).astype(np.intp)
