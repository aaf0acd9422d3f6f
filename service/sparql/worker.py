"""The process that answers visitors' queries, one at a time. It may crash or be killed at any moment."""

import faulthandler
import math
import pickle
import signal
import sys
from pathlib import Path

from service.graphs import read_store
from service.sparql.engine import run_on
from service.sparql.question import Question
from service.sparql.results import serialise
from service.workspace import Workspace
from tracer.errors import ConceptraceError


def answer_until_closed(workspace: Workspace, seconds: float, most_bytes: int) -> None:
    """Read (store folder, base IRI, question) from stdin and write (media type, body), or an error, to stdout."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then closes the pipe.
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    while True:
        try:
            folder, base_iri, question = pickle.load(questions)
        except EOFError:
            return
        # The server kills a slow worker. This ends one whose server was killed itself.
        _die_after(math.ceil(seconds) + 3)
        answer: tuple[str, bytes] | ConceptraceError
        try:
            answer = _answer(workspace, folder, base_iri, question, most_bytes)
        except ConceptraceError as error:
            answer = error
        _die_after(0)
        pickle.dump(answer, answers)
        answers.flush()


def _answer(
    workspace: Workspace, folder: str, base_iri: str, question: Question, most_bytes: int
) -> tuple[str, bytes]:
    store = read_store(Path(folder) if folder else None)
    result = run_on(store, base_iri, workspace, question.text, question.default_graphs, question.named_graphs)
    return serialise(result, question.accepted, most_bytes)


def _die_after(seconds: int) -> None:
    """Neither timer needs the interpreter, which the query may be holding. 0 cancels."""
    if sys.platform != "win32":
        signal.alarm(seconds)
    elif seconds:
        faulthandler.dump_traceback_later(seconds, exit=True)
    else:
        faulthandler.cancel_dump_traceback_later()


if __name__ == "__main__":
    answer_until_closed(Workspace(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]))
