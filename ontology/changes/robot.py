"""Changes as the rows of a ROBOT template."""

from __future__ import annotations

from collections import defaultdict

from ontology.changes.records import Changes
from ontology.changes.triples import as_statements
from ontology.reading.properties import local_name
from ontology.reading.records import Ontology
from ontology.reading.statements import DEFINITION, LABEL, SKOS, SUBCLASS_OF, TYPE

_HEADINGS = {SUBCLASS_OF: "parent", DEFINITION: "definition"}


def robot_template(changes: Changes, ontology: Ontology) -> list[list[str]]:
    """Headings, template strings, then a row for each new class and each new synonym."""
    style = ontology.style
    added = as_statements(changes, style)
    annotation = f"AL {{}}@{style.tag}" if style.tag else "A {}"
    columns = {"ID": "ID", "TYPE": "type"}
    rows: dict[str, list[dict[str, str]]] = defaultdict(list)
    kind = {"owl": "class", "individuals": style.member_of or "individual"}.get(style.kind, SKOS + "Concept")

    def put(subject: str, predicate: str, template: str, value: str) -> None:
        columns.setdefault(template, _HEADINGS.get(predicate, local_name(predicate)))
        # A second value takes a second row: splitting a cell would break text that holds the bar.
        if not rows[subject] or template in rows[subject][-1]:
            rows[subject].append({"ID": subject, "TYPE": kind})
        rows[subject][-1][template] = value

    for predicate, texts in added.texts.items():
        for subject, value, _ in texts:
            plain_label = predicate == LABEL and not style.tag
            put(subject, predicate, "LABEL" if plain_label else annotation.format(predicate), value)
    for predicate, links in added.links.items():
        if predicate != TYPE:
            link = "I" if style.kind == "individuals" else "AI"
            # "SC %" reads Manchester syntax, in which "#" opens a comment; "CI" reads a bare IRI.
            subclass = "CI" if any("#" in target for _, target in links) else "SC %"
            template = subclass if predicate == SUBCLASS_OF else f"{link} {predicate}"
            for subject, target in links:
                put(subject, predicate, template, target)
    body = [[row.get(key, "") for key in columns] for group in rows.values() for row in group]
    return [list(columns.values()), list(columns), *body]
