"""How alike two names are in their letters and words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from ontology.advice.names import fold, name_words
from tracer.series import Vectors
from tracer.text import STOP_WORDS

STEM_LENGTH = 5
_PREPOSITIONS = frozenset(("of", "in", "for", "on", "to", "with", "by", "against", "from", "due", "at"))


def head_last(text: str) -> list[str]:
    """A name's folded words without its stop words, turned so that its head word comes last.

    >>> head_last("Cancers of the lung")
    ['lung', 'cancer']
    """
    words = name_words(text)
    cut = next((place for place, word in enumerate(words) if place and word in _PREPOSITIONS), 0)
    turned = words[cut:] + words[:cut]
    # A lone letter tells "hepatitis A" from "hepatitis B".
    return [fold(word) for word in [w for w in turned if w not in STOP_WORDS or len(w) == 1] or turned]


def stem(word: str) -> str:
    """A crude stem that serves for any language: "educate" and "education" share it."""
    return word[:STEM_LENGTH]


def stems(text: str) -> list[str]:
    return [stem(word) for word in head_last(text)]


def trigrams(text: str) -> list[str]:
    """
    >>> trigrams("Rail")
    [' ra', 'rai', 'ail', 'il ']
    """
    padded = f" {' '.join(name_words(text))} "
    return [padded[start : start + 3] for start in range(len(padded) - 2)]


def initials(text: str) -> str:
    """The first letters of a name's words, less its stop words; "" for a single word."""
    words = [word for word in name_words(text) if word not in STOP_WORDS]
    return "".join(word[0] for word in words) if len(words) > 1 else ""


class TfIdf:
    """Cosines between any text and a fixed list of texts, by the pieces that `split` makes of them."""

    def __init__(self, texts: Sequence[str], split: Callable[[str], list[str]]) -> None:
        self._split = split
        pieces = [dict.fromkeys(split(text)) for text in texts]
        spread = Counter(piece for row in pieces for piece in row)
        self._columns = dict(zip(spread, range(len(spread)), strict=True))
        # The last weight is that of a piece which none of the texts has.
        self._weights: Vectors = (
            1 + np.log((len(texts) + 1) / (np.array([*spread.values(), 0]) + 1))
        ).astype(np.float32)
        self._by_piece = csr_array(self._rows(pieces).T)

    def weights(self, pieces: Sequence[str]) -> NDArray[np.float32]:
        """The rarer a piece, the more it weighs."""
        return self._weights[[self._columns.get(piece, -1) for piece in pieces]]

    def cosines(self, texts: Sequence[str]) -> Vectors:
        """A row for each of `texts`, with a column for each of the fixed ones."""
        rows = self._rows([dict.fromkeys(self._split(text)) for text in texts])
        cosines: Vectors = (rows @ self._by_piece).toarray()
        return cosines

    def _rows(self, pieces: Sequence[dict[str, None]]) -> csr_array[np.float32]:
        columns = np.array([self._columns.get(piece, -1) for row in pieces for piece in row], dtype=np.int32)
        rows = np.repeat(np.arange(len(pieces), dtype=np.int32), [len(row) for row in pieces])
        values = self._weights[columns]
        values /= np.sqrt(np.bincount(rows, values**2))[rows].astype(np.float32)
        seen = columns >= 0
        return csr_array((values[seen], (rows[seen], columns[seen])), shape=(len(pieces), len(self._columns)))
