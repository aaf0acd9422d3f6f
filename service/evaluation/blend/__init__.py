"""`blend`: our predictor. It shortlists words by several signals, and ranks them with shipped weights."""

from collections.abc import Iterator, Sequence

from service.evaluation.blend.candidates import shortlists
from service.evaluation.blend.ranker import Ranker, shipped_ranker
from service.evaluation.predictor import Evidence, Question


def blend(questions: Sequence[Question], evidence: Evidence) -> Iterator[list[str]]:
    """Words ranked on every signal."""
    return rank_with(shipped_ranker("blend"), questions, evidence)


def blend_without_vectors(questions: Sequence[Question], evidence: Evidence) -> Iterator[list[str]]:
    """The ablation: neither its shortlist nor its ranker looks at a vector or a network."""
    return rank_with(shipped_ranker("blend-no-vectors"), questions, evidence)


def rank_with(ranker: Ranker, questions: Sequence[Question], evidence: Evidence) -> Iterator[list[str]]:
    """Each question's best words according to the ranker."""
    for shortlist in shortlists(questions, evidence, ranker.sources):
        yield from shortlist.best(ranker.scores(shortlist.features), evidence.size)
