"""Completing what is typed in a search box, whatever its case and accents."""

import heapq
import unicodedata
from bisect import bisect_left

from tracer.derived import derived
from tracer.series import Series

# Letters that people type without their stroke or ligature, but that Unicode does not take apart.
_PLAIN = str.maketrans({"ø": "o", "ł": "l", "đ": "d", "ı": "i", "æ": "ae", "œ": "oe", "-": " ", "_": " "})


def folded(text: str) -> str:
    """The text without case, accents or hyphens.

    >>> folded("Côte-d'Ivoire"), folded("Straße")
    ("cote d'ivoire", 'strasse')
    """
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    return " ".join(text.casefold().translate(_PLAIN).split())


def completions(series: Series, typed: str, count: int = 8) -> list[str]:
    """Terms that the text spells, then begins, then begins a later word of; frequent ones first."""
    start, entries = folded(typed), _entries(series)
    if not start:
        return []
    matches = entries[bisect_left(entries, (start,)) : bisect_left(entries, (f"{start}\U0010ffff",))]
    best = heapq.nsmallest(2 * count, ((inner, key != start, word) for key, inner, word in matches))
    return list(dict.fromkeys(series.words[word] for *_, word in best))[:count]


@derived
def _entries(series: Series) -> list[tuple[str, bool, int]]:
    """Each term under each of its tails, in order: "acid rain" also stands under "rain"."""
    return sorted(
        (" ".join(parts[start:]), start > 0, word)
        for word, parts in enumerate(folded(term).split() for term in series.words)
        for start in range(len(parts))
    )
