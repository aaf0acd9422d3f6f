"""The seeds from which each subject of the catalogue is traced."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from ontology.links import SubjectLink
from service import catalogue
from service.catalogue import natural_order
from service.publishing.naming import heading_link, link_to, singulars
from tracer.errors import InputError, LimitError, NotFoundError
from tracer.progress import Skipped
from tracer.seeds import periods_with, resolve_exclusions, resolve_seed
from tracer.text import as_term, content_words
from tracer.tracing import chosen_periods

if TYPE_CHECKING:
    from service.workspace import Workspace
    from tracer.series import Series
    from tracer.settings import Settings

# A title says less about a subject than its heading does.
_TITLE_SCORE = 0.5


def subject_seeds(
    workspace: Workspace, series: Series, settings: Settings
) -> dict[tuple[str, ...], list[SubjectLink]]:
    """Sorted seeds, each set with a link for every subject that it stands for.

    A subject is traced from its heading, or else from the earliest of its title phrases that can be traced.
    """
    subjects = catalogue.subjects(workspace, local=True)
    if not subjects:
        raise NotFoundError(
            "The catalogue has no subjects yet. Add serials with `conceptrace catalogue add`."
        )
    titled = defaultdict(list)
    for serial in catalogue.phrases(workspace, local=True).serials:
        for subject in serial.subjects:
            titled[subject.iri].append(serial)
    periods, excluded = chosen_periods(series, settings), resolve_exclusions(series, settings.exclude)[0]
    seeded, skipped = defaultdict(list), Skipped()
    for subject in subjects:
        for link in _starts(series, subject, titled[subject.iri]):
            seeds = link.words
            usable = 0 < len(seeds) <= settings.size and set(seeds).isdisjoint(excluded)
            if usable and next(periods_with(series, seeds, periods), None) is not None:
                seeded[seeds].append(link)
                break
        else:
            skipped.add("with no heading or title phrase that the series can trace", f'"{subject.label}"')
    if not seeded:
        raise NotFoundError(
            f'The series "{series.name}" can trace none of the {len(subjects):,} subjects. '
            "Use a series from the catalogue's own field and language."
        )
    skipped.report("subjects")
    return dict(seeded)


def _starts(
    series: Series, subject: catalogue.Subject, serials: Sequence[catalogue.Serial]
) -> Iterator[SubjectLink]:
    heading = natural_order(subject.label)
    for text in (heading, *singulars(as_term(heading))):
        yield heading_link(subject, _words(series, text))
    for serial in serials:
        evidence = f'Traced from the title "{serial.title}"' + (f" ({serial.year})." if serial.year else ".")
        yield link_to(subject, _TITLE_SCORE, "title-phrase", _words(series, serial.phrase or ""), evidence)


def _words(series: Series, text: str) -> tuple[str, ...]:
    # Most headings fail, and `resolve_seed` would take time to find each a "did you mean".
    if as_term(text) not in series.index and not all(word in series.index for word in content_words(text)):
        return ()
    try:
        return tuple(sorted(resolve_seed(series, text)))
    except (NotFoundError, InputError, LimitError):
        return ()
