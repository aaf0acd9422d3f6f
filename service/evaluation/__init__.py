"""The ground-truth data set of the paper's section 4, and scores against it for every subject.

Names are imported on first use, so that reading a stored evaluation loads no pandas.
"""

from importlib import import_module
from typing import TYPE_CHECKING

_HOMES = {
    "evaluation": ["Evaluation"],
    "predictor": ["Evidence", "Predictor", "Question"],
    "results": ["METRICS", "SubjectResult", "SubjectScores", "Summary"],
    "run": ["evaluate"],
    "stored": ["ranked_subjects", "remove_evaluation_of", "stored_subject", "stored_summary"],
}

if TYPE_CHECKING:
    from service.evaluation.evaluation import Evaluation as Evaluation
    from service.evaluation.predictor import Evidence as Evidence
    from service.evaluation.predictor import Predictor as Predictor
    from service.evaluation.predictor import Question as Question
    from service.evaluation.results import METRICS as METRICS
    from service.evaluation.results import SubjectResult as SubjectResult
    from service.evaluation.results import SubjectScores as SubjectScores
    from service.evaluation.results import Summary as Summary
    from service.evaluation.run import evaluate as evaluate
    from service.evaluation.stored import ranked_subjects as ranked_subjects
    from service.evaluation.stored import remove_evaluation_of as remove_evaluation_of
    from service.evaluation.stored import stored_subject as stored_subject
    from service.evaluation.stored import stored_summary as stored_summary
else:
    __all__ = [name for names in _HOMES.values() for name in names]

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names:
                return getattr(import_module(f"service.evaluation.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
