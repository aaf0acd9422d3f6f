"""How soon the pages are ready, from a real server on loopback.

    python benchmarks/page_speed.py WORKSPACE [--seeds 30]

The target is a warm trace page in about 200 ms on a series of 20 decades. Warm means that the server has
answered before; every seed is new to it. Where Chromium is on the PATH, the trace page is also timed from the
start of navigation to its load event.
"""

import argparse
import random
import statistics
import sys
import time
from pathlib import Path
from urllib.parse import quote

sys.path.insert(0, str(Path(__file__).parents[1] / "tests"))

from browsers import CHROMIUM, chromium
from live import serving
from service import Workspace

PAGES = {
    "trace": "/trace?seed={}",
    "trace, maximin": "/trace?seed={}&method=maximin",
    "trace, 25 words": "/trace?seed={}&size=25",
    "compare": "/compare?seed={}",
    "word": "/word?word={}",
    "suggestions": "/suggest?q={:.2}",
    "timeline as PNG": "/trace/timeline.png?seed={}",
    "home": "/",
    "subjects": "/subjects",
}


def served(live, path):
    start = time.perf_counter()
    answer = live.request("GET", path, headers={"Accept": "text/html"})
    if answer.status != 200:
        raise SystemExit(f"{path} answered {answer.status}")
    return 1000 * (time.perf_counter() - start), len(answer.body)


def loaded(page, url):
    page.goto(url)
    page.wait_for_function("() => performance.getEntriesByType('navigation')[0].loadEventEnd > 0")
    timing = page.evaluate("performance.getEntriesByType('navigation')[0].toJSON()")
    return timing["loadEventEnd"], timing["decodedBodySize"]


def report(name, runs):
    (first, _), *warm = runs
    times, sizes = zip(*warm, strict=True)
    figures = first, statistics.median(times), max(times), statistics.median(sizes) / 1000
    print(f"{name:20}" + "".join(f"{figure:11.0f}" for figure in figures), flush=True)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspace", type=Path)
    parser.add_argument("--seeds", type=int, default=30)
    arguments = parser.parse_args()
    series, chance = Workspace(arguments.workspace).series(), random.Random(0)
    words = [series.words[word] for word in series.ids(0)]

    def paths(pattern):
        seeds = chance.sample(words, arguments.seeds + 1)
        return [quote(pattern.format(seed), safe="/?=&") for seed in seeds]

    print(f"{series.name}: {len(series.periods)} periods, {len(series.words):,} words")
    print(f"{'page':20}{'first ms':>11}{'median ms':>11}{'worst ms':>11}{'median KB':>11}")
    with serving(arguments.workspace) as live:
        for name, pattern in PAGES.items():
            report(name, [served(live, path) for path in paths(pattern)])
        if CHROMIUM:
            with chromium() as browser:
                page = browser.new_page()
                report("trace, in Chromium", [loaded(page, live.url + p[1:]) for p in paths(PAGES["trace"])])


if __name__ == "__main__":
    main()
