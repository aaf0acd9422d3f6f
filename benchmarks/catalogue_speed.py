"""How fast `catalogue add` loads a BNB-shaped dump, against rdflib's parser and in-memory store.

Ours is the whole command: reading, the stored N-Triples, and the indexed and compacted store on disk.
"""

import argparse
import itertools
import sys
import tempfile
from pathlib import Path

from processes import CONCEPTRACE, timed

RDFLIB = "import os, sys, rdflib; rdflib.Graph().parse(sys.argv[1], format='nt'); os._exit(0)"


def lines_in(path):
    with path.open("rb") as lines:
        return sum(1 for _ in lines)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("dump", type=Path, help="N-Triples in the shape of the BNB's serials")
    parser.add_argument("--rdflib-triples", type=int, default=1_000_000, help="how many of them rdflib loads")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        head = Path(folder) / "head.nt"
        with options.dump.open("rb") as source, head.open("wb") as target:
            target.writelines(itertools.islice(source, options.rdflib_triples))
        ours = [*CONCEPTRACE, "--workspace", Path(folder) / "workspace", "catalogue", "add", options.dump]
        runs = {
            "rdflib": (lines_in(head), *timed([sys.executable, "-c", RDFLIB, head])),
            "catalogue add": (lines_in(options.dump), *timed(ours)),
        }
    print(f"{'':14}{'triples':>12}{'seconds':>9}{'triples/s':>11}{'peak MB':>9}{'x rdflib':>10}")
    baseline = runs["rdflib"][0] / runs["rdflib"][1]
    for name, (triples, seconds, peak) in runs.items():
        rate = triples / seconds
        print(f"{name:14}{triples:12,}{seconds:9.1f}{rate:11,.0f}{peak:9,.0f}{rate / baseline:10.1f}")
