"""The IRIs that we mint. All are plain paths under BASE + "id/", and follow from content alone."""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from ontology.namespaces import LOCAL

if TYPE_CHECKING:
    from tracer.series import Period
    from tracer.settings import Settings

_UNSAFE = re.compile(r"[^A-Za-z0-9-]")
_LONGEST_SEGMENT = 200
_LONGEST_HINT = 40


def digest(*parts: object) -> str:
    """Sixteen hex digits that identify some plain data, the same on every machine."""
    return hashlib.sha256(json.dumps(parts, sort_keys=True).encode()).hexdigest()[:16]


def settings_json(settings: Settings) -> str:
    """Every setting, spelled so that equal settings give equal text."""
    return json.dumps(settings.to_json() | {"floor": float(settings.floor)}, sort_keys=True)


def segment(text: str) -> str:
    """Any text as one path segment; different texts give different segments.

    There is no percent-encoding, because proxies and web frameworks decode it at will, and
    no dot, so that a word can neither climb the path nor pass for a format suffix.

    >>> [segment(word) for word in ("climate change", "and/or", "data.ttl", "café")]
    ['climate_change', 'and~2for', 'data~2ettl', 'caf~c3~a9']
    """
    escaped = _UNSAFE.sub(_escape, text)
    if not 0 < len(escaped) <= _LONGEST_SEGMENT:
        return f"{escaped[:_LONGEST_HINT]}~~{digest(text)}"
    return escaped


def _escape(match: re.Match[str]) -> str:
    if match[0] == " ":
        return "_"
    return "".join(f"~{byte:02x}" for byte in match[0].encode("utf-8", "surrogatepass"))


def trace_key(fingerprint: str, settings: Settings, seeds: Iterable[str]) -> str:
    """The last segment of a trace's IRI: a hint for people, then a digest of all that made it."""
    ordered = sorted(set(seeds))
    hint = "-".join(re.findall(r"[a-z0-9]+", " ".join(ordered).lower()))[:_LONGEST_HINT]
    return f"{hint}-{digest(fingerprint, settings_json(settings), ordered)}".lstrip("-")


@dataclass(frozen=True)
class Iris:
    """Our IRIs under one base, which ends with a slash.

    >>> Iris("https://example.org/ct/").word("acid rain")
    'https://example.org/ct/id/word/acid_rain'
    """

    base: str = LOCAL

    def trace(self, key: str) -> str:
        """A trace. Its networks, edges, swaps and links have paths below it."""
        return f"{self.base}id/trace/{key}"

    def word(self, text: str) -> str:
        """A word or phrase, shared by all series."""
        return f"{self.base}id/word/{segment(text)}"

    def period(self, period: Period) -> str:
        """A span of years, shared by all series."""
        return f"{self.base}id/period/{period.start}-{period.end}"

    def series(self, fingerprint: str) -> str:
        """A series, known by its content and not by its name."""
        return f"{self.base}id/series/{segment(fingerprint[:16])}"

    def method(self, name: str) -> str:
        """A tracing method."""
        return f"{self.base}id/method/{segment(name)}"

    def settings(self, settings: Settings) -> str:
        """One choice of method and settings."""
        return f"{self.base}id/settings/{digest(settings_json(settings))}"

    def software(self, version: str) -> str:
        """One version of Conceptrace."""
        return f"{self.base}id/software/{segment(version.replace('.', '-'))}"

    def tracing(self, fingerprint: str, settings: Settings, version: str) -> str:
        """The activity of tracing in one series, with one choice of settings, by one version."""
        return f"{self.base}id/tracing/{digest(fingerprint, settings_json(settings), version)}"

    def dataset(self, *path: str) -> str:
        """The whole data set, or one of its parts, as VoID describes them."""
        return "/".join([f"{self.base}id/dataset", *path])
