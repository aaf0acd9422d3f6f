"""Keeping an evaluation in the workspace: as RDF for queries, and as JSON for `stored` to read."""

from __future__ import annotations

import json
from typing import TYPE_CHECKING

from service.evaluation.rdf import evaluation_ntriples
from service.evaluation.stored import DETAILS, GRAPH, PIECE, SUBJECTS, SUMMARY
from service.graphs import add_piece

if TYPE_CHECKING:
    from service.evaluation.evaluation import Evaluation
    from service.workspace import Workspace


def store_evaluation(workspace: Workspace, evaluation: Evaluation) -> None:
    """Make this the workspace's evaluation. The one before can be computed again, so it just goes."""
    with workspace.change() as change:
        triples = add_piece(change, GRAPH, PIECE)
        with triples.open("w", encoding="utf-8", newline="\n") as stream:
            stream.writelines(evaluation_ntriples(evaluation, change.base_iri))
        offsets = []
        with triples.with_name(DETAILS).open("wb") as details:
            for result in evaluation.subject_results():
                offsets.append(details.tell())
                details.write(json.dumps(result.to_json()).encode() + b"\n")
        subjects = {
            "base_iri": change.base_iri,
            "subjects": [subject.to_json() for subject in evaluation.subjects],
            "offsets": offsets,
        }
        triples.with_name(SUBJECTS).write_text(json.dumps(subjects), encoding="utf-8")
        triples.with_name(SUMMARY).write_text(json.dumps(evaluation.summary.to_json()), encoding="utf-8")
