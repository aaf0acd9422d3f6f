"""When two spellings are one name, and which classes bear a name."""

from __future__ import annotations

import re
from collections import defaultdict
from functools import lru_cache

from ontology.reading.records import Ontology, OntologyClass
from tracer.text import normalise, tokenise

_NOT_PLURALS = frozenset(
    """acoustics aesthetics alias arms atlas bias canvas customs diabetes economics electronics
    ethics genetics goods graphics herpes lens linguistics logistics mathematics means measles
    mechanics news optics pancreas physics politics rabies robotics semantics series species
    statistics""".split()  # noqa: SIM905
)
_IRREGULAR_PLURALS = {
    "bacteria": "bacterium",
    "children": "child",
    "corpora": "corpus",
    "criteria": "criterion",
    "feet": "foot",
    "fungi": "fungus",
    "indices": "index",
    "matrices": "matrix",
    "men": "man",
    "mice": "mouse",
    "phenomena": "phenomenon",
    "teeth": "tooth",
    "women": "woman",
}
# Both spellings go to one key, which need not be a word: "disease" and "diseases" to "diseas".
_SPELLINGS = [
    (re.compile(pattern), replacement)
    for pattern, replacement in (
        (r"(?<=...[iy])z(?=e$|ed$|er$|ing$|ation)", "s"),
        (r"(?<=..[^f])our(?=$|al$|hood$|ing$)", "or"),
        (r"(?<=..[bt])re$", "er"),
        (r"(?<=gram)me$|(?<=..log)ue$", ""),
        (r"(?<=..)ence$", "ense"),
        (r"(?<=...e)ll(?=ing$|ed$)", "l"),
        (r"ae(?=m|d|sth|ol|col)|oe(?=dem|soph|str|a$|tal$|tus$|liac)", "e"),
        (r"(?<=..)ie$", "y"),
        (r"(?<=...s)is$|(?<=..[sxzo])e$|(?<=[cs]h)e$", ""),
    )
]
_QUALIFIER = re.compile(r"(?<=\S) (?:\([^()]*\)|\[[^][]*\])$")
_PLURAL_ACRONYM = re.compile(r"(?<=[A-Z]{2})s\b")


@lru_cache(maxsize=1 << 16)
def fold(word: str) -> str:
    """One key for a normalised word's singular and plural, British and American."""
    if word in _IRREGULAR_PLURALS:
        word = _IRREGULAR_PLURALS[word]
    elif (
        len(word) > 3
        and word.endswith("s")
        and not word.endswith(("ss", "us", "is"))
        and word not in _NOT_PLURALS
    ):
        word = word[:-1]
    for pattern, replacement in _SPELLINGS:
        word = pattern.sub(replacement, word)
    return word


@lru_cache(maxsize=1 << 16)
def name_words(text: str) -> tuple[str, ...]:
    """The normalised words of a name, hyphenated ones taken apart."""
    return tuple(part for word in tokenise(text) for part in word.split("-"))


def name_key(text: str) -> tuple[str, ...]:
    """A name's words, without what case, hyphens, plurals and British spelling add.

    >>> name_key("Brain-Tumours") == name_key("brain tumor")
    True
    """
    return tuple(map(fold, name_words(text)))


def unqualified(name: str) -> str:
    """A name as running text has it.

    >>> unqualified("Mercury (planet)")
    'Mercury'
    """
    return _QUALIFIER.sub("", name.strip())


def is_acronym(name: str) -> bool:
    """Whether a name is one short word, mostly in capitals."""
    return len(name) <= 10 and " " not in name and sum(map(str.isupper, name)) * 2 > len(name) > 1


@lru_cache(maxsize=1 << 16)
def identity(name: str) -> str:
    """What all spellings of a name share. "AIDS" is no plural of "aid", and "C++" is not "C"."""
    words = name_words(_PLURAL_ACRONYM.sub("", name)) if is_acronym(name) else name_key(name)
    # "data set" is "dataset", but "type 1 2" is not "type 12".
    joined = re.sub(r"(?<!\d) | (?!\d)", "", " ".join(words).replace(".", " "))
    return joined + "".join(sign for sign in name if sign in "+#")


class Names:
    """Every label and synonym of an ontology, for look-up in any spelling.

    >>> names = Names(Ontology((OntologyClass("urn:tumour", "Brain tumour"),)))
    >>> [entry.iri for entry in names.known("brain-tumors")]
    ['urn:tumour']
    """

    def __init__(self, ontology: Ontology) -> None:
        self._exact: dict[str, dict[str, OntologyClass]] = defaultdict(dict)
        self._folded: dict[str, dict[str, OntologyClass]] = defaultdict(dict)
        for entry in ontology.classes:
            for name in entry.names:
                for form in {name, unqualified(name)}:
                    self._exact[normalise(form)][entry.iri] = entry
                    self._folded[identity(form)][entry.iri] = entry
        self._exact.pop("", None)
        self._folded.pop("", None)

    def known(self, term: str) -> tuple[OntologyClass, ...]:
        """The classes that bear this name: active before deprecated, then those it labels."""
        plain, key = normalise(term), identity(term)
        exact = self._exact.get(plain, {})
        # A term typed in lower case may be an acronym, which must not be read as a plural.
        if any(is_acronym(n) and normalise(n) == plain for e in exact.values() for n in e.names):
            key = identity(term.upper())
        found = self._folded.get(key, {}) | exact
        return tuple(sorted(found.values(), key=lambda e: (e.deprecated, identity(e.label) != key, e.iri)))

    def __contains__(self, term: str) -> bool:
        return bool(self.known(term))
