"""How text becomes words. Corpora, seeds, titles and class names all pass through here."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from typing import TYPE_CHECKING

from tracer.stop_words import STOP_WORDS

if TYPE_CHECKING:
    import regex

__all__ = [
    "STOP_WORDS",
    "as_term",
    "content_words",
    "is_content_word",
    "is_unspaced",
    "join_words",
    "normalise",
    "split_keeping_gaps",
    "tokenise",
    "word_spans",
]

_PLAIN_FORMS = str.maketrans(
    dict.fromkeys("\u2018\u2019\u02bc", "'")
    | dict.fromkeys("\u2010\u2011\u2212", "-")
    | dict.fromkeys("\u00ad\u2060\ufeff", "")
    # NFKC would glue a trade mark sign to its word as "tm", and lower() a dot to Turkish "i".
    | {"\u2122": " ", "\u0130": "i"}
)

# Scripts written without spaces. Each character is a word, and training joins them as phrases.
_UNSPACED = r"\p{Han}\p{Hiragana}\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}"
_START = rf"[[\p{{L}}\p{{N}}]--[{_UNSPACED}\p{{Katakana}}]]"
_RUN = rf"{_START}(?:{_START}|\p{{M}}|[\u200c\u200d](?={_START}))*+"
_ELIDED = r"(?:[cdjlmnst]|qu|jusqu|lorsqu|puisqu|dell|all|nell|sull|dall|un)(?='[aeiouhyàâéèêîô])"
_WORD = rf"""(
    (?:[a-z]\.){{2,}}(?!{_START})                     # u.s.
  | {_ELIDED}                                         # l'homme is two words
  | {_RUN}(?:
        (?: -                                         # covid-19
          | (?<=\d)[.,](?=\d)                         # gpt-3.5
          | '(?!s(?!{_START}))                        # o'clock, but no possessive
        ){_RUN}
    )*+
  | [\p{{Katakana}}][\p{{Katakana}}\u30fc]*
  | [[{_UNSPACED}]&&[\p{{L}}\p{{N}}]]\p{{M}}*
)(?:'s(?!{_START}))?"""


@cache
def _compiled(pattern: str) -> "regex.Pattern[str]":
    # The standard library's \w cuts words at the vowel signs of Indic and other scripts.
    import regex

    return regex.compile(pattern, regex.VERBOSE | regex.VERSION1)


def normalise(text: str) -> str:
    """Lower case, one Unicode form, plain hyphens and apostrophes, single spaces.

    >>> normalise("  COVID\u201119   Vaccine")
    'covid-19 vaccine'
    """
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text.translate(_PLAIN_FORMS))
    return " ".join(text.lower().split())


def tokenise(text: str) -> list[str]:
    """Every word of a text, normalised. Hyphenated words stay whole and possessives go.

    >>> tokenise("The nation's COVID-19 plan, by GPT-3.5.")
    ['the', 'nation', 'covid-19', 'plan', 'by', 'gpt-3.5']
    """
    return _compiled(_WORD).findall(normalise(text))


def split_keeping_gaps(text: str) -> list[str]:
    """The words of `tokenise` at the odd places, and what stands around them at the even.

    >>> split_keeping_gaps("(Rail),road")
    ['(', 'rail', '),', 'road', '']
    """
    return _compiled(_WORD).split(normalise(text))


def word_spans(normalised: str) -> list[tuple[int, int]]:
    """Where each word of `tokenise` starts and ends in a text that is already normalised."""
    return [found.span(1) for found in _compiled(_WORD).finditer(normalised)]


def is_unspaced(word: str) -> bool:
    """Whether a word is a single character of a script that has no spaces, such as Chinese."""
    return not word.isascii() and _compiled(f"[{_UNSPACED}]").match(word) is not None


def is_content_word(word: str) -> bool:
    """Whether a normalised word can name something: no stop word, number or lone letter."""
    if word in STOP_WORDS or (len(word) == 1 and not is_unspaced(word)):
        return False
    return word.isalpha() or any(character.isalpha() for character in word)


def content_words(text: str) -> list[str]:
    """The content words of a text, in order, repeats included.

    >>> content_words("The Law of the Sea, 1982")
    ['law', 'sea']
    """
    return [word for word in tokenise(text) if is_content_word(word)]


def join_words(words: Iterable[str]) -> str:
    """Spell a phrase: with spaces between its words, unless its script has none."""
    parts: list[str] = []
    for word in words:
        if parts and not (is_unspaced(word) and is_unspaced(parts[-1])):
            parts.append(" ")
        parts.append(word)
    return "".join(parts)


def as_term(text: str) -> str:
    """A word or phrase as a trained series spells it.

    >>> as_term("Parkinson's  Disease")
    'parkinson disease'
    """
    return join_words(tokenise(text))
