"""Times each command, route and Python call on a small input, a large one, and ten times the large one.

    python benchmarks/everything.py [--sizes small large 10x] [--seed N]

The inputs are made up afresh from the seed. A job should take at most ten times as long on ten times the input.
Commands are whole processes, with their peak memory. Routes and calls are warm medians over unseen words.
"""

import argparse
import json
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlencode

import made_up
from processes import CONCEPTRACE, resident_megabytes, timed

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from live import serving
from service import Workspace

# Tokens of text; every other input is in proportion.
SIZES = {"small": 400_000, "large": 3_000_000, "10x": 30_000_000}
REPEATS = 7


def make_inputs(folder, tokens, seed):
    made_up.write_corpus(folder / "texts.jsonl", tokens, seed)
    made_up.write_catalogue(folder / "serials.csv", tokens // 3000, tokens, seed)
    made_up.write_ontology(folder / "classes.obo", tokens // 3000, tokens, seed)
    made_up.write_vectors(folder / "vectors", tokens // 300, seed)
    seeds = [made_up.spell(number) for number in range(100, 100 + tokens // 15_000)]
    (folder / "seeds.txt").write_text("\n".join(seeds), encoding="utf-8")
    return seeds


def commands(folder, seeds):
    ontology, seeds_file = folder / "classes.obo", folder / "seeds.txt"
    return {
        "--help": ["--help"],
        "import": ["import", folder / "vectors"],
        "train": ["train", folder / "texts.jsonl", "--period", 10],
        "trace": ["trace", seeds[0]],
        "trace --seeds-file": ["trace", "--seeds-file", seeds_file, "--format", "json"],
        "study": ["study"],
        "catalogue add": ["catalogue", "add", folder / "serials.csv"],
        "catalogue phrases": ["catalogue", "phrases"],
        "evaluate --out": ["evaluate", "--out", folder / "report"],
        "publish --subjects": ["publish", "--subjects"],
        "publish --seeds-file": ["publish", "--seeds-file", seeds_file],
        "publish": ["publish", seeds[1], "--size", 8],
        "withdraw": ["withdraw", seeds[-1], "--all"],
        "query": ["query", "word_concepts", f"word={seeds[0]}"],
        "export": ["export", folder / "all.nq"],
        "advise --out": ["advise", ontology, "--out", folder / "advice"],
        "advise --terms-file": ["advise", ontology, "--terms-file", seeds_file],
        "backtest": ["backtest", ontology],
        "ontology publish": ["ontology", "publish", ontology],
        "list": ["list"],
        "remove": ["remove", "vectors"],
    }


def routes(workspace):
    """Each route, as a function from a word and its number to a path."""
    traces = [trace.iri.split("/", 3)[3] for trace in workspace.published_traces(limit=REPEATS + 1)]
    subjects = [subject.iri for subject in workspace.subjects()]

    def asking(path, name=None, value=lambda word, number: word):
        return lambda word, number: path + (f"?{urlencode({name: value(word, number)})}" if name else "")

    return {
        "/": asking("/"),
        "/suggest": asking("/suggest", "q", lambda word, _: word[:3]),
        "/trace": asking("/trace", "seed"),
        "/word": asking("/word", "word"),
        "/subjects": asking("/subjects"),
        "/subject": asking("/subject", "iri", lambda _, number: subjects[number]),
        "/check": asking("/check", "term"),
        "/sparql": asking(
            "/sparql", "query", lambda word, _: f'SELECT * {{ ?s ct:member/rdfs:label "{word}" }}'
        ),
        "/id/trace/...": lambda _, number: f"/{traces[number]}",
        "/.well-known/void": asking("/.well-known/void"),
        "/vocab": asking("/vocab"),
        "/api/trace": asking("/api/trace", "seed"),
        "/api/neighbours": asking("/api/neighbours", "word"),
        "/api/frequencies": asking("/api/frequencies", "word"),
        "/api/subjects": asking("/api/subjects"),
        "/api/scores": asking("/api/scores"),
        "/reconcile": asking("/reconcile", "queries", lambda word, _: json.dumps({"q": {"query": word}})),
    }


def calls(workspace):
    return {
        "trace()": workspace.trace,
        "neighbours()": workspace.neighbours,
        "frequencies()": workspace.frequencies,
        "subject_links()": lambda word: workspace.subject_links(workspace.trace(word)),
        "query()": lambda word: workspace.query("word_concepts", word=word),
        "check_term()": workspace.check_term,
        "phrases()": lambda _: workspace.phrases(),
    }


def warm(job, words):
    """The median seconds after the first call, and the first call's."""
    times = []
    for number, word in enumerate(words[: REPEATS + 1]):
        start = time.perf_counter()
        job(word, number)
        times.append(time.perf_counter() - start)
    return statistics.median(times[1:]), f"first {times[0]:.2f} s"


def measure(folder, tokens, seed):
    seeds, workspace = make_inputs(folder, tokens, seed), Workspace(folder / "workspace")
    for name, words in commands(folder, seeds).items():
        seconds, peak = timed([*CONCEPTRACE, "-w", workspace.path, *words])
        yield name, seconds, f"{peak:.0f} MB"
    with serving(workspace.path) as server:
        for name, path in routes(workspace).items():

            def fetch(word, number, path=path):
                if (answer := server.request("GET", path(word, number))).status != 200:
                    raise SystemExit(f"{path(word, number)} answered {answer.status}: {answer.body[:300]}")

            yield name, *warm(fetch, seeds)
        print(f"The server then held {resident_megabytes(server.process.pid):.0f} MB.", file=sys.stderr)
    for name, call in calls(workspace).items():
        yield name, *warm(lambda word, _, call=call: call(word), seeds[REPEATS + 1 :])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("--sizes", nargs="+", choices=SIZES, default=list(SIZES))
    parser.add_argument("--seed", type=int, default=0)
    options, table = parser.parse_args(), defaultdict(list)
    for size in options.sizes:
        with tempfile.TemporaryDirectory() as temporary:
            for name, seconds, remark in measure(Path(temporary), SIZES[size], options.seed):
                print(f"{size} {name}: {seconds:.3f} s, {remark}", file=sys.stderr)
                table[name].append((seconds, remark))
    print(
        f"| job | {' | '.join(options.sizes)} | growth in the last step |\n|{'---|' * (len(options.sizes) + 2)}"
    )
    for name, results in table.items():
        cells = [
            f"{s:.2f} s, {remark}" if remark.endswith("MB") else f"{s * 1000:.1f} ms" for s, remark in results
        ]
        growth = f"{results[-1][0] / results[-2][0]:.1f}x" if results[1:] else ""
        print(f"| `{name}` | {' | '.join(cells)} | {growth} |")
