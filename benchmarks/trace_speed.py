"""Tracing against ShiCo's loop on gensim, as ratios in one run.

    python benchmarks/trace_speed.py WORKSPACE [WORKSPACE...] [--scale 0.1] [--all-seeds]

Each workspace's default series is timed. The baseline gets the same words (the lexicon) and vectors, as the
word2vec binary files that ShiCo reads. Warm timings use seeds that neither side has seen before.
"""

import argparse
import random
import statistics
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

METHODS = ("maximin", "anchored")


# The baseline's process is this script too, so each function imports only what its side needs.
def load_models(folder):
    from gensim.models import KeyedVectors

    return [KeyedVectors.load_word2vec_format(path, binary=True) for path in sorted(folder.glob("*.w2v"))]


def shico_trace(models, seed):
    """In each period, ten words vote for their ten neighbours, and the ten with most votes go on."""
    words, lists = [seed], []
    for model in models:
        votes = Counter()
        for word in words:
            if word in model:
                votes.update([word, *(other for other, _ in model.most_similar(word, topn=10))])
        words = [word for word, _ in votes.most_common(10)] or words
        lists.append(words)
    return lists


def write_models(series, folder):
    from gensim.models import KeyedVectors

    from tracer import Settings

    for position, period in enumerate(series.periods):
        words = [series.words[i].replace(" ", "_") for i in series.ids(position) if i < Settings.lexicon]
        model = KeyedVectors(series.vectors(position).shape[1])
        model.add_vectors(words, series.vectors(position)[: len(words)])
        model.save_word2vec_format(folder / f"{period.start}_{period.end}.w2v", binary=True)


def seconds(clock, function, *arguments, **options):
    start = clock()
    function(*arguments, **options)
    return clock() - start


def process_seconds(command, repeats):
    times = [seconds(time.perf_counter, run, command) for _ in range(repeats)]
    return statistics.median(times)


def run(command):
    subprocess.run(list(map(str, command)), stdout=subprocess.DEVNULL, check=True)


def report(what, ours, baseline, target):
    print(
        f"{what:40}{ours * 1000:10.2f}{baseline * 1000:13.1f}{baseline / ours:8.1f}x{target:7}x", flush=True
    )


def measure(workspace, folder, options):
    from processes import CONCEPTRACE, timed
    from service import Workspace
    from tracer import Settings
    from tracer.tracing import trace, trace_many

    series, clock = Workspace(workspace).series(), time.process_time if options.cpu else time.perf_counter
    every = [series.words[word] for word in series.ids(0)]
    seeds = [word for word in every if series.index[word] < Settings.lexicon]
    random.Random(options.random_seed).shuffle(seeds)
    single, batch = max(5, round(100 * options.scale)), seeds[: max(50, round(2000 * options.scale))]
    warming, unseen = seeds[-40:], seeds[:single]
    (folder / "seeds.txt").write_text("".join(f'"{seed}"\n' for seed in every), encoding="utf-8")
    write_models(series, folder)
    models = load_models(folder)
    print(
        f"\n{series.name}: {len(models)} periods of {len(models[0]):,} to {len(models[-1]):,} words, "
        f"{models[0].vector_size} dimensions\n{'':40}{'ours, ms':>10}{'baseline, ms':>13}{'ratio':>9}{'target':>8}"
    )
    shico_trace(models, warming[0].replace(" ", "_"))
    baseline = statistics.fmean(seconds(clock, shico_trace, models, s.replace(" ", "_")) for s in unseen[:30])
    del models
    for method in METHODS:
        settings = Settings(method)
        for seed in warming:
            trace(series, seed, settings)
        times = [seconds(clock, trace, series, seed, settings) for seed in unseen]
        report(f"{method}: one trace, warm, mean", statistics.fmean(times), baseline, 10)
        report(f"{method}: one trace, warm, median", statistics.median(times), baseline, 10)
        cpu = time.process_time()
        wall = seconds(time.perf_counter, trace_many, series, batch, settings)
        cpu = time.process_time() - cpu
        report(f"{method}: per seed of {len(batch):,}", wall / len(batch), baseline, 50)
        report(f"{method}: the same, CPU of all threads", cpu / len(batch), baseline, 50)

    cold = process_seconds([sys.executable, __file__, folder, "--as-shico", unseen[0].replace(" ", "_")], 3)
    for method in METHODS:
        command = [*CONCEPTRACE, "--workspace", workspace, "trace", "--method", method]
        report(f"{method}: whole process", process_seconds([*command, unseen[0]], 7), cold, 10)
        if options.all_seeds:
            taken, peak = timed([*command, "--seeds-file", folder / "seeds.txt", "--format", "json"])
            print(
                f"{method}: all {len(every):,} seeds in one command: {taken:.0f} s, {peak:,.0f} MB (limit 2,048)"
            )


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspaces", nargs="+", type=Path)
    parser.add_argument("--scale", type=float, default=1, help="share of the full number of seeds")
    parser.add_argument("--all-seeds", action="store_true", help="also trace every word of the first period")
    parser.add_argument("--cpu", action="store_true", help="warm timings in CPU time, for a busy machine")
    parser.add_argument("--random-seed", type=int, default=0)
    parser.add_argument("--as-shico", metavar="SEED", help=argparse.SUPPRESS)
    options = parser.parse_args()
    for workspace in options.workspaces:
        if options.as_shico:
            print(shico_trace(load_models(workspace), options.as_shico))
        else:
            with tempfile.TemporaryDirectory() as folder:
                measure(workspace, Path(folder), options)


if __name__ == "__main__":
    main()
