"""From what a user typed to words of the series, with a hint where there is no such word."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches

from tracer.derived import derived
from tracer.errors import InputError, LimitError, NotFoundError
from tracer.series import Series
from tracer.text import as_term, content_words, normalise

MAX_SEED_LENGTH = 200
_MOST_HINTS = 3


def resolve_seed(series: Series, text: str) -> tuple[str, ...]:
    """One word where the series has the text as a term, otherwise the text's content words."""
    if len(text) > MAX_SEED_LENGTH:
        raise LimitError(f"A seed has at most {MAX_SEED_LENGTH} characters; one has {len(text)}.")
    if not text.strip():
        raise InputError("A seed is empty. Give a word or a phrase.")
    if term := _term(series, text):
        return (term,)
    words = tuple(dict.fromkeys(content_words(text)))
    if not words:
        raise NotFoundError(
            f'"{normalise(text)}" is not in the series "{series.name}". '
            "Stop words and numbers make poor seeds: give a word that names something."
        )
    for word in words:
        if word not in series.index:
            raise NotFoundError(_not_found(series, word))
    return words


def as_one_list(seeds: Sequence[str | Sequence[str]]) -> list[str]:
    """Seeds that were given one by one, in lists, or both.

    >>> as_one_list(["navy", ["army", "air force"]])
    ['navy', 'army', 'air force']
    """
    return [word for seed in seeds for word in ([seed] if isinstance(seed, str) else seed)]


def resolve_seeds(series: Series, given: Sequence[str]) -> tuple[tuple[str, ...], tuple[str, ...]]:
    """The distinct words of all the seeds, and a note for each seed that had to be split."""
    if not given:
        raise InputError("A trace needs at least one seed.")
    words: list[str] = []
    notes = []
    for text in given:
        words += (parts := resolve_seed(series, text))
        if len(parts) > 1:
            notes.append(
                f'"{normalise(text)}" is not one term in this series, '
                f"so its words are the seeds: {', '.join(parts)}."
            )
    return tuple(dict.fromkeys(words)), tuple(notes)


def resolve_exclusions(series: Series, given: Sequence[str]) -> tuple[list[str], tuple[str, ...]]:
    """The words to exclude, and notes on those that the series does not have."""
    terms = {text: _term(series, text[:MAX_SEED_LENGTH]) for text in given}
    unknown = [normalise(text[:MAX_SEED_LENGTH]) for text, term in terms.items() if not term]
    notes = [f"Nothing to exclude: {_not_found(series, word)}" for word in unknown[:_MOST_HINTS]]
    if unknown[_MOST_HINTS:]:
        notes.append(f"{len(unknown) - _MOST_HINTS:,} more of the words to exclude are not in the series.")
    return [term for term in terms.values() if term], tuple(notes)


def periods_with(series: Series, words: Sequence[str], periods: Iterable[int]) -> Iterator[int]:
    """Those of the periods in which all the words have a vector."""
    ids = [series.index[word] for word in words]
    return (period for period in periods if all(series.rows(period)[word] >= 0 for word in ids))


def years_of(series: Series, word: str) -> str:
    """The years from a word's first vector to its last, such as "1825-1999"."""
    held = [series.periods[i] for i in periods_with(series, [word], range(len(series.periods)))]
    return f"{held[0].start}-{held[-1].end}" if held else "no period"


def suggestions(series: Series, word: str, count: int = 3) -> list[str]:
    """Words of the series that the word may be a slip for, or else phrases that hold it."""
    shelves = _shelves(series)
    # A slip seldom touches both ends of a word or changes its length by much.
    candidates = {
        other
        for length in range(len(word) - 2, len(word) + 3)
        for shelf in ((length, word[:1], ""), (length, "", word[-2:]))
        for other in shelves.get(shelf, ())
    }
    close = get_close_matches(word, candidates, count, cutoff=0.75)
    return close or _phrases(series).get(word, [])[:count]


def _term(series: Series, text: str) -> str | None:
    # Imported vectors may keep their capitals, so the text as typed comes first.
    for spell in (str.strip, normalise, as_term):
        if (term := spell(text)) in series.index:
            return term
    return None


def _not_found(series: Series, word: str) -> str:
    missing = f'"{word}" is not in the series "{series.name}".'
    hints = [f'"{other}" ({years_of(series, other)})' for other in suggestions(series, word, 2)]
    if hints:
        return f"{missing} Did you mean {' or '.join(hints)}?"
    return f"{missing} It may be too rare there to have a vector: try a related word."


@derived
def _shelves(series: Series) -> dict[tuple[int, str, str], list[str]]:
    shelves = defaultdict(list)
    for word in series.words:
        shelves[len(word), word[:1].lower(), ""].append(word)
        shelves[len(word), "", word[-2:]].append(word)
    return shelves


@derived
def _phrases(series: Series) -> dict[str, list[str]]:
    phrases = defaultdict(list)
    for term in series.words:
        if " " in term:
            for word in dict.fromkeys(term.split()):
                phrases[word].append(term)
    return phrases
