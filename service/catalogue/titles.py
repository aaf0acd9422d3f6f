"""The title phrase of a serial: the X of "Journal of X", from a title as cataloguers write it."""

import functools
import re
import unicodedata
from collections.abc import Iterator, Sequence

from tracer.errors import InputError

DEFAULT_PATTERNS = ("journal of X",)
MORE_PATTERNS = (
    "annals of X",
    "advances in X",
    "archives of X",
    "bulletin of X",
    "progress in X",
    "review of X",
    "reviews in X",
    "seminars in X",
    "studies in X",
    "X quarterly",
    "X review",
)

# Cataloguing punctuation opens a subtitle (: ;), a parallel title (=), a statement of
# responsibility (/), a qualifier or a section (.). The stop of an abbreviation opens nothing.
_BREAK = re.compile(
    r"""[:;=\[\]] | \s/ | /\s | \s[-\u2013\u2014]+\s | -- | \u2014 | \.{3} | \s\( | ^\(
      | (?<!\b[A-Za-z]\.[A-Za-z]) (?<!\b(?:[Ss]t|Dr|Mt|vs)) \.(?:\s|$)""",
    re.VERBOSE,
)
_ASIDE = re.compile(r"\s\([^()]*\)(?=\s+[a-z&])|\s\[sic\]")
_AND = re.compile(r"\s*&amp;\s*|\s*(?!(?<=\b[A-Z])&[A-Z]\b)&\s*|\s\+\s|\s?\[and\]\s?")
_TAIL = re.compile(
    r"""(?: ,?\s(?:part|section|series|ser|vol|volume)\s(?:[a-z]|[ivx]+|\d+)\b.*
          | ,?\s(?:supplement|supplementum|suppl|new\ series|online)
          | ,?\s(?:incorporating|including|with\ which\ is|formerly|published\ by)\s.*
          | ,\s(?:the|an?)\s(?:official|international|journal|publication)\b.*
          | ,\s(?:the|inc|vol|no)
          | ,?\s\d{4}-
          | (?<!vitamin)(?<!hepatitis)\s[a-h]
        )$""",
    re.VERBOSE | re.IGNORECASE,
)
_BODY = (
    "societ(?:y|ies)|associations?|academy|colleges?|institut(?:e|es|ion|o)|university|federation"
    "|council|faculty|foundation|league|club|committee|commission|ministry|department|museum|alliance"
)
_BODY_AFTER_THE = re.compile(
    rf"""\b(?: {_BODY} | organi[sz]ation | school | hospitals? | cent(?:er|re)s? | service | corps
            | board | union | group | bureau | division | congress | conference | forum | network
            | nurses | guild | clinic | laborator(?:y|ies) | library | trust | fund | agency
            | administration | authority | office | assembly | senate | house | fellowship | inc
            | company | consortium | coalition | chapter | branch | program(?:me)? | \w+ists
            | soci[eé]t[eéaà] | sociedade? | gesellschaft | assn | assoc | soc )\b""",
    re.VERBOSE | re.IGNORECASE,
)
# Without "the", such a word names a body only as the head: not in "college health", nor in
# "law and society".
_BODY_AS_HEAD = re.compile(
    rf"(?<!\band)(?<!\bin)(?<!,)(?<!\bof)(?<!\bcivil)(?:^|\s)(?:{_BODY}|(?-i:Hospital|School))"
    r"(?:$|,|\s(?:of|for|on|at)\b)",
    re.IGNORECASE,
)
_FIELD = re.compile(r"the (?:history|philosophy|economics|sociology|study|theory) ", re.IGNORECASE)
_ACRONYM = re.compile(r"(?:the )?(?:[A-Z]\.?){2,}(?: International)?")
_TOPICAL_ACRONYMS = {"AIDS", "HIV", "DNA", "RNA", "COPD", "ECT", "MRI", "AI"}
# "Medical journal of Australia" says where it is from, not what it is about.
_PLACES = (
    "africa|america|asia|australasia|australia|austria|bangladesh|belgium|brazil|britain|canada|ceylon|china"
    "|denmark|egypt|england|europe|finland|france|germany|ghana|greece|india|indonesia|iran|iraq|ireland"
    "|israel|italy|japan|kenya|korea|london|malaya|malaysia|mexico|nepal|netherlands|new york|new zealand"
    "|nigeria|norway|pakistan|philippines|poland|portugal|russia|scotland|singapore|spain|sri lanka|sweden"
    "|switzerland|taiwan|tanzania|thailand|turkey|uganda|united kingdom|united states|wales|west|zambia|zimbabwe"
)
_PLACE = re.compile(
    rf"(?:(?:the |(?:islamic )?republic of |(?:north|south|east|west|central) )*(?:{_PLACES})(?: and |$))+",
    re.IGNORECASE,
)
_NOT_A_FIELD = re.compile(
    r"""(?:(?: the | an? | international | national | annual | quarterly | monthly | official | new
             | american | british | european | canadian | australian | indian )(?:\s|$))+""",
    re.VERBOSE | re.IGNORECASE,
)


