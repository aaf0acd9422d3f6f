"""The form that changes a trace in place, and the page that it becomes when there is no trace."""

from typing import Any

from flask import request, url_for

from service.web.context import LONGEST_WORD, MOST_SEEDS, workspace
from service.web.negotiation import status_of
from service.web.pages.rendering import render_page
from tracer.errors import ConceptraceError, NotFoundError
from tracer.methods import METHODS
from tracer.seeds import suggestions
from tracer.series import Series
from tracer.settings import MAX_SIZE, Settings
from tracer.text import normalise


def form_values() -> dict[str, Any]:
    """What the form shows: the request as it was typed, so that a slip can be put right."""
    args, names = request.args, list(workspace().state().under("series"))
    series = workspace().series(args["series"] if args.get("series") in names else None)
    typed = {
        name: ", ".join(
            word for value in args.getlist(name) for part in value.split(",") if (word := part.strip())
        )
        for name in ("seed", "seed2", "exclude")
    }
    return {
        **typed,
        **{name: args.get(name, "") for name in ("from", "to", "direction", "lexicon", "method2")},
        "fold": args.get("fold", "").lower() not in ("", "0", "false", "no", "off"),
        "method": args.get("method") or Settings.method,
        "size": args.get("size") or Settings.size,
        "series": series,
        "all_series": names,
        "methods": METHODS,
        "most_words": MAX_SIZE,
    }


def refused(template: str, error: ConceptraceError) -> tuple[str, int]:
    """The form again, with the cause and links to what a misspelt seed may have meant."""
    form = form_values()
    instead = _respellings(form["series"], form["seed"]) if isinstance(error, NotFoundError) else []
    links = {
        seeds: url_for(request.endpoint or "", **{**_plain_arguments(), "seed": seeds}) for seeds in instead
    }
    return render_page(template, form=form, view=None, problem=str(error), instead=links), status_of(error)


def _plain_arguments() -> dict[str, Any]:
    # url_for reads `_external`, `_scheme` and `endpoint` as orders, so only the form's own names pass.
    names = ("series", "method", "size", "from", "to", "direction", "exclude", "fold", "seed2", "method2")
    return {name: request.args.getlist(name) for name in names if request.args.get(name)}


def _respellings(series: Series, typed: str) -> list[str]:
    seeds = [normalise(seed[:LONGEST_WORD]) for seed in typed.split(", ")[:MOST_SEEDS]]
    unknown = next((seed for seed in seeds if seed not in series.index), None)
    return [
        ", ".join(word if seed == unknown else seed for seed in seeds)
        for word in (suggestions(series, unknown) if unknown else [])
    ]
