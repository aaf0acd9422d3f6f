"""Signals put into words. They quote nothing from the texts but names, since a page may show them."""

from __future__ import annotations

from typing import Literal

from ontology.advice.signals import Measured

Role = Literal["named", "parent"]

MOST_REASONS = 4

# A signal, the value from which it is worth telling, the one role that it speaks for if any, and its sentence.
_TELLING: tuple[tuple[str, float, Role | None, str], ...] = (
    ("initials", 1, "named", "The term is the initials of one of its names."),
    ("same_worst", 1, "named", "One of its names has the same words."),
    (
        "only_usual_swap",
        1,
        "named",
        "It differs from one of its names by a word that other synonyms swap too.",
    ),
    ("same_narrows", 1, None, "The term is one of its names with a modifier added."),
    ("alias", 1, "named", 'The texts give one for the other, in brackets or with "or" or "known as".'),
    ("such_as", 0.6, "parent", 'The texts give the term as a kind of it, with "such as" or the like.'),
    ("listed_best_child", 0.25, "parent", "The texts list the term beside its subclasses."),
    ("contexts", 0.35, None, "The two are used in like contexts (cosine {:.2f})."),
    ("encoder", 0.55, None, "The encoder finds them close in meaning (cosine {:.2f})."),
    ("same_head", 1, None, "One of its names has the same head word."),
    ("contexts_best_child", 0.4, "parent", "The term is used in like contexts to its subclasses."),
    ("encoder_best_child", 0.55, "parent", "The encoder finds the term close to its subclasses."),
    ("takeover", 0.2, "named", "The term rises as its label falls."),
    ("spelling", 0.4, None, "One of its names is spelt alike (trigram cosine {:.2f})."),
    ("words", 0.45, None, "Their words are used in like contexts (cosine {:.2f})."),
    ("definition", 0.2, None, "Its definition has the term's words."),
    ("passages", 0.35, None, "They often stand in the same passage."),
    ("stems_best_child", 0.3, "parent", "Its subclasses share words with the term."),
)
OTHER_ROLE: dict[Role, str] = {
    "named": "Listed in case the term is only a new name for it.",
    "parent": "Listed in case the term is a new class under it.",
}


def shown_signals(measured: Measured, place: int) -> dict[str, float]:
    """The signals that a reader can interpret, between the term and one shortlisted class."""
    signals = measured.signals
    return {name: round(float(signals[name][place]), 3) for name, *_ in _TELLING if name in signals.names}


def class_reasons(measured: Measured, place: int, role: Role) -> tuple[str, ...]:
    """What ties a term to one shortlisted class in that role, the most specific first."""
    values = shown_signals(measured, place)
    told = [
        sentence.format(values[name])
        for name, least, only, sentence in _TELLING
        if values.get(name, 0) >= least and only in (role, None)
    ]
    return tuple(told[:MOST_REASONS]) or ("No one signal is strong.",)


def spelling_reasons(measured: Measured) -> tuple[str, ...]:
    """How the texts spell an acronym out."""
    return tuple(
        f'The texts spell it out as "{form}" {"once" if count == 1 else f"{count:,} times"}.'
        for form, count in measured.long_forms[:MOST_REASONS]
    )


def term_reasons(measured: Measured) -> tuple[str, ...]:
    """What is known of a new term apart from any one class."""
    told = list(spelling_reasons(measured))
    if standing := measured.standing:
        network = f'the network traced from "{standing.label}", the nearest class, in {standing.period}'
        if standing.margin >= 0:
            told.append(f"It could join {network}, without weakening it.")
        elif standing.apart < 0.1:
            told.append(f"It lies at the edge of {network}.")
        else:
            told.append(f"It forms a cluster of its own, apart from {network}.")
    return tuple(told)
