"""Choose the settings of Kenter et al.'s methods by their recall on the dev subjects.

    python benchmarks/tune_kenter.py WORKSPACE [--method NAME]...

It uses the items that `blend` is fitted on. One parameter at a time takes its best value, until none
changes. The results are the defaults in tracer/methods/__init__.py.
"""

import argparse
from functools import cache

from dev_items import SIZE, load_dev

from service import Workspace
from service.cli.output import print_table
from service.evaluation.asking import ask, rounds
from service.evaluation.averages import subject_means
from service.evaluation.networks import traced_by
from service.evaluation.scoring import score_table
from tracer.methods import METHODS

# The longest neighbour lists come first, since the shorter are then cut from them.
VALUES = {
    "neighbours": (20, 10, 7, 5, 3, 2, 1),
    "threshold": (0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8),
    # At least a third of a hybrid list stays adaptive; with none it would be `nonadaptive`.
    "share": (2 / 9, 3 / 9, 4 / 9, 5 / 9, 6 / 9),
}
FIRST = {"neighbours": 10, "threshold": 0.2, "share": 3 / 9}


def tune(method, dev):
    """Print the first, the best and the shipped settings."""
    parameters = METHODS[method].parameters

    @cache
    def measure(values):
        tuning = dict(zip(parameters, values, strict=True))
        asked = rounds((item.question for item in dev.items), [], dev.series, SIZE, tuning)
        given = ask({method: traced_by(method)}, asked)[method]
        table = score_table(dev.items, {method: [given[item.question] for item in dev.items]}, SIZE)
        return tuple(subject_means(table).mean()[method][["recall", "recall_new"]])

    first = tuple(FIRST[name] for name in parameters)
    best, before = first, None
    while best != before:
        before = best
        for place, name in enumerate(parameters):
            best = max(
                [*((*best[:place], value, *best[place + 1 :]) for value in VALUES[name]), best], key=measure
            )
    shipped = tuple(parameter.default for parameter in parameters.values())
    rows = [[label, *v, *measure(v)] for label, v in (("first", first), ("best", best), ("shipped", shipped))]
    title = f"{method}: {measure.cache_info().currsize} settings tried on {len(dev.items):,} dev items"
    print_table(["", *parameters, "recall", "recall_new"], rows, title)


def main():
    tunable = [name for name, method in METHODS.items() if "neighbours" in method.parameters]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspace")
    parser.add_argument("--method", action="append", choices=tunable)
    options = parser.parse_args()
    dev = load_dev(Workspace(options.workspace))
    for method in options.method or tunable:
        tune(method, dev)


if __name__ == "__main__":
    main()
