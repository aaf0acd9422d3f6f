"""The workspace's RDF: pieces of N-Triples, which are the truth, and the store built from them.

Pieces mint our own IRIs under `LOCAL`, and the store holds them under the base IRI, so the base can change
without loss. No triple stands in two graphs, which makes the union of the graphs their merge.
"""

from __future__ import annotations

import hashlib
import json
import mmap
import tempfile
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyoxigraph as ox

from ontology.namespaces import LOCAL
from ontology.vocabulary import vocabulary_ntriples

if TYPE_CHECKING:
    from service.change import Change
    from service.state import State
    from service.workspace import Workspace

TRIPLES = "triples.nt"


def graph_iri(base_iri: str, graph: str) -> str:
    return f"{base_iri}graph/{graph}"


def pieces(state: State, graph: str) -> dict[str, Path]:
    """The N-Triples file of each piece of a graph. Its folder may hold other files of its owner's."""
    return {piece: folder / TRIPLES for piece, folder in state.under(f"graphs/{graph}").items()}


def add_piece(change: Change, graph: str, piece: str) -> Path:
    """The N-Triples file to write for a piece, which replaces any piece of that name."""
    return change.add(f"graphs/{graph}/{piece}", replace=True) / TRIPLES


def remove_piece(change: Change, graph: str, piece: str) -> None:
    change.remove(f"graphs/{graph}/{piece}")


def store_folder(workspace: Workspace) -> Path | None:
    """The folder of the current store, rebuilt first if it is out of date. None where there is no RDF yet."""
    state = workspace.state()
    if not state.under("graphs"):
        return None
    if not _is_current(state):
        with workspace.change() as change:
            pass  # Every change ends by refreshing the store.
        state = change.state()
    return state.parts["store"] / "db"


def open_store(workspace: Workspace) -> ox.Store:
    """The current store, read-only."""
    return read_store(store_folder(workspace))


@lru_cache(maxsize=1)
def read_store(folder: Path | None) -> ox.Store:
    return ox.Store() if folder is None else ox.Store.read_only(str(folder))


def refresh_store(change: Change) -> None:
    """Bring the store in line with the pieces, in a copy: a store must not be written while it is read."""
    state = change.state()
    if _is_current(state):
        return
    old, new = _built_from(state), _recipe(state)
    files = {name: folder / TRIPLES for name, folder in state.under("graphs").items()}
    folder = change.add("store", replace=True)
    kept: set[str] = set()
    emptied: set[str] = set()
    if old and old["setting"] == new["setting"]:
        emptied = {_graph(name) for name, part in old["pieces"].items() if new["pieces"].get(name) != part}
        kept = {name for name in old["pieces"] if _graph(name) not in emptied}
        # Deleting is slower than loading, so a copy pays only where most of it stays.
        if sum(old["bytes"][name] for name in kept) < 0.8 * sum(old["bytes"].values()):
            kept = set()
    if kept:
        ox.Store.read_only(str(state.parts["store"] / "db")).backup(folder / "db")
    store = ox.Store(folder / "db")
    if not kept:
        vocab = ox.NamedNode(graph_iri(state.base_iri, "vocab"))
        store.load(vocabulary_ntriples(state.base_iri), ox.RdfFormat.N_TRIPLES, to_graph=vocab)
    for graph in emptied if kept else ():
        store.remove_graph(ox.NamedNode(graph_iri(state.base_iri, graph)))
    for name in sorted(files.keys() - kept):
        _load(store, files[name], _graph(name), state.base_iri, folder)
    store.optimize()
    store.flush()
    del store  # Closes it.
    sizes = {name: file.stat().st_size for name, file in files.items()}
    (folder / "built.json").write_text(json.dumps(new | {"bytes": sizes}), encoding="utf-8")


def _graph(piece: str) -> str:
    return piece.partition("/")[0]


def _recipe(state: State) -> dict[str, Any]:
    return {
        "setting": [state.base_iri, ox.__version__.rpartition(".")[0], _vocabulary_digest()],
        "pieces": {name: folder.name for name, folder in state.under("graphs").items()},
    }


@lru_cache
def _vocabulary_digest() -> str:
    return hashlib.sha256(vocabulary_ntriples()).hexdigest()


def _is_current(state: State) -> bool:
    return _recipe(state).items() <= (_built_from(state) or {}).items()


def _built_from(state: State) -> dict[str, Any] | None:
    try:
        built: dict[str, Any] = json.loads((state.parts["store"] / "built.json").read_bytes())
    except (KeyError, FileNotFoundError):
        return None
    return built


def _load(store: ox.Store, file: Path, graph: str, base_iri: str, scratch: Path) -> None:
    if not file.stat().st_size:
        return
    local, base = f"<{LOCAL}".encode(), f"<{base_iri}".encode()
    target = ox.NamedNode(graph_iri(base_iri, graph))
    with file.open("rb") as source, tempfile.TemporaryDirectory(dir=scratch) as temporary:
        with mmap.mmap(source.fileno(), 0, access=mmap.ACCESS_READ) as content:
            has_local_iris = content.find(local) >= 0
        if has_local_iris:
            file = Path(temporary) / TRIPLES
            with file.open("wb") as rebased:
                while block := source.read(1 << 24) + source.readline():
                    rebased.write(block.replace(local, base))
        store.bulk_load(path=file, format=ox.RdfFormat.N_TRIPLES, to_graph=target)
