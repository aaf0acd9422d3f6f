"""The terms rejected for each ontology, which the workspace remembers."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Sequence

from ontology.advice.names import identity
from ontology.reading import Ontology
from service.advice.review import Reviewed
from service.state import State
from service.workspace import Workspace

_FILE = "rejected.json"


def ontology_key(ontology: Ontology) -> str:
    """What stays the same across an ontology's releases and syntaxes."""
    name = re.sub(
        r"^https?://|\.(owl|obo|json|ttl|rdf|ofn|owx)$", "", ontology.iri.rstrip("/#") or ontology.title
    )
    return hashlib.sha256(name.encode()).hexdigest()[:16]


def rejected_terms(workspace: Workspace, ontology: Ontology, rows: Sequence[Reviewed] = ()) -> set[str]:
    """The identities of all rejected terms, once the decisions in `rows` are stored.

    Any other decision on a term lifts its rejection; an empty cell does not.
    """
    part = f"rejected/{ontology_key(ontology)}"
    terms = _stored(workspace.state(), part)
    if _decided(terms, rows) != terms:
        with workspace.change() as change:
            terms = _decided(_stored(change.before, part), rows)
            record = {"ontology": ontology.iri or ontology.title, "terms": terms}
            path = change.add(part, replace=True) / _FILE
            path.write_text(json.dumps(record, ensure_ascii=False, indent=1), encoding="utf-8")
    return set(map(identity, terms))


def _stored(state: State, part: str) -> list[str]:
    if part not in state.parts:
        return []
    return list(json.loads((state.parts[part] / _FILE).read_text(encoding="utf-8"))["terms"])


def _decided(terms: list[str], rows: Sequence[Reviewed]) -> list[str]:
    decided = {identity(row.term) for row in rows if row.decision}
    kept = {term for term in terms if identity(term) not in decided}
    return sorted(kept | {row.term for row in rows if row.decision == "reject"})
