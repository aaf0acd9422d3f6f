"""The front page: a search box, examples, and what the workspace holds."""

from contextlib import suppress
from typing import Any

import numpy as np
from flask import Blueprint, Response, jsonify, request, url_for

from service import catalogue, publishing
from service.charts import timeline
from service.evaluation import stored_summary
from service.tracing import trace
from service.web.context import LONGEST_WORD, workspace
from service.web.pages.addresses import published_url, trace_parameters
from service.web.pages.rendering import render_page
from service.web.pages.suggestions import completions
from tracer.derived import derived
from tracer.errors import ConceptraceError
from tracer.seeds import years_of
from tracer.series import Series

routes = Blueprint("home", __name__)

_EXAMPLES = 6
_COMMON = 800


@routes.get("/")
def page() -> str:
    held = workspace()
    all_series = [held.series(name) for name in held.state().under("series")]
    default = held.series() if all_series else None
    examples = _examples(default) if default else {}
    return render_page(
        "home.html",
        all_series=all_series,
        default=default,
        examples=examples,
        featured=_featured(default, next(iter(examples))) if default and examples else None,
        traces=publishing.count_traces(held),
        serials=sum(source.serials for source in catalogue.catalogue_sources(held)),
        subjects=len(catalogue.subjects(held)),
        evaluation=stored_summary(held),
        ontologies=list(held.state().under("ontologies")),
    )


@routes.get("/suggest")
def suggest() -> Response:
    series = workspace().series(request.args.get("series") or None)
    words = completions(series, request.args.get("q", "")[:LONGEST_WORD])
    return jsonify([{"word": word, "years": years_of(series, word)} for word in words])


def _examples(series: Series) -> dict[str, str | None]:
    """What the owner published first; failing that, words that promise a story."""
    published = [t for t in publishing.published_traces(workspace()) if t.series == series.name]
    examples = {", ".join(each.seeds): published_url(each.iri) for each in published[:_EXAMPLES]}
    if examples:
        return examples
    return {word: url_for("trace.page", seed=word, series=series.name) for word in _eventful_words(series)}


@derived
def _eventful_words(series: Series) -> list[str]:
    """Common words that span the whole series; where counts are known, those whose use swung most."""
    ids = np.intersect1d(series.ids(0), series.ids(len(series.periods) - 1))
    ids = ids[len(ids) // 50 :][:_COMMON]
    if series.counts is not None and series.totals is not None:
        rates = series.counts[:, ids] / np.maximum(series.totals, 1)[:, None]
        ids = ids[np.argsort(-rates.std(axis=0) / (rates.mean(axis=0) + 1e-12), kind="stable")]
    words = (series.words[word] for word in ids)
    return sorted(words, key=lambda word: not (len(word) > 5 and word.isalpha()))[:_EXAMPLES]


def _featured(series: Series, seeds: str) -> dict[str, Any] | None:
    with suppress(ConceptraceError):  # The page is still of use without its picture.
        shown = trace(workspace(), seeds.split(", "), series=series.name, size=6, bounded=True)
        return {
            "seeds": seeds,
            "url": url_for("trace.page", **trace_parameters(shown.seeds, shown.series, shown.settings)),
            "chart": timeline(shown, width=560),
        }
    return None
