"""How words were used: their frequency, and passages where the server may show them."""

from collections.abc import Sequence

from service.charts import Figure, line_chart
from service.frequencies import frequencies
from service.web.context import show_passages, workspace
from tracer.series import Period, Series
from tracer.texts import Passage, open_texts


def frequency_chart(series: Series, words: Sequence[str], height: int = 320) -> Figure | None:
    """Uses per million words; None for a series that came without counts."""
    if series.totals is None:
        return None
    uses = frequencies(workspace(), *words, series=series.name).words
    return line_chart(
        series.periods,
        {word: [use.per_million for use in periods] for word, periods in uses.items()},
        title=f"Frequency of {', '.join(uses)}",
        y_label="uses per million words",
        width=560,
        height=height,
    )


def passages(series: Series, word: str, count: int, period: Period | None = None) -> list[Passage]:
    """Dated quotations. None unless the owner allowed them, since the texts may be licensed."""
    texts = open_texts(series) if show_passages() else None
    if texts is None:
        return []
    return texts.passages(word, count, None if period is None else series.periods.index(period))
