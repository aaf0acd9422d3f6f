"""Worker processes for visitors' queries. pyoxigraph has no time-out or memory cap, so a watcher kills them."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections import deque
from contextlib import suppress
from queue import Empty, SimpleQueue

import psutil

from service.graphs import store_folder
from service.limits import Limits
from service.sparql.question import Question
from service.state import State
from service.workspace import Workspace
from tracer.errors import ConceptraceError, LimitError

WATCH_EVERY_SECONDS = 0.025


class BusyError(ConceptraceError):
    """There is no room for more work just now."""

    def __init__(self, message: str = "The service is busy. Try again in a moment.") -> None:
        super().__init__(message)


class _Worker:
    """A place in the pool. Its process starts when first needed, and again after each death."""

    def __init__(self, workspace: Workspace, limits: Limits) -> None:
        self.limits = limits
        arguments = [workspace.path, limits.seconds, int(limits.result_mb * 2**20)]
        # -P keeps a `service` folder in the current directory from being imported in our place.
        self.command = [sys.executable, "-P", "-m", "service.sparql.worker", *map(str, arguments)]
        self.process: subprocess.Popen[bytes] | None = None
        self.guard = threading.Lock()
        self.began: float | None = None
        self.verdict = ""

    def start(self) -> subprocess.Popen[bytes]:
        if self.process is None or self.process.poll() is not None:
            self.stop()
            self.process = subprocess.Popen(
                self.command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                env=os.environ | {"OPENBLAS_NUM_THREADS": "1"},
            )
        return self.process

    def stop(self) -> None:
        if process := self.process:
            self._kill()
            with suppress(OSError):
                process.communicate()
            self.process = None

    def ask(self, folder: str, base_iri: str, question: Question) -> tuple[str, bytes]:
        process = self.start()
        assert process.stdin and process.stdout
        self.verdict, self.began = "", time.monotonic()
        answer: tuple[str, bytes] | ConceptraceError | None = None
        with suppress(EOFError, OSError, pickle.UnpicklingError):
            pickle.dump((folder, base_iri, question), process.stdin)
            process.stdin.flush()
            answer = pickle.load(process.stdout)
        with self.guard:
            long_running = time.monotonic() - self.began > 0.1
            self.began = None
        # Memory that one query left behind must not count against the next.
        if answer is None or self.verdict or (long_running and self._megabytes() > self.limits.memory_mb / 2):
            self.stop()
        if answer is None:
            raise LimitError(self.verdict or "The query engine gave up. The query may be nested too deeply.")
        if isinstance(answer, ConceptraceError):
            raise answer
        return answer

    def check(self) -> None:
        with self.guard:
            if self.began is None or (elapsed := time.monotonic() - self.began) < WATCH_EVERY_SECONDS:
                return
            if elapsed > self.limits.seconds:
                self.verdict = f"The query ran past the time limit of {self.limits.seconds:g} s."
            elif self._megabytes() > self.limits.memory_mb:
                self.verdict = f"The query needed more than the memory limit of {self.limits.memory_mb} MB."
            if self.verdict:
                self._kill()

    def _family(self) -> list[psutil.Process]:
        """On Windows a virtual environment's python is a launcher, and the interpreter is its child."""
        if self.process is None or self.process.returncode is not None:
            return []
        own = psutil.Process(self.process.pid)
        return [*own.children(), own] if sys.platform == "win32" else [own]

    def _megabytes(self) -> float:
        with suppress(psutil.Error):
            uses = [member.memory_info() for member in self._family()]
            return float(sum(use.rss - getattr(use, "shared", 0) for use in uses) / 2**20)
        return 0

    def _kill(self) -> None:
        with suppress(psutil.Error):
            for member in self._family():
                member.kill()


class Pool:
    """Hands each question to a free worker, first come first served."""

    def __init__(self, workspace: Workspace, limits: Limits) -> None:
        self.workspace = workspace
        self.limits = limits
        self._workers = [_Worker(workspace, limits) for _ in range(limits.workers)]
        self._free = list(self._workers)
        self._waiting: deque[SimpleQueue[_Worker]] = deque()
        self._store: tuple[State | None, str] = None, ""
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._watcher = threading.Thread(target=self._watch, daemon=True)

    def warm_up(self) -> None:
        for worker in self._workers:
            worker.start()

    def ask(self, question: Question) -> tuple[str, bytes]:
        """The media type and the whole body of the answer."""
        worker = self._take()
        try:
            # Looked up only now, since the state may have changed during the wait.
            state, (known, folder) = self.workspace.state(), self._store
            if state is not known:
                folder = str(store_folder(self.workspace) or "")
                self._store = state, folder
            return worker.ask(folder, state.base_iri, question)
        finally:
            with self._lock:
                if self._waiting:
                    self._waiting.popleft().put(worker)
                else:
                    self._free.append(worker)

    def close(self) -> None:
        self._closed.set()
        for worker in self._workers:
            worker.stop()

    def _take(self) -> _Worker:
        turn: SimpleQueue[_Worker] = SimpleQueue()
        with self._lock:
            if self._watcher.ident is None:
                self._watcher.start()
            if self._free:
                return self._free.pop()
            self._waiting.append(turn)
        try:
            # Long enough for any query ahead to reach its time limit.
            return turn.get(timeout=self.limits.seconds + 2)
        except Empty:
            with self._lock:
                if not turn.empty():
                    return turn.get()
                self._waiting.remove(turn)
            raise BusyError from None

    def _watch(self) -> None:
        while not self._closed.wait(WATCH_EVERY_SECONDS):
            for worker in self._workers:
                worker.check()
