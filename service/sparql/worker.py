"""The process that answers visitors' queries, one at a time. It may crash or be killed at any moment."""

import faulthandler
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
    """Read (store folder, question) from stdin and write (media type, body), or an error, to stdout."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server, which then closes the pipe.
    if sys.platform != "win32":
        import resource

        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
    questions, answers = sys.stdin.buffer, sys.stdout.buffer
    while True:
        try:
            folder, question = pickle.load(questions)
        except EOFError:
            return
        # The server kills a slow worker. This ends one whose server was killed itself.
        faulthandler.dump_traceback_later(seconds + 3, exit=True)
        answer: tuple[str, bytes] | ConceptraceError
        try:
            answer = _answer(workspace, folder, question, most_bytes)
        except ConceptraceError as error:
            answer = error
        faulthandler.cancel_dump_traceback_later()
        pickle.dump(answer, answers)
        answers.flush()


def _answer(
    workspace: Workspace, folder: Path | None, question: Question, most_bytes: int
) -> tuple[str, bytes]:
    result = run_on(
        read_store(folder), workspace, question.text, question.default_graphs, question.named_graphs
    )
    return serialise(result, question.accepted, most_bytes)


if __name__ == "__main__":
    answer_until_closed(Workspace(sys.argv[1]), float(sys.argv[2]), int(sys.argv[3]))
