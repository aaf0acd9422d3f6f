"""Time `conceptrace evaluate`, with every method and the report, on catalogues of growing size.

    python benchmarks/evaluate_speed.py WORKSPACE nlm-serials.tsv [--copies 1 3]

The workspace lends its default series and is not changed. Each further copy of the serials has subjects
of its own and one more word in each title phrase, so that its items repeat no question of the others.
"""

import argparse
import csv
import json
import random
import re
import shutil
import tempfile
from pathlib import Path

from processes import CONCEPTRACE, timed
from service import Workspace
from service.catalogue import add_catalogue
from service.cli.output import print_table


def write_copies(source, target, copies, words):
    with source.open(encoding="utf-8", newline="") as stream:
        rows = list(csv.DictReader(stream, delimiter="\t", quoting=csv.QUOTE_NONE))
    draw = random.Random(0)
    with target.open("w", encoding="utf-8", newline="") as stream:
        writer = csv.DictWriter(stream, list(rows[0]))
        writer.writeheader()
        writer.writerows(rows)
        for copy in range(1, copies):
            for row in rows:
                title = re.sub("(?i)journal of ", f"journal of {draw.choice(words)} ", row["title"])
                subjects = "|".join(f"Copy{copy} {one.strip()}" for one in row["subjects"].split("|") if one)
                writer.writerow(row | {"id": f"{row['id']}-{copy}", "title": title, "subjects": subjects})


def measure(series, serials, copies):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        workspace = Workspace(folder / "workspace")
        with workspace.change() as change:
            shutil.copytree(series.folder, change.add(f"series/{series.name}"), dirs_exist_ok=True)
        write_copies(serials, folder / "serials.csv", copies, [w for w in series.words[:2000] if w.isalpha()])
        add_catalogue(workspace, folder / "serials.csv")
        seconds, megabytes = timed(
            [*CONCEPTRACE, "-w", workspace.path, "evaluate", "--out", folder / "report"]
        )
        items = json.loads((folder / "report/summary.json").read_bytes())["splits"]["all"]["items"]
    return [copies, items, seconds, 1000 * seconds / items, round(megabytes)]


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspace")
    parser.add_argument("serials", type=Path)
    parser.add_argument("--copies", type=int, nargs="+", default=[1, 3])
    options = parser.parse_args()
    series = Workspace(options.workspace).series()
    rows = [measure(series, options.serials, copies) for copies in options.copies]
    print_table(["copies", "items scored", "seconds", "ms an item", "peak MB"], rows)


if __name__ == "__main__":
    main()
