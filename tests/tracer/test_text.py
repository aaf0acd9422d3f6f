import pytest
from hypothesis import given
from hypothesis import strategies as st

from tracer.marks import read_chunk
from tracer.text import STOP_WORDS, as_term, content_words, tokenise


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("COVID-19, GPT-4 and gpt\u20113.5", "covid-19 gpt-4 and gpt-3.5"),
        ("war--and peace—too", "war and peace too"),
        ("The nation’s 'best' o'clock", "the nation best o'clock"),
        ("The U.S. Navy.", "the u.s. navy"),
        ("L’état d'urgence", "l état d urgence"),
        ("ﬁnan\u00adcial Cafe\u0301 Straße İzmir", "financial café straße izmir"),
        ("Мир и ΛΌΓΟΣ", "мир и λόγος"),
        ("हिन्दी भाषा।", "हिन्दी भाषा"),
        ("حقوق الإنسان،", "حقوق الإنسان"),
        ("经济。コンピューターGDP", "经 济 コンピューター gdp"),
    ],
)
def test_words_are_found_in_any_script(text, words):
    assert tokenise(text) == words.split()


def test_stop_words_numbers_and_lone_letters_are_not_content():
    assert content_words("A history of 1,000 B cells, 水 and H1N1") == ["history", "cells", "水", "h1n1"]


def test_each_stop_word_is_spelled_as_the_tokeniser_spells_it():
    assert [word for word in STOP_WORDS if tokenise(word) != [word]] == []


def test_a_chinese_term_is_spelled_without_spaces():
    assert as_term("经济 发展") == "经济发展"


@given(st.text() | st.text("abS'’-.,;:()1 \né经"))
def test_reading_chunk_by_chunk_gives_the_words_of_the_whole_text(text):
    assert [word for chunk in text.split() for word in read_chunk(chunk)[0]] == tokenise(text)
