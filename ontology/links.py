"""A link from a trace to a library subject, with the reasons for it."""

from __future__ import annotations

from dataclasses import asdict, dataclass
from typing import Any, Literal

from ontology import ntriples as nt
from ontology.iris import Iris, digest

Basis = Literal["heading", "title-phrase", "vocabulary"]
"""The trace was seeded from the subject's heading or earliest title phrase, or neither."""

_BASES = {
    "heading": "ct:SeededFromHeading",
    "title-phrase": "ct:SeededFromTitlePhrase",
    "vocabulary": "ct:SharedVocabulary",
}


@dataclass(frozen=True)
class SubjectLink:
    """One subject that a trace is about."""

    subject: str
    """The subject's IRI, as the loaded data has it."""
    label: str
    score: float
    """From 0 to 1. It orders links, and is not a probability."""
    basis: Basis
    words: tuple[str, ...]
    """The trace's words that speak for the link."""
    evidence: str
    """The reasons, as a sentence."""
    matches: tuple[str, ...] = ()
    """The IRIs, at the BNB and at id.loc.gov, of the LCSH heading that the subject is or maps to."""

    def to_json(self) -> dict[str, Any]:
        """The link as plain data."""
        return {**asdict(self), "words": list(self.words), "matches": list(self.matches)}


def link_triples(iris: Iris, trace: str, link: SubjectLink, rank: int) -> str:
    """The link as a resource, and as the direct statements that most queries want.

    A concept is not a subject, so the strongest claim made is `skos:closeMatch`.
    """
    source, target = nt.iri(trace), nt.iri(link.subject)
    node = nt.iri(f"{trace}/link/{digest(link.subject)}")
    mapping = "skos:closeMatch" if link.basis == "heading" else "skos:relatedMatch"
    return nt.describe(
        source,
        ("dct:subject", target),
        *[(mapping, nt.iri(iri)) for iri in (link.subject, *link.matches)],
        ("ct:link", node),
    ) + nt.describe(
        node,
        *nt.is_a("ct:SubjectLink"),
        ("rdfs:label", nt.text(link.label)),
        ("ct:linkedSubject", target),
        ("ct:linkScore", nt.decimal(link.score)),
        ("ct:linkRank", nt.integer(rank)),
        ("ct:basis", nt.term(_BASES[link.basis])),
        ("ct:evidence", nt.text(link.evidence)),
        *[("ct:evidenceWord", nt.iri(iris.word(word))) for word in link.words],
    )
