"""Storing a stream of documents as tokens in order of year, with an index, in bounded memory."""

from collections import defaultdict, deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import count, pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.errors import InputError, LimitError
from tracer.marks import Mark
from tracer.progress import track
from tracer.text_files import PIECE, TextFiles, spread
from tracer.training.encoding import encode, shards
from tracer.training.executor import Workers

MOST_TOKENS = 4_000_000_000
SHARD_TOKENS = 2_000_000
INDEX_BATCH_TOKENS = 64_000_000


@dataclass(frozen=True)
class Corpus:
    """`words` are most frequent first, then alphabetical."""

    files: TextFiles
    words: list[str]
    word_counts: NDArray[np.int64]
    pieces: NDArray[Any]

    @property
    def size(self) -> int:
        return int(self.word_counts.sum())

    def spans(self, start: int, end: int) -> list[tuple[int, int]]:
        """Shards of about equal size that cover these positions, cut between pieces."""
        starts = np.append(self.pieces["position"], self.size)
        wanted = np.linspace(start, end, -(-(end - start) // SHARD_TOKENS) + 1).astype(np.int64)
        return list(pairwise(np.unique(starts[np.searchsorted(starts, wanted)]).tolist()))

    def read(self, span: tuple[int, int]) -> tuple[NDArray[np.int32], NDArray[np.uint8]]:
        return self.files.tokens.read(*span), self.files.marks.read(*span)


def store_corpus(
    documents: Iterable[tuple[int, str]], folder: Path, scratch: Path, workers: Workers
) -> Corpus:
    folder.mkdir(parents=True)
    files, unsorted = TextFiles(folder), TextFiles(scratch)
    words, counts, pieces = _read(documents, files, unsorted, workers)
    if not words:
        raise InputError("The corpus has no words to train on. Check its text column, and --from and --to.")
    alphabetical = np.array(sorted(range(len(words)), key=words.__getitem__))
    order = alphabetical[np.argsort(-counts[alphabetical], kind="stable")]
    by_year = pieces[np.argsort(pieces["year"], kind="stable")]
    sources = by_year["position"].copy()
    by_year["position"] = np.cumsum(by_year["tokens"]) - by_year["tokens"]
    corpus = Corpus(files, [words[at] for at in order.tolist()], counts[order], by_year)
    _copy_in_order(unsorted, sources, np.argsort(order), corpus)
    _index(corpus)
    files.save_words(corpus.words)
    files.save("word-counts", corpus.word_counts)
    files.save("pieces", by_year)
    return corpus


def _read(
    documents: Iterable[tuple[int, str]], files: TextFiles, unsorted: TextFiles, workers: Workers
) -> tuple[list[str], NDArray[np.int64], NDArray[Any]]:
    under_way: deque[NDArray[Any]] = deque()

    def tasks() -> Iterator[tuple[list[str]]]:
        for shard in shards(documents):
            written = [text.encode(errors="replace") for text in shard.texts]
            files.text.append(np.frombuffer(b"".join(written), dtype=np.uint8))
            pieces = np.zeros(len(written), dtype=PIECE)
            pieces["year"], pieces["opens"], pieces["bytes"] = (
                shard.years,
                shard.opens,
                list(map(len, written)),
            )
            under_way.append(pieces)
            yield (shard.texts,)

    ids: defaultdict[str, int] = defaultdict(count().__next__)
    counts = np.zeros(0, dtype=np.int64)
    done = [np.zeros(0, dtype=PIECE)]
    for encoded in track(workers.map(encode, tasks()), "Reading texts"):
        own_ids = np.fromiter(map(ids.__getitem__, encoded.words), dtype=np.int32)
        counts = np.pad(counts, (0, len(ids) - len(counts)))
        counts[own_ids] += np.bincount(encoded.tokens, minlength=len(own_ids))
        if counts.sum() > MOST_TOKENS:
            raise LimitError(f"The corpus has over {MOST_TOKENS:,} tokens. Train on a sample of it.")
        unsorted.tokens.append(own_ids[encoded.tokens])
        unsorted.marks.append(encoded.marks)
        done.append(under_way.popleft())
        done[-1]["tokens"] = encoded.lengths
    pieces = np.concatenate(done)
    pieces["position"] = np.cumsum(pieces["tokens"]) - pieces["tokens"]
    pieces["offset"] = np.cumsum(pieces["bytes"]) - pieces["bytes"]
    return list(ids), counts, pieces


def _copy_in_order(unsorted: TextFiles, sources: NDArray[Any], ranks: NDArray[Any], corpus: Corpus) -> None:
    starts = np.ascontiguousarray(corpus.pieces["position"])
    for start, end in corpus.spans(0, corpus.size):
        chosen = slice(*np.searchsorted(starts, [start, end]))
        pieces = corpus.pieces[chosen]
        positions = spread(sources[chosen], pieces["tokens"])
        # Mapping the files anew each time lets go of the pages that were read.
        marks = unsorted.marks.mapped()[positions]
        marks[pieces["position"][pieces["opens"]] - start] |= int(Mark.DOCUMENT)
        corpus.files.tokens.append(ranks[unsorted.tokens.mapped()[positions]])
        corpus.files.marks.append(marks)
    unsorted.tokens.path.unlink()
    unsorted.marks.path.unlink()


def _index(corpus: Corpus) -> None:
    """A counting sort of the positions by word, for as many words at a time as fit in memory."""
    ends = np.cumsum(corpus.word_counts)
    starts = ends - corpus.word_counts
    cuts = np.unique(
        np.append(np.searchsorted(starts, np.arange(0, corpus.size, INDEX_BATCH_TOKENS)), len(ends))
    )
    for low, high in track(pairwise(cuts.tolist()), "Indexing", len(cuts) - 1):
        postings = np.empty(ends[high - 1] - starts[low], dtype=np.uint32)
        cursors = starts[low:high] - starts[low]
        for start, end in corpus.spans(0, corpus.size):
            tokens = corpus.files.tokens.read(start, end)
            found = np.flatnonzero((tokens >= low) & (tokens < high))
            words = tokens[found].astype(np.int64) - low
            counts = np.bincount(words, minlength=high - low)
            postings[spread(cursors, counts)] = (np.sort(words << 32 | found) & 0xFFFFFFFF) + start
            cursors += counts
        corpus.files.postings.append(postings)
