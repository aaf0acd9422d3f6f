import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.catalogue import main_title, title_phrase, with_patterns
from service.catalogue.titles import title_cue
from tracer.errors import InputError

ALL = with_patterns(["all"])


@pytest.mark.parametrize(
    ("title", "phrase"),
    [
        ("The Journal of nervous and mental disease.", "nervous and mental disease"),
        ("Journal of applied mathematics and mechanics", "applied mathematics and mechanics"),
        ("Journal of Business Venturing", "business venturing"),
        ("JOURNAL OF TRAVEL RESEARCH", "travel research"),
        ("The British journal of canal studies", "canal studies"),
        ("Journal of weaving : a quarterly for the trade", "weaving"),
        ("Journal of weaving:looms and yarns", "weaving"),
        ("Revue du tissage = Swiss journal of weaving = Zeitschrift für Weberei.", "weaving"),
        ("Tidskrift för vävning. Swedish journal of weaving.", "weaving"),
        ("JWD; journal of weaving & dyeing (Online)", "weaving and dyeing"),
        ("Journal of weaving. Part B, Looms.", "weaving"),
        ("Journal of weaving, Series A", "weaving"),
        ("Journal of weaving B", "weaving"),
        ("Journal of weaving, The.", "weaving"),
        ("Journal of Weaving, Inc.", "weaving"),
        ("Journal of weaving, Vol. 3", "weaving"),
        ("Journal of weaving 1941-", "weaving"),
        ("Journal of weaving supplement", "weaving"),
        ("Journal of weaving [electronic resource] / Weavers' Guild.", "weaving"),
        ("Journal of weaving/ Weavers' Guild.", "weaving"),
        ("Journal of weaving - looms", "weaving"),
        ("Journal of spinning, weaving, and dyeing", "spinning, weaving, and dyeing"),
        ("Journal of HIV/AIDS history", "hiv/aids history"),
        ("Journal of U.S. canal history.", "u.s. canal history"),
        ("Journal of hepatitis C", "hepatitis c"),
        ("Journal of the history of ideas", "the history of ideas"),
        ("Journal of the Textile Sciences", "the textile sciences"),
        ("Journal of Law and Society", "law and society"),
        ("Journal of college teaching", "college teaching"),
        ("Journal of weaving : official journal of the Weavers' Society.", "weaving"),
        ("Journal of the Weavers' Society : a journal of looms", "looms"),
        ("Warp : official journal of the International Weaving Society.", None),
        ("Warp : the official journal of Loomcraft", None),
        ("Journal of the Royal College of Weavers", None),
        ("JOURNAL OF THE ROYAL WEAVING SOCIETY", None),
        ("Journal of Leeds Textile University", None),
        ("Journal of the RCW", None),
        ("Weaving journal of Australia & New Zealand", None),
        ("Journal of textile R&D", "textile r&d"),
        ("Annals of weaving", None),
        ("Journal of", None),
    ],
)
def test_the_phrase_is_the_field_that_follows_journal_of(title, phrase):
    assert title_phrase(title) == phrase


@pytest.mark.parametrize(
    ("title", "phrase"),
    [
        ("Annals of weaving", "weaving"),
        ("Recent advances in dyeing : a yearbook", "dyeing"),
        ("The British weaving review.", "weaving"),
        ("The international review", None),
        ("Annals of the Weavers' Institute", None),
        ("Weaving review : a journal of looms", "looms"),
    ],
)
def test_other_patterns_are_an_option(title, phrase):
    assert title_phrase(title, ALL) == phrase


def test_a_pattern_needs_an_x():
    with pytest.raises(InputError, match="capital X"):
        title_phrase("Annals of weaving", ["annals of"])


def test_the_main_title_ends_at_the_first_cataloguing_mark():
    assert main_title("Warp & weft = Chaîne et trame : a quarterly / Weavers' Guild.") == "Warp and weft"


PIECES = ["journal of", "Annals  of", "review", "the", "Society", "looms", "B", "é", *" .,:;=/()[]&-\n"]


@given(st.lists(st.sampled_from(PIECES), max_size=12).map(" ".join) | st.text())
def test_any_phrase_is_tidy_and_its_title_is_found_by_the_query(title):
    if (phrase := title_phrase(title, ALL)) is not None:
        assert phrase and phrase == " ".join(phrase.lower().split())
        assert re.search(title_cue(ALL), title, re.IGNORECASE)
