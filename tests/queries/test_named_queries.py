import pyoxigraph as ox
import pytest
import rdflib
from hypothesis import example, given
from hypothesis import strategies as st

from queries import Embedded, all_queries, named_query, query_text
from queries.named import parse_query
from queries.syntax import take_apart
from tracer.errors import InputError, NotFoundError

EMPTY = Embedded(ox.Store())
ECHO = parse_query(
    "echo",
    """# Says it back.
#
# More about it.
# $word (text): what to say
# $times (integer, default 2): how often
SELECT ?said ?n ?untouched { BIND($word AS ?said) BIND($times AS ?n) BIND("$word # no" AS ?untouched) }""",
)
EXAMPLES = {"text": "a", "iri": "urn:a", "integer": 1, "number": 0.5, "texts": ["a"], "iris": ["urn:a"]}


@given(st.text())
@example('" AS ?said) } #')
@example("\\u0022 $times \\")
def test_any_text_stays_a_value(word):
    rows = EMPTY.select(ECHO.filled({"word": word})).rows
    assert rows == [{"said": word, "n": 2, "untouched": "$word # no"}]


def test_the_opening_comments_describe_the_query():
    assert (ECHO.summary, ECHO.description) == ("Says it back.", "Says it back.\n\nMore about it.")
    assert [(one.name, one.type, one.default) for one in ECHO.parameters] == [
        ("word", "text", None),
        ("times", "integer", 2),
    ]


@pytest.mark.parametrize(
    ("values", "complaint"),
    [
        ({}, 'needs "word": what to say'),
        ({"word": "a", "times": "1) }"}, '"times" must be a whole number'),
        ({"word": "a", "wrod": "b"}, 'no parameter "wrod". It takes word, times'),
    ],
)
def test_wrong_parameters_are_named(values, complaint):
    with pytest.raises(InputError, match=complaint):
        ECHO.filled(values)


@pytest.mark.parametrize("text", ["urn:a> ?p ?o . <urn:b", "Tourism", "http://example.org/a b"])
def test_only_a_whole_iri_is_taken_for_one(text):
    with pytest.raises(InputError, match="is not an IRI"):
        query_text("catalogue/subject_serials", subject=text)


def test_a_mistyped_name_gets_a_suggestion():
    with pytest.raises(NotFoundError, match='Did you mean "catalogue/serials"'):
        named_query("catalogue/seriels")


@pytest.mark.parametrize("query", all_queries("catalogue"), ids=lambda query: query.name)
def test_each_catalogue_query_is_described_and_is_standard_sparql(query):
    assert query.summary.endswith(("?", "."))
    text = query.filled({one.name: EXAMPLES[one.type] for one in query.parameters})
    assert rdflib.Graph().query(text).type == "SELECT"


def test_declarations_and_from_clauses_are_lifted_out_of_a_subquery():
    store = ox.Store()
    store.load('<urn:a> <urn:from> "FROM <urn:x> # y" <urn:g> .', ox.RdfFormat.N_QUADS)
    parts = take_apart("# first\nPREFIX u: <urn:> # add\nselect ?from FROM u:g { ?s u:from ?from } # last")
    assert parts.form == "SELECT"
    assert [row["from"].value for row in store.query(parts.wrapped("SELECT *"))] == ["FROM <urn:x> # y"]


@given(st.text(alphabet="#$x (text,default)\":<>'\\\nFROMPREFIX{}"))
def test_any_text_is_read_or_refused_with_a_message(text):
    try:
        take_apart(parse_query("any", text).filled())
    except InputError as error:
        assert "any" in str(error)
