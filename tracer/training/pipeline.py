"""The steps of training, in order: store the texts, choose terms, count contexts, make vectors."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from numpy.typing import NDArray

from tracer.alignment import rotation
from tracer.contexts import centred, context_shares
from tracer.errors import InputError, LimitError
from tracer.progress import note, track
from tracer.series import MOST_PERIODS, Period, Series, Vectors, write_series
from tracer.text_files import FOLDER, tokens_by_year
from tracer.training import ppmi, sgns
from tracer.training.cluster import cluster_workers
from tracer.training.corpus import Corpus, store_corpus
from tracer.training.counting import Counts, count_periods
from tracer.training.executor import Workers, local_workers
from tracer.training.settings import TrainingSettings
from tracer.training.terms import choose_terms, least_uses
from tracer.training.thin import period_tokens, thin_advice

# Done in this process before others would have started.
SMALL_CORPUS_TOKENS = 3_000_000


def train_series(
    documents: Iterable[tuple[int, str]],
    folder: Path,
    name: str,
    settings: TrainingSettings,
    *,
    workers: int | None = None,
    scheduler: str | None = None,
    origin: Mapping[str, Any] | None = None,
) -> Series:
    """Train on (year, text) pairs, which are read once, and store the series and its texts in `folder`.

    The result is the same for any number of local `workers`, and on the Dask cluster at `scheduler`.
    """
    if settings.algorithm == "sgns":
        sgns.require_gensim()
    folder.mkdir(parents=True, exist_ok=True)
    with (
        cluster_workers(scheduler) if scheduler else local_workers(workers) as pool,
        TemporaryDirectory(dir=folder, ignore_cleanup_errors=True) as scratch,
    ):
        corpus = store_corpus(_within_years(documents, settings), folder / FOLDER, Path(scratch), pool)
        if corpus.size < SMALL_CORPUS_TOKENS and settings.algorithm == "ppmi" and not scheduler:
            pool = Workers()
        described = {"kind": "trained", **asdict(settings), "documents": int(corpus.pieces["opens"].sum())}
        return _train(corpus, name, settings, Path(scratch), pool, {**described, **(origin or {})})


def _within_years(
    documents: Iterable[tuple[int, str]], settings: TrainingSettings
) -> Iterator[tuple[int, str]]:
    outside: Counter[int] = Counter()
    inside = False
    for year, text in documents:
        if settings.covers(year):
            inside = True
            yield year, text
        else:
            outside[year] += 1
    if outside and not inside:
        raise InputError(
            f"The corpus covers {min(outside)}-{max(outside)}, and --from and --to leave none of it."
        )
    if outside:
        note(f"Documents outside --from and --to: {outside.total():,}.")


def _train(
    corpus: Corpus,
    name: str,
    settings: TrainingSettings,
    scratch: Path,
    pool: Workers,
    origin: Mapping[str, Any],
) -> Series:
    totals = _periods(corpus, settings)
    ends = np.cumsum(list(totals.values())).tolist()
    bounds = list(zip([0, *ends[:-1]], ends, strict=True))
    terms = choose_terms(corpus, settings, pool)
    counts = count_periods(corpus, terms, bounds, scratch, pool)
    present = _present(counts, totals.values(), settings)
    basis = ppmi.shared_basis(counts, corpus.word_counts, settings.dimensions)

    spellings = terms.spellings(corpus.words)
    uses = counts.uses.sum(axis=0).tolist()
    order = sorted(np.flatnonzero(present.any(axis=0)).tolist(), key=lambda row: (-uses[row], spellings[row]))
    ids = np.zeros(len(spellings), dtype=np.int32)
    ids[order] = np.arange(len(order))

    centres: list[Vectors] = []
    vectors = _centred(ppmi.period_directions(counts, present, basis, pool), centres)
    if settings.algorithm == "sgns":
        # Turned onto the PPMI vectors, the periods share one space, in which any phrase can still be placed.
        trained = sgns.period_vectors(corpus, terms, bounds, present, basis.shape[1], pool)
        vectors = (
            own @ rotation(own, guide) for own, guide in zip(_centred(trained, []), vectors, strict=True)
        )
    periods = zip(
        totals, (ids[own] for own in present), track(vectors, "Making vectors", len(totals)), strict=True
    )
    series = write_series(
        corpus.files.folder.parent,
        name,
        [spellings[row] for row in order],
        periods,
        shared_space=True,
        counts=counts.uses[:, order],
        totals=list(totals.values()),
        origin=origin,
    )
    context_totals = [*counts.context_totals, counts.context_totals.sum(axis=0)]
    overall = np.average(centres, axis=0, weights=present.sum(axis=1)).astype(np.float32)
    corpus.files.save("shares", np.array([context_shares(own) for own in context_totals]))
    corpus.files.save("centres", np.array([*centres, overall]))
    corpus.files.save("columns", terms.columns)
    corpus.files.save("basis", basis)
    return series


def _periods(corpus: Corpus, settings: TrainingSettings) -> dict[Period, int]:
    by_year = tokens_by_year(corpus.pieces)
    totals = period_tokens(by_year, settings)
    if len(totals) > MOST_PERIODS:
        raise LimitError(
            f"That makes {len(totals):,} periods, and the limit is {MOST_PERIODS:,}. Raise --period."
        )
    if empty := (max(totals).start - min(totals).start) // settings.period + 1 - len(totals):
        note(
            f"Periods between {min(totals).start} and {max(totals).end} left out for having no text: {empty}."
        )
    if len(totals) == 1:
        note(f"All the texts fall in one period, {min(totals)}, so a trace will have one network.")
    if advice := thin_advice(by_year, settings):
        note(advice)
    return totals


def _present(counts: Counts, totals: Iterable[int], settings: TrainingSettings) -> NDArray[np.bool_]:
    least = [settings.min_count or least_uses(*period) for period in zip(counts.uses, totals, strict=True)]
    present: NDArray[np.bool_] = counts.uses >= np.array(least)[:, None]
    if not present.any():
        raise InputError(f"No word is used {least[0]:,} times in one period. Lower --min-count.")
    return present


def _centred(periods: Iterable[Vectors], centres: list[Vectors]) -> Iterator[Vectors]:
    """Each period less its mean, which is added to `centres`."""
    for directions in periods:
        # One word alone is its own mean, and would vanish.
        count = int(directions.any(axis=1).sum())
        centres.append((directions.sum(axis=0, dtype=np.float64) / max(count, 2)).astype(np.float32))
        yield centred(directions, centres[-1])
