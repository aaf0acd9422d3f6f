"""The backtest on three ontologies, with and without the sentence encoder.

    python benchmarks/advice_quality.py ONTOLOGIES --un WORKSPACE --biomedical WORKSPACE --acl WORKSPACE

ONTOLOGIES is a folder with unesco-thesaurus.ttl, doid_2016-01-15.obo, aio-2023-09.owl and aio-2026-07.owl.
Each workspace holds that corpus as its default series; leave one out to skip its ontology.
"""

import argparse
import random
from collections import defaultdict
from dataclasses import astuple
from itertools import chain
from pathlib import Path

import numpy as np

from ontology.advice import DEFAULT_ENCODER, Adviser, Names, load_encoder
from ontology.advice.backtest import Backtest, ask, backtest
from ontology.advice.cases import MIN_USES, Case
from ontology.advice.names import identity, unqualified
from ontology.advice.usage import usage_of
from ontology.reading import read_ontology
from service.workspace import Workspace

RESAMPLES = 1000


def additions(old, new):
    """What a later release added, as cases for the earlier. Classes are matched by name, since IRIs changed."""
    names = Names(old)

    def counterparts(entry):
        """There may be several: the earlier release has both "LLM" and "Large Language Model"."""
        return tuple(
            {match.iri: None for name in entry.names for match in names.known(name) if not match.deprecated}
        )

    def nearest_old(iri):
        """A new class may stand under another. In a wholly new branch it has no parent to find."""
        entry = new.by_iri[iri]
        return counterparts(entry) or tuple(
            found for parent in entry.parents for found in nearest_old(parent)
        )

    cases = {}
    for entry in new.active:
        if same := counterparts(entry):
            found = [Case(unqualified(name), "synonym", entry.iri, same) for name in entry.names]
        else:
            found = [Case(unqualified(entry.label), "leaf", entry.iri, nearest_old(entry.iri))]
        cases |= {identity(case.term): case for case in found if case.term not in names}
    return list(cases.values())


def later_release(series, old, new, encoder, min_uses):
    cases = [case for case in additions(old, new) if usage_of(series).is_attested(case.term, min_uses)]
    return Backtest(tuple(ask(Adviser(series, old, encoder), cases)))


def intervals(result):
    """For each method, the 95% interval of each figure. Classes are resampled, since their cases go together."""
    by_class = defaultdict(list)
    for outcome in result.outcomes:
        by_class[outcome.case.iri].append(outcome)
    groups, chance = list(by_class.values()), random.Random(0)
    samples = [
        Backtest(tuple(chain.from_iterable(chance.choices(groups, k=len(groups))))).scores
        for _ in range(RESAMPLES)
    ]
    figures = np.array([[astuple(score)[1:] for score in scores] for scores in samples], dtype=float)
    return np.moveaxis(np.nanpercentile(figures, [2.5, 97.5], axis=0), 0, -1)


def show(title, result):
    print(f"\n{title}: {result.count('synonym')} synonyms, {result.count('leaf')} new classes")
    if orphans := sum(not outcome.case.answers for outcome in result.outcomes):
        print(f"{orphans} of these have no parent to find, and are left out of the top 5")
    print(f"{'':20}{'class top 5':>20}{'parent top 5':>20}{'AUC':>20}")
    for score, limits in zip(result.scores, intervals(result), strict=True):
        cells = (
            "-" if value is None else f"{value:.3f} ({low:.2f}-{high:.2f})"
            for value, (low, high) in zip(astuple(score)[1:], limits, strict=True)
        )
        print(f"{score.method:20}" + "".join(f"{cell:>20}" for cell in cells))
    print("  first classes claimed {:.2f} and {:.2f} were right".format(*result.first_class))
    for band in result.bands:
        print(
            f"  {band.verdicts:4} verdicts claimed {band.confidence:.2f} and {band.right:.2f} were right",
            flush=True,
        )


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("ontologies", type=Path)
    for corpus in ("un", "biomedical", "acl"):
        parser.add_argument(f"--{corpus}", type=lambda path: Workspace(path).series(), metavar="WORKSPACE")
    parser.add_argument("--encoder", default=DEFAULT_ENCODER, help='a name, a folder or "none"')
    parser.add_argument("--min-uses", type=int, default=MIN_USES)
    arguments = parser.parse_args()
    folder, min_uses = arguments.ontologies, arguments.min_uses
    encoders = {"default install": None}
    if arguments.encoder != "none":
        encoders["with the encoder"] = load_encoder(arguments.encoder)
    for install, encoder in encoders.items():
        if arguments.un:
            thesaurus = read_ontology(folder / "unesco-thesaurus.ttl")
            result = backtest(arguments.un, thesaurus, encoder, min_uses=min_uses, halves=["test"])
            show(f"UNESCO thesaurus, test half, {install}", result)
        if arguments.biomedical:
            diseases = read_ontology(folder / "doid_2016-01-15.obo")
            show(
                f"Disease Ontology, {install}",
                backtest(arguments.biomedical, diseases, encoder, min_uses=min_uses),
            )
        if arguments.acl:
            old, new = (read_ontology(folder / name) for name in ("aio-2023-09.owl", "aio-2026-07.owl"))
            show(
                f"AIO 2023 against 2026, {install}", later_release(arguments.acl, old, new, encoder, min_uses)
            )


if __name__ == "__main__":
    main()
