"""Changes in the Knowledge Graph Change Language: as commands, and as its data model."""

from __future__ import annotations

import json
from collections.abc import Iterator

from ontology.changes.identifiers import curie
from ontology.changes.records import Changes
from ontology.reading.records import Ontology


def kgcl_json(changes: Changes, ontology: Ontology) -> str:
    """A list of KGCL change objects, which hold any text exactly."""
    objects = [
        {"id": f"change-{number}"} | {key: value for key, value in change.items() if value}
        for number, change in enumerate(_objects(changes, ontology), 1)
    ]
    return json.dumps(objects, indent=2, ensure_ascii=False) + "\n"


def kgcl_commands(changes: Changes, ontology: Ontology) -> str:
    """One command a line. The grammar cannot escape an apostrophe, so ' is written as ’."""
    return "".join(_command(change) + "\n" for change in _objects(changes, ontology))


def _objects(changes: Changes, ontology: Ontology) -> Iterator[dict[str, str]]:
    def node(iri: str) -> str:
        return curie(iri, ontology) or iri

    style = ontology.style
    predicate = {"owl": "rdfs:subClassOf", "individuals": node(style.parent_property)}.get(
        style.kind, "skos:broader"
    )
    for new in changes.classes:
        yield {
            "type": "NodeCreation",
            "about_node": node(new.iri),
            "name": new.label,
            "language": style.tag,
        }
    for new in changes.classes:
        yield {
            "type": "EdgeCreation",
            "subject": node(new.iri),
            "predicate": predicate,
            "object": node(new.parent),
        }
        if new.definition:
            yield {
                "type": "NewTextDefinition",
                "about_node": node(new.iri),
                "new_value": new.definition,
            }
    for synonym in changes.synonyms:
        yield {
            "type": "NewSynonym",
            "about_node": node(synonym.iri),
            "new_value": synonym.text,
            "qualifier": "related" if synonym.scope == "hidden" else synonym.scope,
            "language": style.tag,
        }


def _command(change: dict[str, str]) -> str:
    def node(key: str) -> str:
        return f"<{change[key]}>" if "/" in change[key] else change[key]

    def text(key: str) -> str:
        tag = f"@{change['language']}" if change.get("language") else ""
        return "'" + " ".join(change[key].replace("'", "’").split()) + "'" + tag

    match change["type"]:
        case "NodeCreation":
            return f"create node {node('about_node')} {text('name')}"
        case "EdgeCreation":
            return f"create edge {node('subject')} {node('predicate')} {node('object')}"
        case "NewTextDefinition":
            return f"add definition {text('new_value')} to {node('about_node')}"
    return f"create {change['qualifier']} synonym {text('new_value')} for {node('about_node')}"
