"""The Library of Congress's list of headings, kept beside the store for look-up.

The list has half a million entries and a catalogue uses few of them, so only those reach the RDF.
"""

import re
import sqlite3
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path

from service.catalogue.records import Authority

FILE = "lcsh.sqlite"
_HEADING, _VARIANT, _REORDERED = range(3)
_INVERTED = re.compile(r"([^,()]+), ((?:(?! and | etc)[^,()])+)")


def natural_order(heading: str) -> str:
    """An inverted heading as running text has it; any other as it is.

    >>> natural_order("Education, Medical"), natural_order("Ethics")
    ('Medical Education', 'Ethics')
    """
    inverted = None if "--" in heading else _INVERTED.fullmatch(heading)
    return f"{inverted[2]} {inverted[1]}" if inverted else heading


def _keys(label: str, kind: int) -> Iterator[tuple[str, int]]:
    """The label case-folded, and in natural order too if it is inverted."""
    folded = label.casefold()
    yield folded, kind
    if (natural := natural_order(folded)) != folded:
        yield natural, kind + _REORDERED


def write_list(path: Path, authorities: Iterable[Authority]) -> None:
    """Store the entries under each form in which they can be found."""
    rows = sorted(
        (key, rank, entry.iri, entry.label)
        for entry in authorities
        for label, kind in [(entry.label, _HEADING), *((variant, _VARIANT) for variant in entry.variants)]
        for key, rank in _keys(label, kind)
    )
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("PRAGMA journal_mode = OFF")
        database.execute(
            "CREATE TABLE forms (key, rank, iri, label, PRIMARY KEY (key, rank, iri)) WITHOUT ROWID"
        )
        database.executemany("INSERT OR IGNORE INTO forms VALUES (?, ?, ?, ?)", rows)


class LcshList:
    """The loaded lists, with the LCSH headings that the catalogue itself holds, as one."""

    def __init__(self, files: Sequence[Path] = (), held: Iterable[Authority] = ()) -> None:
        self._files = files
        self._held: dict[str, list[tuple[int, str, str]]] = {}
        for entry in held:
            for key, rank in _keys(entry.label, _HEADING):
                self._held.setdefault(key, []).append((rank, entry.iri, entry.label))

    def matches(self, texts: Iterable[str], *, exact: bool = False) -> dict[str, Authority]:
        """For each text, the one heading that reads the same but for case; `iri` is empty if unknown.

        Unless `exact`, a variant or another word order will do. A text that fits two headings
        equally well matches neither.
        """
        forms = {text: list(_keys(text, _HEADING)) for text in texts}
        found = {key: list(self._held.get(key, ())) for keys in forms.values() for key, _ in keys}
        for database in self._databases():
            for key, rows in found.items():
                rows += database.execute("SELECT rank, iri, label FROM forms WHERE key = ?", (key,))
        matched = {}
        for text, keys in forms.items():
            fits = [
                ((own + rank, label != text), label, iri)
                for key, own in keys
                for rank, iri, label in found[key]
                if not exact or own + rank == _HEADING
            ]
            best = [(label, iri) for merit, label, iri in fits if merit == min(fits)[0]]
            if len({label for label, _ in best}) == 1:
                label, iri = max(best)
                matched[text] = Authority(iri, label)
        return matched

    def labels(self, iris: set[str]) -> dict[str, str]:
        """The headings behind id.loc.gov IRIs."""
        return {
            iri: label
            for database in (self._databases() if iris else ())
            for iri, label in database.execute("SELECT iri, label FROM forms WHERE rank = ?", (_HEADING,))
            if iri in iris
        }

    def _databases(self) -> Iterator[sqlite3.Connection]:
        # A connection for each call, as a server asks from many threads.
        for file in self._files:
            with closing(sqlite3.connect(f"{file.as_uri()}?immutable=1", uri=True)) as database:
                yield database