def with_patterns(others: Sequence[str]) -> tuple[str, ...]:
    """The default pattern and these other patterns, among which "all" stands for the usual ones."""
    return tuple(dict.fromkeys([*DEFAULT_PATTERNS, *spelt_out(others)]))


def spelt_out(patterns: Sequence[str]) -> list[str]:
    """One pattern or several as a list, with the usual ones in place of "all"."""
    given = [patterns] if isinstance(patterns, str) else patterns
    usual = (*DEFAULT_PATTERNS, *MORE_PATTERNS)
    return [one for each in given for one in (usual if each == "all" else [each.strip()])]


def main_title(title: str) -> str:
    """The title less its subtitle, parallel titles, sections and statement of responsibility.

    >>> main_title("Neural networks : the official journal of the Neural Network Society.")
    'Neural networks'
    """
    return next(_segments(title), "")


def title_phrase(title: str, patterns: Sequence[str] = DEFAULT_PATTERNS) -> str | None:
    """The first X in the title that fits a pattern and names no body or country, in lower case.

    >>> title_phrase("The British journal of nervous & mental disease. Supplement.")
    'nervous and mental disease'
    >>> title_phrase("Journal of the history of ideas")
    'the history of ideas'
    >>> title_phrase("Journal of the Royal Statistical Society") is None
    True
    >>> title_phrase("Harvard law review", ["X review"])
    'harvard law'
    """
    for pattern in patterns:
        cue, expression = _compiled(pattern)
        if not cue.search(title):
            continue
        for segment in _segments(title):
            found = expression.search(segment)
            if found and (phrase := _phrase(found["x"], segment[: found.start("x")], pattern)):
                return phrase
    return None


def best_title(titles: Sequence[str]) -> str:
    """Of a serial's several titles, one with a phrase if there is one, whatever order they came in."""
    return titles[0] if len(titles) == 1 else min(titles, key=lambda title: (not title_phrase(title), title))


def title_cue(patterns: Sequence[str]) -> str:
    """A SPARQL regular expression that every title with a phrase matches, ignoring case."""
    return "|".join(_words(pattern).split()[0] for pattern in patterns)


def _words(pattern: str) -> str:
    found = re.fullmatch(r"X ([\w' ]+)|([\w' ]+) X", pattern.strip())
    if not found:
        raise InputError(
            f'"{pattern}" is not a title pattern. Write words before or after a capital X, '
            'such as "annals of X" or "X review".'
        )
    return found[1] or found[2]


@functools.cache
def _compiled(pattern: str) -> tuple[re.Pattern[str], re.Pattern[str]]:
    words = r"\s+".join(_words(pattern).split())
    whole = rf"^(?P<x>.+) {words}$" if pattern.startswith("X ") else rf"\b{words} (?P<x>.+)"
    return re.compile(words, re.IGNORECASE), re.compile(whole, re.IGNORECASE)


def _segments(title: str) -> Iterator[str]:
    tidy = " ".join(unicodedata.normalize("NFC", title).split())
    for segment in _BREAK.split(_ASIDE.sub("", _AND.sub(" and ", tidy))):
        if stripped := segment.strip(' ,.)"'):
            yield stripped


def _phrase(words: str, before: str, pattern: str) -> str | None:
    if pattern.startswith("X ") and (opening := _NOT_A_FIELD.match(words)):
        words = words[opening.end() :]
    words = _TAIL.sub("", words).strip(' ,"')
    if not re.search(r"[^\W\d]{2}", words) or words.lower() == "the":
        return None
    if _PLACE.fullmatch(words) or _names_a_body(words, before):
        return None
    return words.lower()


def _names_a_body(words: str, before: str) -> bool:
    if re.search(r"\bofficial\b", before, re.IGNORECASE):
        return True
    # In a title set wholly in capitals, capitals say nothing.
    if _ACRONYM.fullmatch(words) and not before.isupper():
        return words not in _TOPICAL_ACRONYMS
    if _FIELD.match(words) and not re.search(r"society$|association$", words, re.IGNORECASE):
        return False
    if words.lower().startswith("the "):
        return bool(_BODY_AFTER_THE.search(words))
    return bool(_BODY_AS_HEAD.search(words))
