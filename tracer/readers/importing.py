"""Joining periods by word, ranking the words and aligning the periods, a period at a time."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.alignment import agreement, needs_rotation, rotation
from tracer.errors import InputError
from tracer.progress import Skipped, note, track
from tracer.readers.layout import Source, find_sources
from tracer.readers.members import members_of
from tracer.series import Ids, Period, Series, Vectors, save_array, unit_rows, write_series
from tracer.text import normalise

MOST_WORDS = 200_000
ANCHOR_WORDS = 10_000
FEWEST_ANCHORS = 2
WEAK_AGREEMENT = 0.2


@dataclass(frozen=True)
class _Read:
    """A period as read: its listed words' ids and ranks, and on disk the rows of those that are `present`."""

    period: Period
    ids: Ids
    ranks: NDArray[np.intp]
    present: NDArray[np.bool_]
    dimensions: int
    path: Path


def import_series(
    path: Path,
    folder: Path,
    name: str,
    *,
    period: int | None = None,
    max_words: int = MOST_WORDS,
    allow_pickle: bool = False,
    origin: Mapping[str, Any] | None = None,
) -> Series:
    """Read a folder or zip of per-period vector files, and store them as a series in `folder`."""
    if max_words < 2 or (period is not None and period < 1):
        raise InputError("--max-words must be 2 or more, and --period 1 or more.")
    folder.mkdir(parents=True, exist_ok=True)
    with members_of(path) as members, TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch:
        sources = find_sources(members, str(path), period, allow_pickle)
        words, read = _read_all(sources, max_words, Path(scratch))
        order = _by_mean_rank(words, read)
        if not order:
            raise InputError(f"{path} holds no vectors other than zeros.")
        final_ids = np.zeros(len(words), dtype=np.int32)
        final_ids[order] = np.arange(len(order))
        ids = [final_ids[each.ids[each.present]] for each in read]
        shared = all(len(np.intersect1d(*pair)) >= FEWEST_ANCHORS for pair in pairwise(ids))
        if not shared:
            note("Some periods have next to no words in common, so they cannot be aligned.")
        periods = zip((each.period for each in read), ids, _padded(read), strict=True)
        return write_series(
            folder,
            name,
            [words[at] for at in order],
            track(_aligned(periods) if shared else periods, "Storing periods", len(read)),
            shared_space=shared,
            origin={"kind": "imported", "files": [path.absolute().name], **(origin or {})},
        )


def _read_all(sources: Sequence[Source], most: int, scratch: Path) -> tuple[list[str], list[_Read]]:
    ids: dict[str, int] = {}

    @cache
    def id_of(spelling: str) -> int:
        # Other tools join the words of a phrase with underscores. A pickle can hold what UTF-8 cannot.
        word = normalise(re.sub(r"(?<=[^\W_])_(?=[^\W_])", " ", spelling.encode(errors="replace").decode()))
        return ids.setdefault(word, len(ids)) if word else -1

    read = []
    skipped = Skipped()
    shortened = False
    for number, source in enumerate(track(sources, "Reading periods", len(sources))):
        with np.errstate(over="ignore", invalid="ignore"):
            rows = source.read(most)
            lengths = np.einsum("ij,ij->i", rows.vectors, rows.vectors)
        listed = np.fromiter(map(id_of, rows.words), dtype=np.int32)
        usable = np.isfinite(lengths) & (lengths > 0)
        # Of two spellings of a word, take the first that has a vector.
        preferred = np.argsort(~usable, kind="stable")
        ranks = np.sort(preferred[np.unique(listed[preferred], return_index=True)[1]])
        ranks = ranks[listed[ranks] >= 0]
        where = str(source.period)
        skipped.add("that are not finite numbers", where, int((~np.isfinite(lengths)).sum()))
        skipped.add("for a blank word or an earlier one in another case", where, len(listed) - len(ranks))
        shortened |= rows.more
        if not usable[ranks].any():
            skipped.add("in periods with no vectors", where, max(len(ranks), 1))
            continue
        read.append(
            _Read(
                source.period,
                listed[ranks],
                ranks,
                usable[ranks],
                rows.vectors.shape[1],
                scratch / f"{number}.npy",
            )
        )
        save_array(read[-1].path, rows.vectors[ranks[usable[ranks]]])
    skipped.report("rows")
    if shortened:
        note(f"Kept the first {most:,} words of each file. Raise --max-words for more.")
    return list(ids), read


def _by_mean_rank(words: Sequence[str], read: Sequence[_Read]) -> list[int]:
    """The ids of the words that have a vector anywhere. Where a file does not list a word, it ranks last."""
    last = max((int(each.ranks[-1]) + 1 for each in read), default=0)
    totals = np.zeros(len(words), dtype=np.int64)
    anywhere = np.zeros(len(words), dtype=bool)
    for each in read:
        totals[each.ids] += each.ranks - last
        anywhere[each.ids[each.present]] = True
    total_of = totals.tolist()
    return sorted(np.flatnonzero(anywhere).tolist(), key=lambda at: (total_of[at], words[at]))


def _padded(read: Sequence[_Read]) -> Iterator[Vectors]:
    """Each period's rows at the widest period's width; added zeros change no cosine."""
    width = max(each.dimensions for each in read)
    for each in read:
        vectors = np.load(each.path)
        each.path.unlink()
        yield vectors if each.dimensions == width else np.pad(vectors, ((0, 0), (0, width - each.dimensions)))


def _aligned(periods: Iterable[tuple[Period, Ids, Vectors]]) -> Iterator[tuple[Period, Ids, Vectors]]:
    """Each period turned onto the one before, by their most frequent common words, where that is needed."""
    before: tuple[Ids, Vectors] | None = None
    turned, weak = 0, []
    for period, ids, vectors in periods:
        if before is not None:
            _, own, theirs = np.intersect1d(ids, before[0], return_indices=True)
            source, target = (
                unit_rows(vectors[own[:ANCHOR_WORDS]]),
                unit_rows(before[1][theirs[:ANCHOR_WORDS]]),
            )
            if needs_rotation(source, target):
                turn = rotation(source, target)
                source, vectors = source @ turn, vectors @ turn
                turned += 1
            if agreement(source, target) < WEAK_AGREEMENT:
                weak.append(str(period))
        before = ids, vectors
        yield period, ids, vectors
    if turned:
        note(f"The periods did not share a space. Aligned {turned} of them by orthogonal Procrustes.")
    if weak:
        note(f"Hardly like the period before: {', '.join(weak[:5])}. --method maximin does not mind that.")
