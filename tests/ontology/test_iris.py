import re
from urllib.parse import urljoin

import pyoxigraph as ox
from hypothesis import example, given
from hypothesis import strategies as st

from ontology import ntriples as nt
from ontology.iris import Iris, segment, trace_key
from tracer.settings import Settings

BASE = "https://example.org/concepts/"
TRICKY = st.text(alphabet="a~2f_ /.%é", max_size=4)


@given(st.text())
@example("..")
@example("")
@example("data.ttl")
@example("a/b?c#d%2F")
@example("語" * 500)
def test_any_word_is_one_short_plain_segment_under_the_base(word):
    iri = Iris(BASE).word(word)
    assert re.fullmatch(r"[A-Za-z0-9_~-]{1,200}", iri.removeprefix(f"{BASE}id/word/"))
    assert urljoin(BASE, iri) == ox.NamedNode(iri).value


@given(st.sets(TRICKY | st.text(), min_size=20))
@example({"a b", "a_b", "a~5fb", "/", "~2f", "x" * 300, "x" * 301, "Gay", "gay"})
def test_different_words_have_different_iris(words):
    assert len({segment(word) for word in words}) == len(words)


def test_a_traces_key_follows_from_the_series_the_settings_and_the_set_of_seeds():
    key = trace_key("f1", Settings(method="maximin"), ["army", "navy"])
    assert key == trace_key("f1", Settings(method="maximin", size=9), ["navy", "army"])
    others = [
        trace_key("f2", Settings(method="maximin"), ["army", "navy"]),
        trace_key("f1", Settings(method="aligned"), ["army", "navy"]),
        trace_key("f1", Settings(method="maximin", exclude=("war",)), ["army", "navy"]),
        trace_key("f1", Settings(method="maximin"), ["army navy"]),
    ]
    assert len({key, *others}) == 5


def test_a_whole_number_and_the_same_float_give_one_key():
    assert trace_key("f", Settings(floor=0), ["a"]) == trace_key("f", Settings(floor=0.0), ["a"])


@given(st.text(st.characters(exclude_categories=["Cs", "Cc", "Cn"]) | st.sampled_from('\n\r\t\\"\x85')))
@example('" . <http://example.org/a> <http://example.org/b> "')
def test_any_text_is_one_literal_on_one_line(text):
    line = nt.describe("<urn:s>", ("rdfs:label", nt.text(text)))
    [quad] = ox.parse(line, ox.RdfFormat.N_TRIPLES)
    assert quad.object.value == text
    assert len(line.splitlines()) == 1


def test_decimals_have_no_exponent_and_no_negative_zero():
    written = [nt.decimal(value).split('"')[1] for value in (1e-6, -1e-9, 10, 0.25, -0.5)]
    assert written == ["0.000001", "0", "10", "0.25", "-0.5"]
