"""Which file holds which period, told from the years in their names."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import pairwise

from tracer.errors import InputError, LimitError
from tracer.progress import Skipped
from tracer.readers.gensim_files import PICKLE_STARTS, read_gensim
from tracer.readers.histwords import MATRIX_ENDING, WORDS_ENDING, read_histwords
from tracer.readers.members import Member
from tracer.readers.rows import Rows
from tracer.readers.word2vec import read_word2vec
from tracer.series import MOST_PERIODS, Period

_YEARS = re.compile(
    r"(?<!\d)(1\d{3}|20\d\d)(?:(s)(?![a-z])|(?:[-_–]|[-_ ]?to[-_ ]?)(\d{4}|\d\d)(?![\dd]))?(?![\d]|d\b)"
)
# A setting whose value could pass for a year.
_SETTING = re.compile(r"(?<![a-z\d])(?:d|dims?|size|iter|epochs?|seed)=?\d+", re.IGNORECASE)
# What lies beside the vectors: word counts, gensim's large arrays, notes.
_COMPANION = re.compile(r"vocab|readme|licen[cs]e|\.(?:np[yz]|json|log|md|pdf|csv)$", re.IGNORECASE)
_FASTTEXT_BINARY = (793712314).to_bytes(4, "little")


@dataclass(frozen=True)
class Source:
    """A period, and the way to read up to so many of its words."""

    period: Period
    read: Callable[[int], Rows]


def years_in(member: Member) -> tuple[int, int | None] | None:
    """The first year, and the last if it is given, in the file's name or else in its folder's."""
    for part in reversed(member.name.parts):
        if found := _YEARS.search(_SETTING.sub(" ", part)):
            start, decade, written_end = found.groups()
            end = int(start[: 4 - len(written_end)] + written_end) if written_end else None
            if written_end == start[2:]:  # 1950_50 has 50 dimensions; nobody writes one year so.
                end = None
            if decade:
                end = int(start) + 9
            return int(start), end if end is not None and end >= int(start) else None
    return None


def find_sources(
    members: Sequence[Member], place: str, length: int | None, allow_pickle: bool
) -> list[Source]:
    """In order of time. A period named by one year lasts `length` years, or else the files' least step."""
    histwords = any(member.name.name.endswith((MATRIX_ENDING, WORDS_ENDING)) for member in members)
    readers = _histwords_readers(members) if histwords else _other_readers(members, allow_pickle)
    if not readers:
        raise InputError(
            f"{place} holds no vector files with a year in the name, such as 1900-w.npy with 1900-vocab.pkl, "
            "1950_1959.w2v or 1990.vec."
        )
    if len(readers) > MOST_PERIODS:
        raise LimitError(f"{place} holds {len(readers):,} periods, and the limit is {MOST_PERIODS:,}.")
    dated = [(years, member, read) for member, read in readers if (years := years_in(member))]
    steps = [later - earlier for earlier, later in pairwise(sorted({start for (start, _), *_ in dated}))]
    length = length or min([*steps, 10] if histwords else steps or [1])
    sources: dict[Period, tuple[Member, Source]] = {}
    for (start, end), member, read in dated:
        period = Period(start, start + length - 1 if end is None else end)
        if period in sources:
            raise InputError(
                f"{sources[period][0].name} and {member.name} are both for {period}. Move one away."
            )
        sources[period] = member, Source(period, read)
    return [sources[period][1] for period in sorted(sources)]


Readers = list[tuple[Member, Callable[[int], Rows]]]


def _histwords_readers(members: Sequence[Member]) -> Readers:
    by_name = {str(member.name): member for member in members}
    readers: Readers = []
    for name, member in by_name.items():
        for ending, other in ((MATRIX_ENDING, WORDS_ENDING), (WORDS_ENDING, MATRIX_ENDING)):
            if name.endswith(ending) and years_in(member):
                partner = name.removesuffix(ending) + other
                if partner not in by_name:
                    raise InputError(f"{name} needs {partner} beside it. Import the whole folder or zip.")
                if ending == MATRIX_ENDING:
                    readers.append((member, partial(read_histwords, member, by_name[partner])))
    return readers


def _other_readers(members: Sequence[Member], allow_pickle: bool) -> Readers:
    skipped = Skipped()
    readers: Readers = []
    for member in members:
        if _COMPANION.search(member.name.name):
            continue
        if years_in(member) is None:
            skipped.add("with no year in the name", str(member.name))
            continue
        with member.open() as stream:
            start = stream.read(4)
        if start == _FASTTEXT_BINARY:
            skipped.add("in fastText's binary format, whose .vec file is needed", str(member.name))
        elif start.startswith(PICKLE_STARTS):
            readers.append((member, partial(read_gensim, member, allow_pickle=allow_pickle)))
        else:
            readers.append((member, partial(read_word2vec, member)))
    skipped.report("files")
    return readers
