"""Fetch the ontologies that one imports, for users who ask for that."""

from __future__ import annotations

from http.client import HTTPException
from pathlib import Path
from urllib.parse import urljoin, urlsplit
from urllib.request import Request, urlopen
from xml.etree import ElementTree

from ontology.reading.guards import MAX_BYTES
from ontology.reading.statements import IMPORTS, OBO, OWL, Statements
from ontology.reading.syntaxes import parse
from tracer.errors import ConceptraceError, InputError, LimitError, RemoteError
from tracer.progress import note

MAX_IMPORTS = 200
TIMEOUT_SECONDS = 60
_ACCEPT = "application/rdf+xml, text/turtle;q=0.9, application/owl+xml;q=0.8, */*;q=0.1"


def declared_imports(found: Statements) -> list[str]:
    """What a file imports, as it names them."""
    return list(dict.fromkeys(target for _, target in found.links[IMPORTS]))


def include_imports(found: Statements, path: Path) -> list[str]:
    """Add what the file at `path` imports, at any depth, and return those that could not be had.

    A copy named in the catalog-v001.xml beside the file (Protégé and the ODK write one) comes
    before the web.
    """
    home = path.resolve().as_uri()
    copies = _catalog(path.resolve().with_name("catalog-v001.xml"))
    waiting = [(target, home) for target in declared_imports(found)]
    seen, left_out = {home, *found.instances(OWL + "Ontology")}, []
    while waiting:
        target, importer = waiting.pop(0)
        if target in seen:
            continue
        seen.add(target)
        if len(seen) > MAX_IMPORTS:
            raise LimitError(f"{path.name} imports more than {MAX_IMPORTS} ontologies.")
        try:
            url = copies.get(target) or _address(target, importer)
            note(f"Importing {url}")
            imported = parse(_fetch(url), target, url)
        except ConceptraceError as error:
            note(str(error))
            left_out.append(target)
            continue
        waiting += [(inner, url) for inner in declared_imports(imported)]
        found.include(imported, f"-{len(seen)}")
    return left_out


def _catalog(path: Path) -> dict[str, str]:
    if not path.is_file():
        return {}
    try:
        entries = ElementTree.parse(path).iterfind(".//{*}uri[@name][@uri]")
    except ElementTree.ParseError as error:
        raise InputError(f"{path} is not valid XML: {error}") from None
    return {entry.attrib["name"]: urljoin(path.as_uri(), entry.attrib["uri"]) for entry in entries}


def _address(target: str, importer: str) -> str:
    try:
        # OBO files may import by bare name, as in "import: bfo".
        url = f"{OBO}{target}.owl" if target.isalnum() else urljoin(importer, target)
        scheme = urlsplit(url).scheme
    except ValueError:
        raise InputError(f"{target} is not an address.") from None
    if scheme in ("http", "https") or (scheme == "file" and importer.startswith("file:")):
        return url
    raise InputError(f"{target} is not a web address, so it was not fetched.")


def _fetch(url: str) -> bytes:
    try:
        with urlopen(Request(url, headers={"Accept": _ACCEPT}), timeout=TIMEOUT_SECONDS) as source:
            content: bytes = source.read(MAX_BYTES + 1)
    except (OSError, HTTPException, ValueError) as error:
        raise RemoteError(f"{url} could not be fetched: {error}") from None
    if len(content) > MAX_BYTES:
        raise LimitError(f"{url} is larger than {MAX_BYTES:,} bytes.")
    return content
