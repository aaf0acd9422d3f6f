"""What the scores show, in sentences that claim no more than the intervals allow."""

from collections.abc import Iterator

from service.evaluation.results import Estimate, Group, Kind, Summary

FEWEST_SUBJECTS = 30
"""With fewer subjects than this, percentile intervals tend to be too narrow."""

_VERBS = {1: "beats", 0: "cannot be told from", -1: "loses to"}


def best_of(summary: Summary, kind: Kind, metric: str = "recall", split: str = "all") -> str | None:
    """The method of that kind that scores highest, if any has a score."""
    scores = summary.splits[split].scores
    values = {m.name: scores[m.name][metric].value for m in summary.methods if m.kind == kind}
    known = {name: value for name, value in values.items() if value is not None}
    return max(known, key=known.__getitem__, default=None)


def headline_split(summary: Summary) -> str:
    """The split to lead with: `test`, on which nothing was tuned, unless it is too small."""
    return "test" if summary.splits["test"].subjects >= FEWEST_SUBJECTS else "all"


def findings(summary: Summary) -> Iterator[str]:
    """How the methods stand against the strongest baseline, and what the vectors add."""
    split = headline_split(summary)
    group = summary.splits[split]
    baseline = best_of(summary, "baseline", split=split)
    if baseline and (best := best_of(summary, "trace", split=split)):
        traced = [method.name for method in summary.methods if method.kind == "trace"]
        beaten = [name for name in traced if group.differences[name][baseline]["recall"].sign < 0]
        if len(traced) > 1 and beaten == traced:
            yield f"A baseline that uses no vectors, {baseline}, beats every trace method on recall."
        name = f"The best trace method, {best}," if len(traced) > 1 else best
        yield f"{name} {_against(group, best, baseline, 'recall')}."
    for method in summary.methods:
        if baseline and method.kind in ("blend", "outside"):
            sentence = f"{method.name} {_against(group, method.name, baseline, 'recall')}"
            if rival := best_of(summary, "baseline", "recall_new", split):
                sentence += f", and {_against(group, method.name, rival, 'recall_new')}"
            yield f"{sentence}."
    blend, ablation = best_of(summary, "blend"), best_of(summary, "ablation")
    if blend and ablation:
        added = group.differences[blend][ablation]
        yield (
            f"What the vectors add to {blend}: {signed(added['recall'])} in recall, "
            f"{signed(added['recall_new'])} in recall_new."
        )
    if summary.sample:
        yield "The sample catalogue is model-compiled and unverified: quote none of these scores."
    if group.subjects < FEWEST_SUBJECTS:
        yield f"There are fewer than {FEWEST_SUBJECTS} subjects, so the intervals may be too narrow."


def signed(difference: Estimate) -> str:
    """A difference with its interval.

    >>> signed(Estimate(0.0214, -0.004, 0.05))
    '+0.021 (-0.004 to +0.050)'
    """
    value, low, high = difference
    if value is None:
        return "n/a"
    return f"{value:+z.3f}" + ("" if low is None or high is None else f" ({low:+z.3f} to {high:+z.3f})")


def _against(group: Group, method: str, other: str, metric: str) -> str:
    difference = group.differences[method][other][metric]
    return f"{_VERBS[difference.sign]} {other} on {metric}: {signed(difference)}"
