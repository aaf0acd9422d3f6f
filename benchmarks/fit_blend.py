"""Fit the weights of `blend` on the dev subjects, or cross-validate it with each source left out.

    python benchmarks/fit_blend.py WORKSPACE [--write]

The workspace needs a series and a catalogue. No serial with a test subject is read: see dev_items.py.
"""

import argparse
import json
import math
import zlib
from collections import Counter, defaultdict
from itertools import pairwise

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor

from dev_items import SIZE, load_dev
from service import Workspace
from service.cli.output import print_table
from service.evaluation.asking import ask, rounds
from service.evaluation.averages import group_of
from service.evaluation.baselines import echo_popular, popular
from service.evaluation.blend.candidates import FEATURE_DECIMALS, SOURCES, shortlists
from service.evaluation.blend.ranker import WEIGHTS, Ranker
from service.evaluation.findings import signed
from service.evaluation.metrics import cut
from service.evaluation.results import MAIN_METRICS
from service.evaluation.scoring import score_table

FOLDS = 3
WITHOUT_VECTORS = [source for source in SOURCES if source not in ("vectors", "networks")]
# What recall_new is worth beside recall.
NOVELTY = 0.4
# At 1 all subjects weigh the same, as in the scores; at 0 all items do, which is less noisy.
EVENNESS = 0.5
MISSES_KEPT = 0.3
BOOSTING = {
    "max_iter": 140,
    "learning_rate": 0.07,
    "max_depth": 5,
    "min_samples_leaf": 100,
    "max_features": 0.15,
}
# More of these can only help a word. Saying so steadies the ranker on other series and catalogues.
RISING = ("near", "shares", "follows", "implies", "spelt alike", "phrases", "traced", "rise")


def examples(lists, items):
    """For each question of the items: its candidates' signals, and what naming each adds to the scores."""
    sizes = Counter(item.subject for item in items)
    worth = defaultdict(Counter)
    for item in items:
        new = item.gold_words.difference(item.question.words)
        for gold, share in ((item.gold_words, 1), (new, NOVELTY)):
            for word in gold:
                worth[item.question][word] += share / min(SIZE, len(gold)) / sizes[item.subject] ** EVENNESS
    for each in lists:
        signals = np.column_stack(list(each.features.values()))
        for question, (start, end) in zip(each.questions, pairwise(each.starts), strict=True):
            gains = np.array([worth[question][word] for word in each.words[start:end]])
            if gains.any():
                yield signals[start:end], gains / gains.sum(), np.full(len(gains), gains.sum())


def fit(lists, items, sources):
    """Regress each candidate's share of its question's gain, so that words rank by expected gain."""
    signals, shares, weights = map(np.concatenate, zip(*examples(lists, items), strict=True))
    kept = (shares > 0) | (np.random.default_rng(0).random(len(shares)) < MISSES_KEPT)
    weights[shares == 0] /= MISSES_KEPT
    names = list(lists[0].features)
    model = HistGradientBoostingRegressor(
        loss="poisson",
        max_bins=63,
        monotonic_cst=[int(any(part in name for part in RISING)) for name in names],
        early_stopping=False,
        random_state=0,
        **BOOSTING,
    ).fit(signals[kept], shares[kept], sample_weight=weights[kept])
    ranker = Ranker(list(sources), names, [plain_tree(tree.nodes) for [tree] in model._predictors])
    # scikit-learn has no public way to its trees, so make sure that they were read rightly.
    offsets = ranker.scores(dict(zip(names, signals.T, strict=True))) - np.log(model.predict(signals))
    if np.ptp(offsets) > 0.01:
        raise SystemExit("The exported trees do not predict as scikit-learn's model does.")
    return ranker


def plain_tree(nodes, place=0):
    node = nodes[place]
    if node["is_leaf"]:
        return round(float(node["value"]), 4)
    scale = 10**FEATURE_DECIMALS
    threshold = (math.floor(node["num_threshold"] * scale + 1e-6) + 0.5) / scale
    return [
        int(node["feature_idx"]),
        threshold,
        *(plain_tree(nodes, node[side]) for side in ("left", "right")),
    ]


def candidates(asked, sources):
    return [each for questions, evidence in asked for each in shortlists(questions, evidence, sources)]


def cross_validated(lists, items, sources):
    """Each item's answer, from a ranker that was fitted without the item's subject."""
    folds = [zlib.crc32(item.subject.label.encode()) % FOLDS for item in items]
    best = {}
    for held in range(FOLDS):
        ranker = fit(lists, [item for item, fold in zip(items, folds, strict=True) if fold != held], sources)
        for each in lists:
            ranked = each.best(ranker.scores(each.features), SIZE)
            best |= {(held, question): words for question, words in zip(each.questions, ranked, strict=True)}
    return [cut(best[fold, item.question], SIZE) for item, fold in zip(items, folds, strict=True)]


def print_ablation(asked, items):
    variants = {
        "blend": list(SOURCES),
        **{f"less {left}": [s for s in SOURCES if s != left] for left in SOURCES if left != "phrase"},
        "less vectors and networks": WITHOUT_VECTORS,
    }
    answers = {name: cross_validated(candidates(asked, used), items, used) for name, used in variants.items()}
    for name, given in ask({"echo-popular": echo_popular, "popular": popular}, asked).items():
        answers[name] = [given[item.question] for item in items]
    group = group_of(score_table(items, answers, SIZE), list(answers), paired=True)
    rows = {name: [name] for name in answers}
    for name, row in rows.items():
        difference = group.differences[name].get("blend")
        for metric in MAIN_METRICS:
            row += [group.scores[name][metric].value, signed(difference[metric]) if difference else ""]
    title = f"{FOLDS}-fold cross-validation on {group.subjects} dev subjects, {group.items} items"
    print_table(["", "recall", "less blend's", "recall_new", "less blend's"], rows.values(), title)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspace")
    parser.add_argument("--write", action="store_true", help="replace the shipped weights")
    options = parser.parse_args()
    dev = load_dev(Workspace(options.workspace))
    asked = list(rounds((item.question for item in dev.items), dev.titles, dev.series, SIZE))
    if not options.write:
        print_ablation(asked, dev.items)
        return
    rankers = {
        name: fit(candidates(asked, sources), dev.items, sources)._asdict()
        for name, sources in (("blend", list(SOURCES)), ("blend-no-vectors", WITHOUT_VECTORS))
    }
    origin = {"series": dev.series.fingerprint, "serials": len(dev.titles), "items": len(dev.items)}
    text = json.dumps({"fitted_on": origin, "rankers": rankers}, separators=(",", ":"))
    WEIGHTS.write_text(text + "\n", encoding="utf-8")
    print(f"Wrote {WEIGHTS}")


if __name__ == "__main__":
    main()
