"""Choose the settings of Kenter et al.'s methods by their recall on the dev subjects.

    python benchmarks/tune_kenter.py WORKSPACE [--method NAME]...

It uses the same items as fit_blend.py. The best settings are the defaults in tracer/methods/__init__.py.
"""

import argparse
from itertools import product

from service import Workspace, catalogue
from service.cli.output import print_table
from service.evaluation.asking import ask, rounds
from service.evaluation.averages import subject_means
from service.evaluation.items import build_items
from service.evaluation.networks import traced_by
from service.evaluation.scoring import score_table
from service.evaluation.serials import dated, dev_serials
from tracer.methods import METHODS

SIZE = 9
GRID = {
    "neighbours": (1, 2, 3, 5, 7, 10, 20),
    "threshold": (0.0, 0.3, 0.5, 0.7),
    "share": (2 / 9, 4 / 9, 6 / 9),
}


def measure(method, tuning, items, series):
    asked = rounds((item.question for item in items), [], series, SIZE, tuning)
    given = ask({method: traced_by(method)}, asked)[method]
    means = subject_means(score_table(items, {method: [given[item.question] for item in items]}, SIZE)).mean()
    return float(means[method, "recall"]), float(means[method, "recall_new"])


def main():
    tunable = [name for name, method in METHODS.items() if "neighbours" in method.parameters]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspace")
    parser.add_argument("--method", action="append", choices=tunable)
    parser.add_argument("--top", type=int, default=5, help="how many of the best settings to show")
    options = parser.parse_args()
    workspace = Workspace(options.workspace)
    series = workspace.series()
    items = [
        item
        for item in build_items(dev_serials(dated(catalogue.serials(workspace))), series)
        if item.answerable
    ]
    for method in options.method or tunable:
        names = list(METHODS[method].parameters)
        tunings = [
            dict(zip(names, values, strict=True)) for values in product(*(GRID[name] for name in names))
        ]
        tried = [["", *tuning.values(), *measure(method, tuning, items, series)] for tuning in tunings]
        best = sorted(tried, key=lambda row: row[-2], reverse=True)[: options.top]
        defaults = [parameter.default for parameter in METHODS[method].parameters.values()]
        shipped = ["shipped", *defaults, *measure(method, {}, items, series)]
        title = f"{method}: the best of {len(tried)} settings on {len(items)} dev items"
        print_table(["", *names, "recall", "recall_new"], [*best, shipped], title)


if __name__ == "__main__":
    main()
