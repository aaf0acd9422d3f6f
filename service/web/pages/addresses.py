"""The URLs that reproduce a view. They name the series and method, as defaults may change."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from flask import url_for

from service import catalogue, publishing
from service.web.context import href, workspace
from tracer.settings import Settings


def trace_parameters(seeds: Sequence[str], series: str, settings: Settings) -> dict[str, Any]:
    """The inverse of ``trace_request``."""
    parameters = {
        "seed": ",".join(seeds),
        "series": series,
        "method": settings.method,
        "size": settings.size,
        "from": settings.start,
        "to": settings.end,
        "direction": "backward" if settings.backwards else None,
        "exclude": ",".join(settings.exclude) or None,
        "fold": 1 if settings.fold_variants else None,
        "lexicon": None if settings.lexicon == Settings.lexicon else settings.lexicon,
    }
    return {name: value for name, value in parameters.items() if value is not None}


def published_url(iri: str, **extra: Any) -> str | None:
    """The page of a published trace; or its stored description, if no URL can trace it again."""
    recipe = publishing.find_trace(workspace(), iri)
    if recipe is None:
        return href(iri)
    untuned = replace(recipe.settings, floor=Settings.floor, tuning={})
    if untuned.to_json() != recipe.settings.to_json():
        return href(iri)
    return url_for("trace.page", **trace_parameters(recipe.seeds, recipe.series, recipe.settings), **extra)


def subject_url(iri: str) -> str | None:
    """The page of a subject, if serials of the catalogue carry it."""
    carried = any(subject.iri == iri for subject in catalogue.subjects(workspace()))
    return url_for("subject.page", iri=iri) if carried else None


def word_urls(series: str) -> Callable[[str], str]:
    """A word's page, remembered since a table names most words many times."""
    return cache(lambda word: url_for("word.page", word=word, series=series))
