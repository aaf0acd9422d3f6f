"""The ground-truth data set of the paper's section 4, and scores against it for every subject."""

from typing import TYPE_CHECKING

from service.evaluation.evaluation import Evaluation
from service.evaluation.predictor import Evidence, Predictor, Question
from service.evaluation.results import METRICS, SubjectResult, SubjectScores, Summary
from service.evaluation.stored import ranked_subjects, remove_evaluation_of, stored_subject, stored_summary
from tracer.lazy import lazy_names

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
    # Reading a stored evaluation then loads neither pandas nor scipy.
    __getattr__ = lazy_names(__name__, {"run": ["evaluate"]})
