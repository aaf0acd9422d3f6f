"""The published RDF as files and streams. Nothing here holds a graph in memory."""

from __future__ import annotations

import gzip
import os
import zlib
from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import IO, TYPE_CHECKING, Any, cast

import pyoxigraph as ox

from ontology.namespaces import PREFIXES
from service.files import COMPRESSION_SUFFIXES, replacing
from service.graphs import graph_iri, open_store
from tracer.errors import ExistsError, InputError, NotFoundError

if TYPE_CHECKING:
    from service.workspace import Workspace

GRAPHS = ("vocab", "catalogue", "traces", "evaluation")
FORMATS = {
    "nquads": ox.RdfFormat.N_QUADS,
    "ntriples": ox.RdfFormat.N_TRIPLES,
    "turtle": ox.RdfFormat.TURTLE,
    "trig": ox.RdfFormat.TRIG,
    "rdfxml": ox.RdfFormat.RDF_XML,
    "jsonld": ox.RdfFormat.JSON_LD,
}
_BATCH = 5000
# IRIs repeat so much that the fastest level already leaves a twentieth.
_COMPRESSION = 1


def filled_graphs(workspace: Workspace) -> list[str]:
    """The names of the graphs that hold anything."""
    names = {piece.partition("/")[0] for piece in workspace.state().under("graphs")}
    # The store adds the vocabulary to whatever else there is.
    return ["vocab", *sorted(names - {"vocab"})] if names else []


def _statements(workspace: Workspace, graphs: Sequence[str] | None, syntax: str) -> Iterator[Any]:
    """Quads, or triples for a syntax without graphs.

    Refuses at once, so that a server can still answer with an error status.
    """
    if syntax not in FORMATS:
        raise InputError(f'There is no RDF syntax "{syntax}". Choose from: {", ".join(FORMATS)}.')
    filled = filled_graphs(workspace)
    graphs = [graphs] if isinstance(graphs, str) else graphs
    for name in graphs or ():
        if name not in filled:
            raise NotFoundError(
                f'There is no graph "{name}". This workspace has: {", ".join(filled) or "none"}.'
            )
    store, base = open_store(workspace), workspace.state().base_iri
    chosen = [ox.NamedNode(graph_iri(base, name)) for name in dict.fromkeys(graphs or filled)]
    quads = (quad for graph in chosen for quad in store.quads_for_pattern(None, None, None, graph))
    return quads if FORMATS[syntax].supports_datasets else (quad.triple for quad in quads)


def dump(
    workspace: Workspace,
    graphs: Sequence[str] | None = None,
    syntax: str = "nquads",
    *,
    compress: bool = False,
) -> Iterator[bytes]:
    """Some graphs, or all, as blocks of N-Quads or N-Triples, with gzip if asked.

    The blocks must all be taken in one thread.
    """
    if syntax not in ("nquads", "ntriples"):
        raise InputError(f'A dump is "nquads" or "ntriples", not "{syntax}". Use `export` for the others.')
    statements = _statements(workspace, graphs, syntax)
    blocks = iter(lambda: ox.serialize(islice(statements, _BATCH), format=FORMATS[syntax]) or b"", b"")
    return _gzipped(blocks) if compress else blocks


def _gzipped(blocks: Iterator[bytes]) -> Iterator[bytes]:
    compressor = zlib.compressobj(_COMPRESSION, wbits=16 + zlib.MAX_WBITS)
    yield from filter(None, map(compressor.compress, blocks))
    yield compressor.flush()


def write_graphs(workspace: Workspace, out: IO[bytes], graphs: Sequence[str] | None, syntax: str) -> None:
    """Write some graphs, or all, to an open file in any of `FORMATS`."""
    if not filled_graphs(workspace):
        raise NotFoundError("Nothing is published yet. Start with `conceptrace publish`.")
    statements = _statements(workspace, graphs, syntax)
    ox.serialize(statements, out, FORMATS[syntax], prefixes=PREFIXES)


def export(
    workspace: Workspace,
    path: str | os.PathLike[str],
    *,
    graphs: Sequence[str] | None = None,
    syntax: str | None = None,
    replace: bool = False,
) -> Path:
    """Write the published RDF to a file, which appears only once it is whole.

    The syntax follows from the name (.nq, .nt, .ttl, .trig, .rdf, .jsonld), and .gz after it compresses.
    """
    path = Path(path).expanduser()
    if path.suffix.lower() in {*COMPRESSION_SUFFIXES, ".zip"} - {".gz"}:
        raise InputError(f"An export cannot be packed as {path.suffix}. End its name in .gz to compress it.")
    syntax = syntax or _syntax_of(path)
    if path.is_file() and not replace:
        raise ExistsError(f"{path} exists already. Add --replace to replace it.")
    if not path.parent.is_dir():
        raise NotFoundError(f"There is no folder {path.parent} to write {path.name} in.")
    with replacing(path) as draft, draft.open("wb") as out:
        if path.suffix.lower() == ".gz":
            with gzip.GzipFile("", "wb", _COMPRESSION, out, mtime=0) as compressed:
                write_graphs(workspace, cast(IO[bytes], compressed), graphs, syntax)
        else:
            write_graphs(workspace, out, graphs, syntax)
    return path


def _syntax_of(path: Path) -> str:
    suffixes = {f".{form.file_extension}": name for name, form in FORMATS.items()}
    suffix = Path(path.name.lower().removesuffix(".gz")).suffix
    if suffix not in suffixes:
        raise InputError(
            f'The name "{path.name}" tells no RDF syntax. End it in {", ".join(suffixes)}, or add --format.'
        )
    return suffixes[suffix]
