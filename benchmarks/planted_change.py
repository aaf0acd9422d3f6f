"""Plant changes of vocabulary in real text, and see which methods follow them.

    python benchmarks/planted_change.py un-debates.jsonl.xz [--draw 1] [--words 100] [--keep DIR]

Over the six decades from 1960, a *renamed* word gives way to a made-up name in 0, 0, 30, 70, 100 and 100% of
its uses. A *hijacked* word is renamed too, and at the same pace takes over the uses of an unrelated word, as
happened to "gay". Each trace starts from the old word.
"""

import argparse
import math
import random
import re
import statistics
import tempfile
from pathlib import Path

from service.corpus import read_corpus
from tracer import METHODS, Series, Settings, Trace
from tracer.neighbours import neighbours
from tracer.tracing import trace_many
from tracer.training import TrainingSettings, train_series

FIRST, LAST = 1960, 2019
SHARES = (0, 0, 0.3, 0.7, 1, 1)
RANKS = range(1000, 6000)
LEAST_USES = 20


def new_name(word):
    return f"neo{word}q"


def draw_words(series, count, rng):
    """Mid-frequency words in use in every decade: to rename, to hijack, to leave alone; and the donors."""
    least = series.counts.min(axis=0)
    words = [series.words[i] for i in RANKS if least[i] >= LEAST_USES and series.words[i].isalpha()]
    rng.shuffle(words)
    renamed, hijacked, untouched = (words[part * count : (part + 1) * count] for part in range(3))
    spare, donors = words[3 * count :], {}
    for word in hijacked:
        related = {other for near in neighbours(series, word, 200).periods.values() for other, _ in near}
        donor = next(other for other in spare if other not in related and other not in donors)
        donors[donor] = word
    return renamed, hijacked, untouched, donors


def plant(documents, replacements, rng):
    for year, text in documents:
        share = SHARES[(year - FIRST) // 10]

        def replace(match, share=share):
            word = match[0].lower()
            return replacements[word] if word in replacements and rng.random() < share else match[0]

        yield year, re.sub(r"\w+(?:-\w+)*", replace, text) if share else text


def trained(folder, documents):
    if (folder / "series.json").exists():
        return Series(folder)
    return train_series(documents, folder, folder.name, TrainingSettings(period=10, start=FIRST, end=LAST))


def prepare(corpus, folder, draw, count):
    """The series with the changes planted, and the three groups of seeds."""

    def documents():
        return ((year, text) for year, text in read_corpus([corpus]) if FIRST <= year <= LAST)

    rng = random.Random(draw)
    *groups, donors = draw_words(trained(folder / "plain", documents()), count, rng)
    replacements = {word: new_name(word) for word in groups[0] + groups[1]} | donors
    return trained(folder / f"draw-{draw}-of-{count}", plant(documents(), replacements, rng)), groups


def score(series, groups, settings):
    """Shares of each group's seeds, where a trace that fails or ends early is a miss; then weakest edges."""
    ends = [
        [
            result.at(LAST) if isinstance(result, Trace) else None
            for result in trace_many(series, group, settings)
        ]
        for group in groups
    ]

    def share(group, test):
        pairs = zip(groups[group], ends[group], strict=True)
        return statistics.fmean(bool(end) and test(seed, end.words) for seed, end in pairs)

    shares = [
        share(0, lambda seed, words: new_name(seed) in words),
        share(1, lambda seed, words: new_name(seed) in words),
        share(1, lambda seed, words: seed not in words),
        share(2, lambda seed, words: seed in words),
    ]
    return shares, [
        statistics.fmean([end.weakest_edge for end in group if end] or [math.nan]) for group in ends
    ]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("corpus", type=Path, help="the UN General Debate corpus, as JSON Lines")
    parser.add_argument("--draw", type=int, default=1, help="`anchored` was developed on draw 0")
    parser.add_argument("--words", type=int, default=100, help="seeds in each group")
    parser.add_argument("--keep", type=Path, help="keep the trained series in this folder, and reuse them")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as scratch:
        series, groups = prepare(options.corpus, options.keep or Path(scratch), options.draw, options.words)
        print(f"{'':14}{'new name found':>20}{'hijacked':>10}{'untouched':>10}{'last weakest edge':>30}")
        columns = ("renamed", "hijacked", "dropped", "kept", "renamed", "hijacked", "untouched")
        print(f"{'':14}" + "".join(f"{column:>10}" for column in columns))
        for method in METHODS:
            shares, edges = score(series, groups, Settings(method))
            cells = [f"{share:10.0%}" for share in shares] + [f"{edge:10.3f}" for edge in edges]
            print(f"{method:14}{''.join(cells)}", flush=True)


if __name__ == "__main__":
    main()
