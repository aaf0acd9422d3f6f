"""Choose the settings of Kenter et al.'s methods by their recall on the dev subjects.

    python benchmarks/tune_kenter.py WORKSPACE [--method NAME]...

It uses the items that `blend` is fitted on. One parameter at a time takes its best value, until none
changes. The results are `TUNED` in service/evaluation/entrants.py.
"""

import argparse
from functools import cache

from dev_items import SIZE, load_dev
from service import Workspace
from service.cli.output import print_table
from service.evaluation.asking import ask, rounds
from service.evaluation.averages import subject_means
from service.evaluation.entrants import TUNED
from service.evaluation.networks import traced_by
from service.evaluation.scoring import score_table
from tracer.methods import METHODS

# The longest neighbour lists come first, since the shorter are then cut from them.
VALUES = {
    "neighbours": (20, 10, 7, 5, 3, 2, 1),
    "threshold": (0.0, 0.2, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9),
    # With all nine words replaced, `hybrid` would be `nonadaptive`.
    "share": tuple(replaced / SIZE for replaced in range(1, SIZE)),
}


def tune(method, dev):
    """Print the default, the best and the shipped settings."""
    parameters = METHODS[method].parameters

    @cache
    def measure(values):
        tuning = dict(zip(parameters, values, strict=True))
        asked = rounds((item.question for item in dev.items), [], dev.series, SIZE, {method: tuning})
        given = ask({method: traced_by(method)}, asked)[method]
        table = score_table(dev.items, {method: [given[item.question] for item in dev.items]}, SIZE)
        return tuple(subject_means(table).mean()[method][["recall", "recall_new"]])

    first = tuple(parameter.default for parameter in parameters.values())
    best, before = first, None
    while best != before:
        before = best
        for place, name in enumerate(parameters):
            best = max(
                [*((*best[:place], value, *best[place + 1 :]) for value in VALUES[name]), best], key=measure
            )
    shipped = tuple(TUNED[method][name] for name in parameters)
    rows = [
        [label, *v, *measure(v)] for label, v in (("default", first), ("best", best), ("shipped", shipped))
    ]
    title = f"{method}: {measure.cache_info().currsize} settings tried on {len(dev.items):,} dev items"
    print_table(["", *parameters, "recall", "recall_new"], rows, title)


def main():
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("workspace")
    parser.add_argument("--method", action="append", choices=list(TUNED))
    options = parser.parse_args()
    dev = load_dev(Workspace(options.workspace))
    for method in options.method or TUNED:
        tune(method, dev)


if __name__ == "__main__":
    main()
