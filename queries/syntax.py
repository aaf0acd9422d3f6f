"""The little SPARQL syntax that the client needs: writing terms, and finding a query's parts."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from tracer.errors import InputError

_NOT_IN_IRI = r'<>"{}|^`\\\x00-\x20'
_ABSOLUTE_IRI = re.compile(rf"[A-Za-z][A-Za-z0-9+.-]*:[^{_NOT_IN_IRI}]*")
# Strings, IRIs and comments may hold anything, so they are matched whole and never looked into.
_OPAQUE = "|".join(
    [
        r'"""(?:[^"\\]|\\.|"(?!""))*+"""',
        r"'''(?:[^'\\]|\\.|'(?!''))*+'''",
        r'"(?:[^"\\\n]|\\.)*+"',
        r"'(?:[^'\\\n]|\\.)*+'",
        rf"<[^{_NOT_IN_IRI}]*+>",
        r"\\.",
        r"(?P<comment>#[^\r\n]*)",
    ]
)
_COMMENT = re.compile(_OPAQUE, re.DOTALL)
_PLACEHOLDER = re.compile(rf"{_OPAQUE}|\$(?P<name>\w+)", re.DOTALL)
_PROLOGUE = re.compile(r"(?:\s*(?:PREFIX\s+[^\s:]*:|BASE)\s*<[^>]*>)*+\s*", re.IGNORECASE)
_DATASET = re.compile(
    rf"{_OPAQUE}|(?P<clause>(?<![\w?$:-])FROM(?:\s+NAMED)?(?:\s*<[^>]*>|\s+[\w-]*:[\w.-]*))",
    re.IGNORECASE | re.DOTALL,
)
_ESCAPES = str.maketrans({"\\": "\\\\", '"': '\\"', "\n": "\\n", "\r": "\\r", "\t": "\\t"})


def literal(text: str) -> str:
    r"""Any text as a string literal, in SPARQL, Turtle or N-Triples.

    >>> print(literal('a "quoted" word'))
    "a \"quoted\" word"
    """
    return f'"{text.translate(_ESCAPES)}"'


def iri(text: str) -> str:
    """An absolute IRI in angle brackets. IRIs have no escapes, so anything else is refused."""
    if not _ABSOLUTE_IRI.fullmatch(text):
        raise InputError(f"{text!r} is not an IRI. Give a whole one, such as http://example.org/a.")
    return f"<{text}>"


def substitute(text: str, term: Callable[[str], str]) -> str:
    """Replace each `$name` that is not inside a string, an IRI or a comment by `term(name)`."""
    return _PLACEHOLDER.sub(lambda found: term(found["name"]) if found["name"] else found[0], text)


@dataclass(frozen=True)
class Parts:
    """A query taken apart so that its body can stand inside another query."""

    prologue: str
    dataset: str
    body: str

    @property
    def form(self) -> str:
        """The first keyword, such as SELECT or ASK."""
        found = re.match(r"[A-Za-z]+", self.body)
        return found[0].upper() if found else ""

    def wrapped(self, head: str, condition: str = "", tail: str = "") -> str:
        """A query over this one's rows."""
        return f"{self.prologue}{head} {self.dataset} WHERE {{ {{ {self.body}\n}} {condition} }} {tail}"


def without_comments(text: str) -> str:
    """The query less its comments."""
    return _COMMENT.sub(lambda found: "" if found["comment"] else found[0], text)


def take_apart(text: str) -> Parts:
    """Split off the declarations and FROM clauses, which a subquery may not have."""
    bare = without_comments(text)
    prologue = found[0] if (found := _PROLOGUE.match(bare)) else ""
    rest = bare[len(prologue) :]
    dataset = " ".join(found["clause"] for found in _DATASET.finditer(rest) if found["clause"])
    body = _DATASET.sub(lambda found: "" if found["clause"] else found[0], rest)
    return Parts(prologue, dataset, body)
