"""Fit the weights of `blend` on the dev subjects, and cross-validate it with each source left out.

    python benchmarks/fit_blend.py WORKSPACE [--ablate] [--write]

The workspace needs a series and a catalogue. Serials that carry a test subject are dropped first, so
they reach neither the items nor the earlier titles.
"""

import argparse
import json
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from scipy.optimize import minimize

from service import Workspace, catalogue
from service.cli.output import print_table
from service.evaluation.asking import ask, rounds
from service.evaluation.averages import group_of
from service.evaluation.baselines import echo_popular, popular
from service.evaluation.blend.candidates import SOURCES, shortlists
from service.evaluation.blend.ranker import WEIGHTS, Ranker
from service.evaluation.findings import signed
from service.evaluation.items import build_items
from service.evaluation.metrics import cut
from service.evaluation.scoring import score_table
from service.evaluation.serials import dated, dev_serials, title_words

SIZE = 9
FOLDS = 4
WITHOUT_VECTORS = tuple(source for source in SOURCES if source not in ("vectors", "networks"))


@dataclass(frozen=True)
class Fitting:
    units: int = 12
    penalty: float = 1e-3
    novelty: float = 1.0
    """What recall_new is worth beside recall."""
    evenness: float = 0.75
    """At 1 all subjects weigh the same, as in the scores; at 0 all items do, which is less noisy."""
    steps: int = 120


def gains(lists, items, fitting):
    """For each candidate of each question with an item, what naming it adds to the items' scores."""
    sizes = Counter(item.subject.iri for item in items)
    worth = {}
    for item in items:
        weight = sizes[item.subject.iri] ** -fitting.evenness
        by_word = worth.setdefault(item.question, Counter())
        new = item.gold_words.difference(item.question.words)
        for gold, share in ((item.gold_words, 1), (new, fitting.novelty)):
            for word in gold:
                by_word[word] += weight * share / min(SIZE, len(gold))
    for shortlist in lists:
        for question, (start, end) in zip(shortlist.questions, pairwise(shortlist.starts), strict=True):
            gain = np.array([worth.get(question, {}).get(word, 0) for word in shortlist.words[start:end]])
            if gain.any():
                yield np.column_stack([values[start:end] for values in shortlist.features.values()]), gain


def fit(lists, items, sources, fitting):
    """Make a softmax over each shortlist follow the gains, so that the ranking is by expected gain."""
    blocks, wanted = zip(*gains(lists, items, fitting), strict=True)
    raw, gain, lengths = np.vstack(blocks), np.concatenate(wanted), [len(block) for block in blocks]
    mean, spread = raw.mean(axis=0), np.maximum(raw.std(axis=0), 0.25)
    values, gain = ((raw - mean) / spread).astype(np.float32), (gain / gain.sum()).astype(np.float32)
    starts = np.cumsum([0, *lengths[:-1]])
    totals = np.repeat(np.add.reduceat(gain, starts), lengths)
    width, units = values.shape[1], fitting.units

    def unpack(flat):
        linear, hidden, bias, output = np.split(flat, np.cumsum([width, width * units, units]))
        return linear, hidden.reshape(width, units), bias, output

    def loss(flat):
        linear, hidden, bias, output = unpack(flat.astype(np.float32))
        active = np.tanh(values @ hidden + bias)
        scores = values @ linear + active @ output
        scores -= np.repeat(np.maximum.reduceat(scores, starts), lengths)
        scores -= np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), lengths)
        error = totals * np.exp(scores) - gain
        back = error[:, None] * output * (1 - active * active)
        slope = np.concatenate([error @ values, (values.T @ back).ravel(), back.sum(axis=0), error @ active])
        cost = -(gain * scores).sum(dtype=np.float64) + fitting.penalty * flat @ flat
        return cost, slope + 2 * fitting.penalty * flat

    first = np.random.default_rng(0).normal(0, 0.1, width + (width + 2) * units)
    found = minimize(loss, first, jac=True, method="L-BFGS-B", options={"maxiter": fitting.steps})
    linear, hidden, bias, output = unpack(found.x)
    linear, hidden = linear / spread, hidden / spread[:, None]
    ends = raw.min(axis=0), raw.max(axis=0)
    return Ranker(
        tuple(sources), tuple(lists[0].features), *ends, linear, hidden, bias - mean @ hidden, output
    )


def cross_validated(lists, items, sources, fitting):
    """Each item's answer from a ranker that was fitted without the item's subject."""
    subjects = dict.fromkeys(item.subject.iri for item in items)
    fold_of = {iri: place % FOLDS for place, iri in enumerate(subjects)}
    folds = []
    for fold in range(FOLDS):
        ranker = fit(lists, [item for item in items if fold_of[item.subject.iri] != fold], sources, fitting)
        folds.append(
            {
                question: words
                for each in lists
                for question, words in zip(
                    each.questions, each.best(ranker.scores(each.features), SIZE), strict=True
                )
            }
        )
    return [cut(folds[fold_of[item.subject.iri]][item.question], SIZE) for item in items]


def candidates(asked, sources):
    return [each for questions, evidence in asked for each in shortlists(questions, evidence, sources)]


def print_ablation(asked, items):
    variants = {
        "blend": tuple(SOURCES),
        **{f"less {left}": tuple(s for s in SOURCES if s != left) for left in SOURCES if left != "phrase"},
        "less vectors and networks": WITHOUT_VECTORS,
    }
    answers = {
        name: cross_validated(candidates(asked, sources), items, sources, Fitting())
        for name, sources in variants.items()
    }
    for name, given in ask({"echo-popular": echo_popular, "popular": popular}, asked).items():
        answers[name] = [given[item.question] for item in items]
    group = group_of(score_table(items, answers, SIZE), list(answers), paired=True)
    rows = [[name] for name in answers]
    for row in rows:
        for metric in ("recall", "recall_new"):
            difference = group.differences[row[0]].get("blend")
            row += [group.scores[row[0]][metric].value, signed(difference[metric]) if difference else ""]
    title = f"{FOLDS}-fold cross-validation on {group.subjects} dev subjects, {group.items} items"
    print_table(["", "recall", "less blend's", "recall_new", "less blend's"], rows, title)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspace")
    parser.add_argument("--ablate", action="store_true", help="cross-validate with each source left out")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    options = parser.parse_args()
    workspace = Workspace(options.workspace)
    series, serials = workspace.series(), dev_serials(dated(catalogue.serials(workspace)))
    items = [item for item in build_items(serials, series) if item.answerable]
    asked = list(rounds((item.question for item in items), title_words(serials), series, SIZE))
    if options.ablate or not options.write:
        print_ablation(asked, items)
    if options.write:
        rankers = {
            name: fit(candidates(asked, sources), items, sources, Fitting()).to_json()
            for name, sources in (("blend", tuple(SOURCES)), ("blend-no-vectors", WITHOUT_VECTORS))
        }
        origin = {
            "series": series.fingerprint,
            "serials": len(serials),
            "items": len(items),
            **vars(Fitting()),
        }
        WEIGHTS.write_text(json.dumps({"fitted_on": origin, "rankers": rankers}) + "\n", encoding="utf-8")
        print(f"Wrote {WEIGHTS}")


if __name__ == "__main__":
    main()
