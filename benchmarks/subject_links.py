"""The share of traces that get a subject, and a sample of their links to label.

    python benchmarks/subject_links.py WORKSPACE [--seeds 2000] [--sample 160] [--draw 2] [--half test]

The workspace needs one or more series, and a catalogue or an LCSH list. Seeds are drawn from one half of
each lexicon: the score's weights were fitted on the `dev` half. Links to the catalogue subject whose
heading is the seed are those of `publish --subjects`: they are counted apart, and never sampled.
"""

import argparse
import random
import zlib
from collections import Counter

from service import Workspace
from service.publishing.linking import Linker
from tracer import Settings, Trace
from tracer.tracing import trace_many


def main():
    parser = argparse.ArgumentParser(description=__doc__.partition("\n")[0])
    parser.add_argument("workspace", type=Workspace)
    parser.add_argument("--seeds", type=int, default=2000, help="for each series and method")
    parser.add_argument("--sample", type=int, default=160)
    parser.add_argument("--draw", type=int, default=2, help="the seed of the random choices")
    parser.add_argument("--half", choices=["dev", "test"], default="test")
    parser.add_argument("--method", nargs="+", default=["anchored", "maximin"])
    options = parser.parse_args()
    workspace, chance, found = options.workspace, random.Random(options.draw), []
    linker = Linker(workspace)
    print(f"{'series':14}{'method':10}{'traces':>7}{'any link':>10}{'by vocabulary':>15}")
    for name in workspace.state().under("series"):
        series = workspace.series(name)
        lexicon = series.words[: Settings.lexicon]
        half = [word for word in lexicon if zlib.crc32(word.encode()) % 2 == (options.half == "test")]
        for method in options.method:
            results = trace_many(series, chance.sample(half, min(options.seeds, len(half))), Settings(method))
            traces = [(trace, linker.links(trace)) for trace in results if isinstance(trace, Trace)]
            linked = sum(bool(links) for _, links in traces) / len(traces)
            named = sum(any(link.basis == "vocabulary" for link in links) for _, links in traces) / len(
                traces
            )
            print(f"{name:14}{method:10}{len(traces):7}{linked:10.1%}{named:15.1%}")
            found += [
                (trace, link) for trace, links in traces for link in links if link.basis == "vocabulary"
            ]
    print(f"\nFrom {len(found):,} links by vocabulary; * marks a seed that reads as the heading:")
    for number, (trace, link) in enumerate(chance.sample(found, min(options.sample, len(found))), 1):
        words = Counter(word for network in trace.networks for word in network.words)
        commonest = ", ".join(word for word, _ in words.most_common(10))
        own = [
            naming.subject.iri for naming in linker.names.of(trace.seeds)[trace.seeds[0]] if not naming.titles
        ]
        mark = "*" if link.subject in own else " "
        print(
            f"{number:3}{mark}{link.label} <- {trace.series}, {trace.method}, {trace.seeds[0]}: {commonest}"
        )


if __name__ == "__main__":
    main()
