"""Moving files of N-Triples into and out of one graph of the store, on several cores and in bounded memory."""

import os
from collections.abc import Iterable, Iterator, Sequence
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


def bytes_in(files: Iterable[Path]) -> int:
    return sum(file.stat().st_size for file in files)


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


class Difference:
    """The lines that leave and enter one graph when the files `gone` give way to `new`, and `kept` stay.

    A withdrawal rewrites a whole piece to drop a few of its lines, and only those need touch the store.
    """

    def __init__(self, gone: Sequence[Path], new: Sequence[Path], kept: Sequence[Path]) -> None:
        self._new = new
        self._before = {line for block in _blocks(gone, SMALLEST_BLOCK) for line in block.splitlines()}
        self.removed = set(self._before)
        for block in _blocks([*new, *sorted(kept, key=lambda file: bytes_in([file]))], SMALLEST_BLOCK):
            if not self.removed:
                break
            self.removed.difference_update(block.splitlines())
        self.bytes_removed = sum(map(len, self.removed)) + len(self.removed)
        self.bytes_added = max(bytes_in(new) - bytes_in(gone) + self.bytes_removed, 0)
        """An estimate: a line that a kept file also holds is counted wrongly."""

    def added(self, size: int) -> Iterator[bytes]:
        """The new lines, about `size` bytes at a time."""
        if not self._before:
            yield from _blocks(self._new, size)
            return
        # Every block becomes files of the store, so scattered lines are gathered first.
        gathered = bytearray()
        for block in _blocks(self._new, SMALLEST_BLOCK):
            gathered += b"".join([line + b"\n" for line in block.splitlines() if line not in self._before])
            if len(gathered) >= size:
                yield bytes(gathered)
                gathered.clear()
        if gathered:
            yield bytes(gathered)


class Loader:
    """Writes to the named graph `graph`, with our own IRIs moved under `base_iri`."""

    def __init__(self, store: ox.Store, graph: str, base_iri: str) -> None:
        self._store, self._graph, self._base_iri = store, ox.NamedNode(graph), base_iri

    def apply(self, difference: Difference) -> None:
        """Remove the triples that left, and add those that came."""
        if difference.removed:
            self._remove(b"\n".join(difference.removed))
        threads = min(os.cpu_count() or 1, MOST_THREADS)
        size = max(min(BYTES_IN_FLIGHT, difference.bytes_added) // threads + 1, SMALLEST_BLOCK)
        running: set[Future[None]] = set()
        with ThreadPoolExecutor(threads) as pool:
            for block in track(difference.added(size), "Indexing", -(-difference.bytes_added // size)):
                running.add(pool.submit(self._load, block))
                if len(running) == threads:
                    done, running = wait(running, return_when=FIRST_COMPLETED)
                    for future in done:
                        future.result()
            for future in running:
                future.result()

    def _remove(self, lines: bytes) -> None:
        for subject, predicate, value, _ in ox.parse(self._rebased(lines), ox.RdfFormat.N_TRIPLES):
            self._store.remove(ox.Quad(subject, predicate, value, self._graph))
        if next(self._store.quads_for_pattern(None, None, None, self._graph), None) is None:
            self._store.remove_graph(self._graph)

    def _load(self, block: bytes) -> None:
        self._store.bulk_load(self._rebased(block), ox.RdfFormat.N_TRIPLES, to_graph=self._graph)

    def _rebased(self, block: bytes) -> bytes:
        return block.replace(f"<{LOCAL}".encode(), f"<{self._base_iri}".encode())
