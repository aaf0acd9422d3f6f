"""The ground-truth data set of the paper's section 4, and scores against it for every subject."""

from typing import TYPE_CHECKING

from service.evaluation.evaluation import Evaluation
from service.evaluation.predictor import Evidence, Predictor, Question
from service.evaluation.results import METRICS, SubjectResult, SubjectScores, Summary
from service.evaluation.stored import ranked_subjects, remove_evaluation_of, stored_subject, stored_summary

__all__ = [
    "METRICS",
    "Evaluation",
    "Evidence",
    "Predictor",
    "Question",
    "SubjectResult",
    "SubjectScores",
    "Summary",
    "evaluate",
    "ranked_subjects",
    "remove_evaluation_of",
    "stored_subject",
    "stored_summary",
]

if TYPE_CHECKING:
    from service.evaluation.run import evaluate
else:

    def __getattr__(name: str) -> object:
        # Lazy, so that reading a stored evaluation loads neither pandas nor scipy.
        if name == "evaluate":
            from service.evaluation.run import evaluate

            return evaluate
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
