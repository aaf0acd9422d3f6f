import pytest

from service.html import environment


def macro(call, **values):
    return environment().from_string('{% import "macros.html" as ui %}' + call).render(**values)


@pytest.mark.parametrize(
    "iri", ["javascript:alert(1)", " JavaScript:alert(1)", "data:text/html,x", "http://["]
)
def test_only_web_addresses_become_links(iri):
    assert "<a" not in macro("{{ ui.outlink(iri, 'x') }}", iri=iri)
    assert "<a" in macro("{{ ui.outlink(iri, 'x') }}", iri="https://example.org/")


def test_a_hit_is_marked_in_words_as_well_as_colour_and_terms_are_escaped():
    html = macro("{{ ui.terms(['<b>', 'tourism'], ['tourism']) }}")
    assert "&lt;b&gt;" in html
    assert html.count("(hit)") == 1
