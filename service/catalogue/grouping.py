"""From headings to subjects: grouping under the main heading, and mapping to LCSH."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from ontology.namespaces import BNB_LCSH
from service.catalogue.headings import main_heading, minted_iri
from service.catalogue.lcsh import LcshList
from service.catalogue.records import LCSH, Authority, Heading, Subject


@dataclass(frozen=True)
class Grouping:
    """The subject of each heading's IRI, the LCSH headings mapped to, and BNB IRIs that no source holds."""

    subjects: dict[str, Subject]
    mapped_to: list[Subject]
    derived: set[str]


def merged(headings: Iterable[Heading]) -> dict[str, Heading]:
    """One heading for each IRI, with all that any source says of it, whatever the sources' order."""
    by_iri: dict[str, Heading] = {}
    for new in sorted(
        set(headings), key=lambda one: (one.scheme != LCSH, not one.label, one.label, one.scheme)
    ):
        old = by_iri.setdefault(new.iri, new)
        if old is not new:
            authority = min(filter(None, (old.authority, new.authority)), default=None)
            by_iri[new.iri] = replace(
                old, label=old.label or new.label, authority=authority, derived=old.derived and new.derived
            )
    return by_iri


def group_headings(headings: Iterable[Heading], carried: set[str], lists: Sequence[Path]) -> Grouping:
    """Group the `carried` headings. The others, and the LCSH `lists`, lend labels, IRIs and matches."""
    known = merged(headings)
    unlabelled = {iri for iri in carried if known[iri].authority and not known[iri].label}
    for iri, label in LcshList(lists).labels(unlabelled).items():
        known[iri] = replace(known[iri], label=label)
    groups: dict[tuple[str, str], list[Heading]] = defaultdict(list)
    for one in known.values():
        if one.label:
            groups[one.scheme, main_heading(one.label).casefold()].append(one)

    labels = {key: min(main_heading(one.label) for one in group) for key, group in groups.items()}
    listed = LcshList(lists).matches((labels[key] for key in groups if key[0] == LCSH), exact=True)
    in_lcsh = {
        key[1]: lcsh_subject(listed.get(labels[key], Authority("", labels[key])), group)
        for key, group in groups.items()
        if key[0] == LCSH
    }
    wanted = {key: group for key, group in groups.items() if any(one.iri in carried for one in group)}
    held = [Authority(subject.authority or "", subject.label) for subject in in_lcsh.values()]
    matches = LcshList(lists, held).matches(labels[key] for key in wanted if key[0] != LCSH)

    subjects: dict[str, Subject] = {}
    mapped_to = []
    for key, group in wanted.items():
        if key[0] == LCSH:
            subject = in_lcsh[key[1]]
        else:
            subject = Subject(_own_iri(group) or minted_iri(labels[key], key[0]), labels[key], key[0])
            if match := matches.get(subject.label):
                target = in_lcsh.get(match.label.casefold()) or lcsh_subject(match)
                subject = replace(
                    subject, lcsh=target.iri, lcsh_label=target.label, authority=target.authority
                )
                mapped_to.append(target)
        subjects |= {one.iri: subject for one in group if one.iri in carried}
    return Grouping(subjects, mapped_to, {iri for iri in carried if known[iri].derived})


def _own_iri(group: Sequence[Heading]) -> str | None:
    """The IRI of the undivided heading, the BNB's first."""
    undivided = [one.iri for one in group if "--" not in one.label]
    return min(undivided, key=lambda iri: (not iri.startswith(BNB_LCSH), iri), default=None)


def lcsh_subject(entry: Authority, group: Sequence[Heading] = ()) -> Subject:
    """An LCSH heading as a subject: under the IRI that its group gives it, else the one the BNB would."""
    iri = _own_iri(group) or minted_iri(entry.label, LCSH)
    loaded = any(one.iri == iri and not one.derived for one in group)
    authorities = [one.authority for one in group if one.authority and "--" not in one.label]
    authority = min(authorities, default=entry.iri or None)
    return Subject(iri, entry.label, LCSH, iri, entry.label, authority, derived=not loaded)
