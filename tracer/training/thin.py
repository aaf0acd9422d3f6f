"""Saying when periods have too little text, and what would do instead."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import replace

from tracer.series import Period
from tracer.training.settings import TrainingSettings

# Below this, few words are used often enough for their neighbours to be more than chance.
THIN_TOKENS = 100_000
ROUND_LENGTHS = (2, 3, 4, 5, 10, 15, 20, 25, 30, 40, 50, 75, 100, 200)
MOST_NAMED = 4


def period_tokens(tokens_by_year: Mapping[int, int], settings: TrainingSettings) -> dict[Period, int]:
    """The periods that have any text, in order, with their tokens."""
    totals: Counter[Period] = Counter()
    for year, tokens in sorted(tokens_by_year.items()):
        totals[settings.period_of(year)] += tokens
    return dict(+totals)


def thin_advice(tokens_by_year: Mapping[int, int], settings: TrainingSettings) -> str | None:
    """A note on the thin periods, if there are any.

    >>> print(thin_advice(dict.fromkeys(range(2000, 2004), 60_000), TrainingSettings(period=1, end=2003)))
    Too thin for steady vectors (under 100,000 tokens): 2000-2000 (60,000), 2001-2001 (60,000), \
2002-2002 (60,000), 2003-2003 (60,000). Try --period 2.
    """
    totals = period_tokens(tokens_by_year, settings)
    thin = [f"{period} ({tokens:,})" for period, tokens in totals.items() if tokens < THIN_TOKENS]
    if not thin:
        return None
    named = ", ".join(thin[:MOST_NAMED]) + (
        f" and {len(thin) - MOST_NAMED} more" if thin[MOST_NAMED:] else ""
    )
    ways = [way for way in (_longer(tokens_by_year, settings), _narrower(totals)) if way]
    way_out = f"Try {', or '.join(ways)}." if ways else "No period length would do: this needs more text."
    return f"Too thin for steady vectors (under {THIN_TOKENS:,} tokens): {named}. {way_out}"


def _longer(tokens_by_year: Mapping[int, int], settings: TrainingSettings) -> str | None:
    """The shortest round period length that leaves two or more periods, none of them thin."""
    first = min(tokens_by_year)
    for length in (length for length in ROUND_LENGTHS if length > settings.period):
        for start, option in ((settings.start, ""), (first, f" --from {first}")):
            totals = period_tokens(tokens_by_year, replace(settings, period=length, start=start))
            if len(totals) > 1 and min(totals.values()) >= THIN_TOKENS:
                return f"--period {length}{option}"
    return None


def _narrower(totals: Mapping[Period, int]) -> str | None:
    """The years of the longest stretch of periods that are not thin."""
    stretches: list[list[Period]] = [[]]
    for period, tokens in totals.items():
        if tokens < THIN_TOKENS:
            stretches.append([])
        else:
            stretches[-1].append(period)
    best = max(reversed(stretches), key=len)
    if len(best) < 2:
        return None
    options = [f"--from {best[0].start}"] * (best is not stretches[0])
    return " ".join(options + [f"--to {best[-1].end}"] * (best is not stretches[-1]))
