"""`evaluate`: from a catalogue and a series to scores, kept in the workspace and written as a report."""

from __future__ import annotations

import os
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, get_args

from queries.remote import DEADLINE
from service import catalogue
from service.evaluation.asking import ask, rounds
from service.evaluation.entrants import ENTRANTS, TUNED, Entrant, Tuning, chosen_predictors
from service.evaluation.evaluation import Evaluation
from service.evaluation.items import Item, build_items
from service.evaluation.metrics import Answer
from service.evaluation.outside import checked_name, read_predictions
from service.evaluation.report import check_folder, write_report
from service.evaluation.results import Coverage, Gold, MethodInfo, Summary, Title
from service.evaluation.scoring import breakdowns, gold_coverage, score_table, subject_scores
from service.evaluation.serials import DatedSerial, dated, serials_by_subject, title_words
from service.evaluation.storing import store_evaluation
from tracer.errors import InputError, NotFoundError
from tracer.progress import note
from tracer.settings import Settings

if TYPE_CHECKING:
    from service.evaluation.predictor import Predictor
    from service.workspace import Workspace
    from tracer.series import Series

Answers = dict[str, dict[str, Answer]]
_OUTSIDE = Entrant("outside", "Predictions from outside Conceptrace.")
_SILENCE = Answer((), ())


def evaluate(
    workspace: Workspace,
    methods: Iterable[str] = (),
    *,
    series: str | None = None,
    endpoint: str | None = None,
    deadline: float = DEADLINE,
    patterns: Sequence[str] = (),
    predictions: str | os.PathLike[str] | None = None,
    predictors: Mapping[str, Predictor] | None = None,
    gold: Gold = "period",
    size: int = 9,
    tuned: bool = True,
    out: str | os.PathLike[str] | None = None,
    replace: bool = False,
    store: bool = True,
) -> Evaluation:
    """Score the `methods` (by default all) and the baselines against the catalogue's title phrases.

    The serials come from the workspace, or from a BNB-shaped SPARQL `endpoint`; `patterns` are title
    patterns beside "Journal of X". Your own system is scored from a `predictions` file, or as `predictors`
    by name. The result takes the place of the workspace's last one unless `store` is false, and is written
    as a report to the folder `out`. Unless `tuned`, every method runs with the defaults of `trace`.
    """
    vectors = workspace.series(series)
    chosen = chosen_predictors(methods, vectors)
    for name, predictor in (predictors or {}).items():
        if name in ENTRANTS:
            raise InputError(f'"{name}" is the name of a built-in method. Give your predictor another.')
        chosen[checked_name(name, "A predictor")] = predictor
    file = None if predictions is None else Path(predictions).expanduser()
    folder = None if out is None else Path(out).expanduser()
    if folder is not None and not replace:
        check_folder(folder, file)
    sources = [] if endpoint else [each for each in catalogue.catalogue_sources(workspace) if each.serials]
    evaluation = evaluate_serials(
        dated(catalogue.serials(workspace, endpoint, catalogue.with_patterns(patterns), deadline=deadline)),
        vectors,
        chosen,
        predictions=file,
        gold=gold,
        size=size,
        tuning=TUNED if tuned else {},
        # The address is left out, since it may hold a key and the report is made to be passed on.
        source=", ".join(each.name for each in sources) or "a SPARQL endpoint",
        sample=any(each.sample for each in sources),
    )
    if folder is not None:
        write_report(evaluation, folder)
    if store:
        store_evaluation(workspace, evaluation)
    return evaluation


def evaluate_serials(
    serials: Sequence[DatedSerial],
    series: Series,
    predictors: Mapping[str, Predictor],
    *,
    predictions: Path | None = None,
    gold: Gold = "period",
    size: int = 9,
    tuning: Tuning = TUNED,
    source: str = "a list of serials",
    sample: bool = False,
) -> Evaluation:
    """The evaluation itself, which writes nothing."""
    Settings(size=size)  # Refuses a size that the methods would.
    if gold not in get_args(Gold):
        raise InputError(f'Gold is by "period" or by "year", not by "{gold}".')
    items = build_items(serials, series, gold, size)
    scored = [item for item in items if item.answerable]
    if not scored:
        raise NotFoundError(_why_nothing_to_score(serials, items, series))
    answers = {} if predictions is None else _outside_answers(predictions, items, predictors, size)
    titles = title_words(serials)
    asked = rounds((item.question for item in scored), titles, series, size, tuning)
    for name, given in ask(predictors, asked).items():
        answers[name] = {item.id: given[item.question] for item in scored}

    table = score_table(scored, {name: list(given.values()) for name, given in answers.items()}, size)
    groups = breakdowns(scored, table)
    overall = groups["splits"]["all"].scores
    ranked = sorted(answers, key=lambda name: (-(overall[name]["recall"].value or 0), name))
    subjects = subject_scores(items, table)
    outside = sum(series.period_of(item.question.year) is None for item in items)
    coverage = Coverage(
        len(serials),
        sum(serial.phrase is not None for serial in serials),
        len(subjects),
        len(items),
        outside,
        len(items) - len(scored) - outside,
        *gold_coverage(scored, titles, series),
    )
    methods = tuple(_method_info(name, answers[name], tuning.get(name, {})) for name in ranked)
    return Evaluation(
        Summary(series.name, series.fingerprint, source, sample, gold, size, methods, coverage, **groups),
        subjects,
        items,
        {name: answers[name] for name in ranked},
        {
            subject.iri: tuple(Title(serial.year, serial.title, serial.phrase) for serial in own)
            for subject, own in serials_by_subject(serials).items()
        },
    )


def _outside_answers(path: Path, items: Sequence[Item], taken: Iterable[str], size: int) -> Answers:
    read = read_predictions(path, {item.id for item in items}, size)
    reserved = {*ENTRANTS, *taken}
    answers: Answers = {}
    for method, given in read.items():
        name = method
        while name in reserved or (name != method and (name in read or name in answers)):
            name += " (file)"
        answers[name] = {item.id: given.get(item.id, _SILENCE) for item in items if item.answerable}
        if missing := len(answers[name].keys() - given.keys()):
            note(f'"{name}" has no prediction for {missing:,} of the answerable items, which score zero.')
    return answers


def _method_info(name: str, answers: Mapping[str, Answer], tuning: Mapping[str, float]) -> MethodInfo:
    entrant = ENTRANTS.get(name, _OUTSIDE)
    answered = sum(bool(answer.words) for answer in answers.values()) / len(answers)
    settings = ", ".join(f"{parameter} {value:.3g}" for parameter, value in tuning.items())
    summary = entrant.summary + (f" Tuned on dev subjects: {settings}." if settings else "")
    return MethodInfo(name, entrant.kind, summary, round(answered, 6))


def _why_nothing_to_score(serials: Sequence[DatedSerial], items: Sequence[Item], series: Series) -> str:
    years = f"{series.periods[0].start}-{series.periods[-1].end}"
    if not serials:
        return "There are no dated serials to evaluate on. Add some with `conceptrace catalogue add`."
    if not any(serial.phrase and serial.subjects for serial in serials):
        return (
            f'None of the {len(serials):,} serials has both a subject and a title such as "Journal of X". '
            "Add more with `conceptrace catalogue add`, or try --pattern all."
        )
    if not items:
        return (
            f'No subject has title phrases from two different times, the later within "{series.name}" '
            f"({years}). Use a larger catalogue, shorter periods or --gold year."
        )
    return (
        f"None of the {len(items):,} items is answerable: each phrase is from outside {years}, or has no "
        f'word with a vector in "{series.name}". Use a series that suits the catalogue.'
    )
