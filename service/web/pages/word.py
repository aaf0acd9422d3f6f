"""The page of one word: its neighbours, its frequency, and the concepts it has belonged to."""

from itertools import islice

from flask import Blueprint, Response, request

from service import publishing
from service.charts import Figure
from service.tracing import neighbours
from service.web.context import workspace
from service.web.pages import downloads
from service.web.pages.addresses import published_url, word_urls
from service.web.pages.rendering import render_page
from service.web.pages.usage import frequency_chart, passages
from tracer.errors import NotFoundError
from tracer.neighbours import Neighbours
from tracer.series import Period, Series

routes = Blueprint("word", __name__)

_CONCEPTS = 50
_PHRASES = 3


@routes.get("/word")
def page() -> str | tuple[str, int]:
    series, typed = workspace().series(request.args.get("series") or None), request.args.get("word", "")
    form = {"series": series, "all_series": list(workspace().state().under("series")), "word": typed}
    if not typed.strip():
        return render_page("word.html", form=form, near=None, problem=None)
    try:
        near = neighbours(workspace(), typed, series=series.name)
    except NotFoundError as error:
        return render_page("word.html", form=form, near=None, problem=str(error)), 404
    concepts = publishing.traces_with_word(workspace(), near.word, _CONCEPTS + 1)
    return render_page(
        "word.html",
        form=form,
        near=near,
        newcomers=_newcomers(near),
        word_url=word_urls(series.name),
        chart=frequency_chart(series, [near.word], height=240),
        is_term=near.word in series.index,
        phrases=_phrases_with(series, near.word),
        concepts=[
            (t, _joined(spans), published_url(t.iri, period=spans[0].start))
            for t, spans in concepts[:_CONCEPTS]
        ],
        more_concepts=len(concepts) > _CONCEPTS,
        passages=passages(series, near.word, 6),
    )


@routes.get(f"/word/frequency.{downloads.FIGURE_SUFFIX}")
def figure(suffix: str) -> Response:
    word = request.args.get("word", "")
    chart = _required_chart(workspace().series(request.args.get("series") or None), word)
    return downloads.figure_file(chart, f"{word} frequency", suffix)


def _required_chart(series: Series, word: str) -> Figure:
    if (chart := frequency_chart(series, [word])) is None:
        raise NotFoundError(f'The series "{series.name}" came without word counts.')
    return chart


def _phrases_with(series: Series, word: str) -> list[str]:
    """The commonest terms of which the word is a part. Its uses within them count as theirs."""
    found = (term for term in series.words if word in term and term != word and f" {word} " in f" {term} ")
    return list(islice(found, _PHRASES))


def _newcomers(near: Neighbours) -> list[set[str]]:
    """For each period, the neighbours that no earlier period had."""
    seen: set[str] = set()
    newcomers = []
    for nearest in near.periods.values():
        words = {word for word, _ in nearest}
        newcomers.append(words - seen if seen else set())
        seen |= words
    return newcomers


def _joined(periods: list[Period]) -> list[Period]:
    """The unbroken spans of years that the periods, earliest first, make up."""
    spans = periods[:1]
    for period in periods[1:]:
        if period.start <= spans[-1].end + 1:
            spans[-1] = Period(spans[-1].start, period.end)
        else:
            spans.append(period)
    return spans
