"""The workspace's RDF: pieces of N-Triples, which are the truth, and the store built from them.

Pieces mint our own IRIs under `LOCAL`, and the store holds them under the base IRI, so the base can change
without loss. No triple stands in two graphs, which makes the union of the graphs their merge.
"""

from __future__ import annotations

import hashlib
import json
from functools import lru_cache
from pathlib import Path
from typing import TYPE_CHECKING, Any

import pyoxigraph as ox

from ontology.vocabulary import vocabulary_ntriples
from service.loading import Difference, Loader, bytes_in

if TYPE_CHECKING:
    from service.change import Change
    from service.state import State
    from service.workspace import Workspace

TRIPLES = "triples.nt"
MOST_BYTES_COMPARED = 400_000_000
ALWAYS_COMPACTED_BYTES = 20_000_000
MOST_PATCHES = 8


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
    built, recipe = _built_from(state), _recipe(state)
    folder = change.add("store", replace=True)
    files = _files(state)
    size = bytes_in(files.values())
    same_setting = built and built["setting"] == recipe["setting"] and _is_current(change.before)
    patch = _patch(_files(change.before), files) if same_setting else None
    if built and patch:
        ox.Store.read_only(str(state.parts["store"] / "db")).backup(folder / "db")
        patches = [*built.get("patches", ()), sum(d.bytes_removed + d.bytes_added for d in patch.values())]
        store = ox.Store(folder / "db")
    else:
        patch, patches = _differences({}, files), [size]
        store = ox.Store(folder / "db")
        vocab = ox.NamedNode(graph_iri(state.base_iri, "vocab"))
        store.load(vocabulary_ntriples(state.base_iri), ox.RdfFormat.N_TRIPLES, to_graph=vocab)
    for graph, difference in patch.items():
        Loader(store, graph_iri(state.base_iri, graph), state.base_iri).apply(difference)
    # Each patch slows every query a little until the store is compacted, which rewrites all of it.
    if size < ALWAYS_COMPACTED_BYTES or sum(patches) > size // 10 or len(patches) > MOST_PATCHES:
        store.optimize()
        patches = []
    store.flush()
    (folder / "built.json").write_text(json.dumps(recipe | {"patches": patches}), encoding="utf-8")


def _files(state: State) -> dict[str, Path]:
    return {name: folder / TRIPLES for name, folder in state.under("graphs").items()}


def _patch(held: dict[str, Path], files: dict[str, Path]) -> dict[str, Difference] | None:
    """How to get from the pieces held to the new ones. None where building anew costs less."""
    if not held or bytes_in(set(held.values()) - set(files.values())) > MOST_BYTES_COMPARED:
        return None
    differences = _differences(held, files)
    # Deleting is slower than loading, so a copy pays only where most of it stays.
    removed = sum(difference.bytes_removed for difference in differences.values())
    return differences if removed <= bytes_in(files.values()) // 5 else None


def _differences(held: dict[str, Path], files: dict[str, Path]) -> dict[str, Difference]:
    differences = {}
    for graph in sorted({_graph(name) for name, _ in held.items() ^ files.items()}):
        old, now = ({file for name, file in some.items() if _graph(name) == graph} for some in (held, files))
        differences[graph] = Difference(sorted(old - now), sorted(now - old), sorted(old & now))
    return differences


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
