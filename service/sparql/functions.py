"""The function that our queries have beyond the standard: `ct:cosine(word, word, year [, series])`."""

from collections.abc import Callable
from functools import cache
from typing import Any

import pyoxigraph as ox

from ontology.namespaces import VOCAB
from service.workspace import Workspace
from service.years import parse_year
from tracer.errors import NotFoundError

COSINE = ox.NamedNode(f"{VOCAB}cosine")


def custom_functions(workspace: Workspace) -> dict[ox.NamedNode, Callable[..., Any]]:
    series_named = cache(workspace.series)

    def cosine(*terms: Any) -> ox.Literal | None:
        """Unbound, as SPARQL has it for errors, where a word has no vector in that year."""
        from tracer.text import as_term, normalise

        if len(terms) not in (3, 4) or not all(isinstance(term, ox.Literal) for term in terms):
            return None
        first, second, when, *name = (term.value for term in terms)
        try:
            series = series_named(*name)
        except NotFoundError:
            return None
        period = series.period_of(parse_year(when) or 0)
        if period is None:
            return None
        vectors = []
        for word in (first, second):
            known = series.index.get(normalise(word), series.index.get(as_term(word)))
            if known is None or series.rows(period)[known] < 0:
                return None
            vectors.append(series.vectors(period)[series.rows(period)[known]].astype(float))
        return ox.Literal(round(float(vectors[0] @ vectors[1]), 6))

    return {COSINE: cosine}
