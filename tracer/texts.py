"""The dated texts that a series was trained on: where any phrase stands, how often, and what it means."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.derived import derived
from tracer.marks import BREAKS, Mark
from tracer.passages import Passage, excerpt, locate
from tracer.series import Period, Series, Vectors
from tracer.text import tokenise
from tracer.text_files import FOLDER, TextFiles, tokens_by_year

__all__ = ["Mark", "Passage", "Texts", "open_texts"]

Positions = NDArray[np.int64]
# A vector hardly moves after this many uses, so a commoner phrase is sampled evenly.
MOST_USES = 3000
# Five context words nearly always stand within this many tokens.
REACH = 20
BATCH_USES = 50_000


@derived
def open_texts(series: Series) -> "Texts | None":
    """The texts behind a trained series. Imported vectors have none."""
    folder = series.folder / FOLDER
    return Texts(folder, series.periods) if folder.is_dir() else None


class Texts:
    """All documents as one run of tokens, in order of year. A position is an index into that run.

    `tokens` holds ids into `words`: single words, stop words and rare words included, most frequent first.
    `marks` holds each token's `Mark` bits. `starts` has each document's first position, and then the end.
    """

    def __init__(self, folder: Path, periods: Sequence[Period]) -> None:
        self._files = files = TextFiles(folder)
        self.periods = tuple(periods)
        self.tokens: NDArray[np.int32] = files.tokens.mapped()
        self.marks: NDArray[np.uint8] = files.marks.mapped()
        self.words = files.load_words()
        self.word_counts: Positions = files.load("word-counts")
        self._text = files.text.mapped()
        self._postings = files.postings.mapped()
        self._posting_starts = np.concatenate([[0], np.cumsum(self.word_counts)])
        self._pieces = files.load("pieces")
        self._piece_starts = np.ascontiguousarray(self._pieces["position"])
        self._first_pieces = np.append(np.flatnonzero(self._pieces["opens"]), len(self._pieces))
        self.starts: Positions = np.append(self._piece_starts, len(self.tokens))[self._first_pieces]
        self.years: NDArray[np.int32] = self._pieces["year"][self._first_pieces[:-1]]
        first_documents = np.searchsorted(self.years, [period.start for period in periods])
        self.period_starts: Positions = np.append(self.starts[first_documents], len(self.tokens))
        self.totals: Positions = np.diff(self.period_starts)
        # The last row of each is for all periods together.
        self._shares, self._centres = files.load("shares"), files.load("centres")
        self._columns, self._basis = files.load("columns"), files.load("basis")

    @cached_property
    def index(self) -> dict[str, int]:
        return dict(zip(self.words, range(len(self.words)), strict=True))

    @cached_property
    def totals_by_year(self) -> dict[int, int]:
        """The tokens of each year that has documents."""
        return tokens_by_year(self._pieces)

    def documents_at(self, positions: Positions) -> Positions:
        """The number of the document at each position."""
        return np.searchsorted(self.starts, positions, side="right") - 1

    def document(self, number: int) -> str:
        """A document as it was written."""
        return self._written(self._first_pieces[number], self._first_pieces[number + 1])

    def occurrences(self, phrase: str, period: int | None = None) -> Positions:
        """The ascending positions at which a word or phrase starts, with no punctuation inside it."""
        return self._find(tokenise(phrase), period)

    def counts(self, phrase: str) -> Positions:
        """The uses of a word or phrase in each period, those inside longer phrases included."""
        return np.diff(np.searchsorted(self.occurrences(phrase), self.period_starts))

    def counts_by_year(self, phrase: str) -> dict[int, int]:
        """The uses of a word or phrase in each year that has any."""
        years, counts = np.unique(self.years[self.documents_at(self.occurrences(phrase))], return_counts=True)
        return dict(zip(years.tolist(), counts.tolist(), strict=True))

    def passages(
        self, phrase: str, count: int = 3, period: int | None = None, width: int = 120
    ) -> list[Passage]:
        """Uses of a phrase from different documents, spread evenly from its first to its latest."""
        words = tokenise(phrase)
        positions = self._find(words, period)
        _, first_uses = np.unique(self.documents_at(positions), return_index=True)
        return [self._passage(int(at), len(words), width) for at in _evenly(positions[first_uses], count)]

    def vectors(self, phrases: Sequence[str | Sequence[str]], period: int | None = None) -> Vectors:
        """A unit row in the series' space for each phrase, from its contexts; zero where it is never used.

        A list of spellings is pooled into one row. Without `period`, so are all periods.
        """
        from tracer.contexts import Uses, centred, count_contexts, project

        which = -1 if period is None else period
        rows = np.zeros((len(phrases), self._basis.shape[1]), dtype=np.float32)
        for first, last, owners in self._batches(phrases, period):
            # Set each use's surroundings side by side, as if each were a small document.
            around = np.hstack(
                [first[:, None] + np.arange(-REACH, 1), last[:, None] + np.arange(1, REACH + 1)]
            )
            documents = self.documents_at(first)[:, None]
            inside = (around >= self.starts[documents]) & (around < self.starts[documents + 1])
            columns = np.where(
                inside, self._columns.take(self.tokens.take(around, mode="clip"), mode="clip"), -1
            )
            opens = np.zeros(around.shape, dtype=bool)
            opens[:, 0] = True
            middles = np.arange(len(first)) * around.shape[1] + REACH
            found, places = np.unique(owners, return_inverse=True)
            shape = (len(found), len(self._basis))
            counts = count_contexts(columns.ravel(), opens.ravel(), Uses(middles, middles, places), shape)
            rows[found] = centred(project(counts, self._shares[which], self._basis), self._centres[which])
        return rows

    def _find(self, words: Sequence[str], period: int | None) -> Positions:
        ids = [self.index.get(word, -1) for word in words]
        if not ids or -1 in ids:
            return np.empty(0, dtype=np.int64)
        rarest = max(ids)
        postings = self._postings[self._posting_starts[rarest] : self._posting_starts[rarest + 1]]
        low, high = (0, len(self.tokens)) if period is None else self.period_starts[period : period + 2]
        found: Positions = postings.astype(np.int64) - ids.index(rarest)
        found = found[found.searchsorted(low) : found.searchsorted(high - len(ids), side="right")]
        if len(ids) > 1:
            for offset in sorted(range(len(ids)), key=ids.__getitem__, reverse=True):
                found = found[self.tokens[found + offset] == ids[offset]]
            for offset in range(1, len(ids)):
                found = found[self.marks[found + offset] & BREAKS == 0]
        return found

    def _batches(self, phrases: Sequence[str | Sequence[str]], period: int | None) -> Iterator[Positions]:
        """Three rows: the first and last position of each use, and the phrase that it belongs to."""
        batch: list[Positions] = []
        size = 0
        for owner, spellings in enumerate(phrases):
            spans = [
                (first, first + len(words) - 1)
                for words in map(tokenise, [spellings] if isinstance(spellings, str) else spellings)
                if len(first := self._find(words, period))
            ]
            if spans:
                uses = _evenly(np.hstack([np.array(span) for span in spans]).T, MOST_USES)
                batch.append(np.vstack([uses.T, np.full(len(uses), owner)]))
                size += len(uses)
            if size >= BATCH_USES:
                yield np.hstack(batch)
                batch, size = [], 0
        if batch:
            yield np.hstack(batch)

    def _written(self, first_piece: int, end_piece: int) -> str:
        last = self._pieces[end_piece - 1]
        return (
            self._text[self._pieces[first_piece]["offset"] : last["offset"] + last["bytes"]]
            .tobytes()
            .decode()
        )

    def _passage(self, position: int, length: int, width: int) -> Passage:
        piece = int(self._piece_starts.searchsorted(position, side="right")) - 1
        document = int(self._first_pieces.searchsorted(piece, side="right")) - 1
        first, end = self._first_pieces[document : document + 2]
        own = self._written(piece, piece + 1)
        earlier = self._written(piece - 1, piece) if piece > first else ""
        later = self._written(piece + 1, piece + 2) if piece + 1 < end else ""
        number = position - int(self._piece_starts[piece])
        spans = locate(own, [number, number + length - 1])
        # A phrase may run on into the next piece.
        stop = (
            spans[1][1]
            if len(spans) > 1
            else len(own) + self._end_in(later, piece + 1, position + length - 1)
        )
        start = len(earlier) + spans[0][0]
        return excerpt(int(self.years[document]), earlier + own + later, start, len(earlier) + stop, width)

    def _end_in(self, text: str, piece: int, position: int) -> int:
        spans = locate(text, [position - int(self._piece_starts[piece])])
        return spans[0][1] if spans else len(text)


def _evenly(values: NDArray[Any], count: int) -> NDArray[Any]:
    return values if len(values) <= count else values[np.linspace(0, len(values) - 1, count).astype(int)]
