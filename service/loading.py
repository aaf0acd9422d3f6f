"""Moving files of N-Triples into and out of one graph of the store, on several cores and in bounded memory."""

import os
from collections.abc import Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait
from pathlib import Path

import pyoxigraph as ox

from ontology.namespaces import LOCAL
from tracer.progress import track

# The bulk loader needs about seven times the memory of the text it is given, and left to itself
# takes a million triples for each thread. Smaller blocks cost more compaction.
BYTES_IN_FLIGHT = 128 << 20
SMALLEST_BLOCK = 2 << 20
MOST_THREADS = 8


def _blocks(files: Sequence[Path], size: int) -> Iterator[bytes]:
    """Whole lines, about `size` bytes at a time. Small files share a block."""
    block = b""
    for file in files:
        with file.open("rb") as stream:
            while more := stream.read(size - len(block)) + stream.readline():
                block += more if more.endswith(b"\n") else more + b"\n"
                if len(block) >= size:
                    yield block
                    block = b""
    if block:
        yield block


class Loader:
    """Writes to the named graph `graph`, with our own IRIs moved under `base_iri`."""

    def __init__(self, store: ox.Store, graph: str, base_iri: str) -> None:
        self._store, self._graph, self._base_iri = store, ox.NamedNode(graph), base_iri

    def add(self, files: Sequence[Path]) -> None:
        """Add every triple of the files."""
        threads = min(os.cpu_count() or 1, MOST_THREADS)
        total = sum(file.stat().st_size for file in files)
        size = max(min(BYTES_IN_FLIGHT, total) // threads + 1, SMALLEST_BLOCK)
        running: set[Future[None]] = set()
        with ThreadPoolExecutor(threads) as pool:
            for block in track(_blocks(files, size), "Indexing", -(-total // size)):
                running.add(pool.submit(self._load, block))
                if len(running) == threads:
                    done, running = wait(running, return_when=FIRST_COMPLETED)
                    for future in done:
                        future.result()
            for future in running:
                future.result()

    def remove(self, files: Sequence[Path], unless_in: Sequence[Path]) -> None:
        """Remove the triples of the files, but for those that stand in others too."""
        lines = {line for block in _blocks(files, SMALLEST_BLOCK) for line in block.splitlines()}
        for block in _blocks(sorted(unless_in, key=lambda file: file.stat().st_size), SMALLEST_BLOCK):
            if not lines:
                return
            lines.difference_update(block.splitlines())
        for subject, predicate, value, _ in ox.parse(
            self._rebased(b"\n".join(lines)), ox.RdfFormat.N_TRIPLES
        ):
            self._store.remove(ox.Quad(subject, predicate, value, self._graph))
        if lines and next(self._store.quads_for_pattern(None, None, None, self._graph), None) is None:
            self._store.remove_graph(self._graph)

    def _load(self, block: bytes) -> None:
        self._store.bulk_load(self._rebased(block), ox.RdfFormat.N_TRIPLES, to_graph=self._graph)

    def _rebased(self, block: bytes) -> bytes:
        return block.replace(f"<{LOCAL}".encode(), f"<{self._base_iri}".encode())
