"""What plays the part of classes in a file, and which lie under which."""

from __future__ import annotations

import re
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass

from ontology.reading.properties import properties_named
from ontology.reading.records import Kind, Style
from ontology.reading.statements import (
    OBO_IN_OWL,
    OWL,
    RDF,
    RDFS,
    SKOS,
    SKOS_XL,
    SUBCLASS_OF,
    TYPE,
    Statements,
)

_NOT_CLASSES = ("_:", OWL, RDF, RDFS, SKOS, SKOS_XL, OBO_IN_OWL)
_UPWARD = re.compile(r"^(is.?)?(sub.+of|part.?of|child.?of)$|broader|parent|^is.?a$", re.IGNORECASE)


@dataclass(frozen=True)
class Hierarchy:
    """Members, and (child, parent) pairs that may reach beyond them."""

    members: set[str]
    edges: list[tuple[str, str]]
    style: Style

    def parents_among(self, kept: Collection[str]) -> dict[str, tuple[str, ...]]:
        """Each kept member's nearest kept ancestors, passing over those without a label."""
        above = defaultdict(set)
        for child, parent in self.edges:
            above[child].add(parent)

        def nearest(member: str) -> tuple[str, ...]:
            seen, waiting = {member}, [member]
            while waiting:
                new = above[waiting.pop()] - seen
                seen |= new
                waiting += [node for node in new if node not in kept]
            return tuple(sorted(node for node in seen - {member} if node in kept))

        return {member: nearest(member) for member in kept}


def find_hierarchy(found: Statements) -> Hierarchy:
    """Classes, concepts or linked individuals: whichever the file has most of."""
    candidates = (_classes(found), _concepts(found), _individuals(found))
    return max(candidates, key=lambda candidate: len(candidate.members))


def _named(nodes: Iterable[str]) -> set[str]:
    return {node for node in nodes if not node.startswith(_NOT_CLASSES)}


def _commonest(values: Iterable[str]) -> str:
    counts = Counter(sorted(values))
    return counts.most_common(1)[0][0] if counts else ""


def _classes(found: Statements) -> Hierarchy:
    edges = list(found.links[SUBCLASS_OF])
    members = _named([*found.instances(OWL + "Class", RDFS + "Class"), *(s for s, _ in edges)])
    # A class defined as "an X that ..." lies under X: lead the way there through the blank nodes.
    edges += [pair for pair in found.links[OWL + "equivalentClass"] if pair[1].startswith("_:")]
    first, rest = dict(found.links[RDF + "first"]), dict(found.links[RDF + "rest"])
    for expression, cell in found.links[OWL + "intersectionOf"]:
        while cell in first:
            edges.append((expression, first.pop(cell)))
            cell = rest.get(cell, "")
    return Hierarchy(members, edges, Style("owl"))


def _concepts(found: Statements) -> Hierarchy:
    edges = found.links[SKOS + "broader"] + [(b, a) for a, b in found.links[SKOS + "narrower"]]
    kinds = [child for child, parent in found.links[SUBCLASS_OF] if parent == SKOS + "Concept"]
    members = _named([*found.instances(SKOS + "Concept", *kinds), *(node for edge in edges for node in edge)])
    scheme = _commonest(target for s, target in found.links[SKOS + "inScheme"] if s in members)
    kind: Kind = "skos-xl" if found.links[SKOS_XL + "prefLabel"] else "skos"
    return Hierarchy(members, edges, Style(kind, member_of=scheme))


def _individuals(found: Statements) -> Hierarchy:
    individuals = _named(found.instances(OWL + "NamedIndividual"))
    upward = {
        predicate: [pair for pair in found.links[predicate] if individuals.issuperset(pair)]
        for predicate in properties_named(found, found.links, _UPWARD)
        if predicate != SKOS + "broader"
    }
    if not any(upward.values()):
        return Hierarchy(set(), [], Style())
    predicate = max(upward, key=lambda name: len(upward[name]))
    edges = upward[predicate]
    for pair in found.links[OWL + "inverseOf"]:
        if predicate in pair:
            inverse = pair[pair[0] == predicate]
            edges = edges + [(child, parent) for parent, child in found.links[inverse]]
    linked = {node for edge in edges for node in edge}
    kind = _commonest(t for s, t in found.links[TYPE] if s in linked and not t.startswith(OWL))
    members = _named([*linked, *found.instances(kind)])
    return Hierarchy(members, edges, Style("individuals", parent_property=predicate, member_of=kind))
