"""What the adviser says about a term, as plain records."""

from __future__ import annotations

from dataclasses import asdict, dataclass, field
from typing import Any, Literal

Verdict = Literal["known", "synonym", "new-class", "insufficient-evidence"]


@dataclass(frozen=True)
class Candidate:
    """A class that a term may name, or belong under."""

    iri: str
    label: str
    score: float
    """The estimated chance that the term names this class or belongs directly under it."""
    reasons: tuple[str, ...] = ()
    """Sentences on what ties the term to this class, the most specific first."""


@dataclass(frozen=True)
class Evidence:
    """Why a verdict was given."""

    summary: str
    """The verdict in one sentence."""
    occurrences: int | None = None
    """Uses of the term and its inflections; None where the series has no counts."""
    reasons: tuple[str, ...] = ()
    """Sentences on the term itself. Those on a class stand with its `Candidate`."""
    signals: dict[str, float] = field(default_factory=dict)
    """The measured signals between the term and the first class."""
    alternative: Candidate | None = None
    """The best class if the verdict is wrong: a parent for a synonym, and the reverse."""
    ambiguous: bool = False
    """The term is a name or an acronym of several classes, which are all listed."""
    missing_signals: tuple[str, ...] = ()
    """The signals that this series cannot give."""


@dataclass(frozen=True)
class Advice:
    """The verdict on one term.

    `classes` holds the five best. The first is the parent where `p_new_class` is above 0.5, and otherwise
    the class that the term would name. `p_new_class` is 0 for a known term, and None where there are no classes.
    """

    term: str
    verdict: Verdict
    p_new_class: float | None
    classes: tuple[Candidate, ...]
    evidence: Evidence

    def to_json(self) -> dict[str, Any]:
        """Plain values, as `advise --format json` prints them."""
        return asdict(self, dict_factory=_with_lists)


def _with_lists(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    return {key: list(value) if isinstance(value, tuple) else value for key, value in pairs}
