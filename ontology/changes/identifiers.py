"""IRIs for new classes in the ontology's own pattern, and their short forms."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable
from itertools import count

from ontology.reading.properties import local_name
from ontology.reading.records import Ontology
from ontology.reading.statements import OBO

_NUMBERED = re.compile(r"(.*?[#/:][^\d#/:]*)(\d+)")
_OBO_TERM = re.compile(re.escape(OBO) + r"([A-Za-z]+)_(\w+)")


class Minter:
    """Hands out unused IRIs: the next number, or the label's words, as the ontology does it.

    >>> from ontology.reading import OntologyClass
    >>> fever = OntologyClass("https://example.org/ILL_0041", "fever")
    >>> Minter(Ontology((fever,))).mint("hay fever", fever.iri)
    'https://example.org/ILL_0042'
    """

    def __init__(self, ontology: Ontology, reserved: Iterable[str] = ()) -> None:
        iris = list(ontology.by_iri)
        self._taken = {*iris, *reserved}
        # A release often holds classes of other ontologies, whose IRIs are not ours to extend.
        name = local_name(ontology.iri.rstrip("/#")).partition(".")[0].lower()
        self._named = [iri for iri in iris if name and name in iri.lower()]
        own = self._named or iris
        numbered = [match for iri in own if (match := _NUMBERED.fullmatch(iri))]
        self._numbered = 2 * len(numbered) > len(own)
        self._stems = Counter(map(self._stem, own))
        self._underscores = 3 * sum("_" in local_name(iri) for iri in own) > len(own)
        usual = self._stems.most_common(1)[0][0]
        digits = [match[2] for match in numbered if self._named or match[1] == usual]
        highest = max(digits, key=int, default="0")
        self._width = len(highest)
        self._numbers = count(int(highest) + 1)

    def _stem(self, iri: str) -> str:
        match = _NUMBERED.fullmatch(iri) if self._numbered else None
        return match[1] if match else iri.removesuffix(local_name(iri))

    def mint(self, label: str, parent: str) -> str:
        """An IRI for a new class under `parent`."""
        stem = self._stem(parent)
        if not (self._named and stem in self._stems):
            stem = self._stems.most_common(1)[0][0]
        if self._numbered:
            offers = (f"{stem}{number:0{self._width}}" for number in self._numbers)
        else:
            words = [w[0].upper() + w[1:] for w in re.findall(r"\w+", re.sub("['’]", "", label))]
            name = ("_" if self._underscores else "").join(words) or "Class"
            offers = (f"{stem}{name}{n if n > 1 else ''}" for n in count(1))
        iri = next(offer for offer in offers if offer not in self._taken)
        self._taken.add(iri)
        return iri


def curie(iri: str, ontology: Ontology) -> str | None:
    """The short form of an IRI, by the OBO convention or the file's own prefixes.

    >>> curie("http://purl.obolibrary.org/obo/DOID_4", Ontology(()))
    'DOID:4'
    """
    if match := _OBO_TERM.fullmatch(iri):
        return f"{match[1]}:{match[2]}"
    for prefix, namespace in sorted(ontology.style.prefixes, key=lambda pair: -len(pair[1])):
        if iri.startswith(namespace) and re.fullmatch(r"[\w.-]+", iri[len(namespace) :]):
            return f"{prefix}:{iri[len(namespace) :]}"
    return None


def expand(identifier: str, ontology: Ontology) -> str:
    """The IRI that a short form stands for; any other text as it is.

    >>> from ontology.reading import OntologyClass
    >>> expand("DOID:9", Ontology((OntologyClass("http://purl.obolibrary.org/obo/DOID_4", "disease"),)))
    'http://purl.obolibrary.org/obo/DOID_9'
    """
    prefix, _, local = identifier.partition(":")
    if local.isalnum() and any(iri.startswith(f"{OBO}{prefix}_") for iri in ontology.by_iri):
        return f"{OBO}{prefix}_{local}"
    namespace = dict(ontology.style.prefixes).get(prefix)
    return namespace + local if namespace and local else identifier.removeprefix("<").removesuffix(">")
