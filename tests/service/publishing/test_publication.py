import json

import pytest

from ontology.namespaces import BNB_LCSH, VOCAB
from service import publishing, tracing
from service.catalogue import add_catalogue, remove_source
from service.publishing import publication
from tracer.errors import InputError, NotFoundError
from tracer.series import Period


def links(result):
    return {o.trace.seeds: [(link.label, link.basis) for link in o.links] for o in result.outcomes}


def test_publishing_twice_changes_nothing(published, small):
    before = published.state()
    again = publishing.publish_many(published, ["Navy", "wireless", "navy"], **small)
    assert [outcome.status for outcome in again.outcomes] == ["unchanged", "unchanged"]
    assert published.state() == before


def test_a_subject_is_traced_from_its_heading_or_else_its_earliest_title_phrase(library, small, caplog):
    result = publishing.publish_subjects(library, **small)
    seeded = {
        seeds: [link for link in found if link[1] != "vocabulary"] for seeds, found in links(result).items()
    }
    assert seeded == {
        ("navy",): [("Navies", "heading")],
        ("wireless",): [("Telecommunication", "title-phrase")],
        ("telegraph",): [("Telegraph", "heading")],
    }
    assert "Bee culture" in caplog.text
    [(trace, _)] = publishing.traces_of_subject(library, f"{BNB_LCSH}Telecommunication")
    assert trace.seeds == ("wireless",)


def test_a_trace_keeps_the_subject_it_was_seeded_from_and_its_edges(library, small, quads):
    publishing.publish_subjects(library, **small)
    before = quads(library)
    assert publishing.publish(library, "wireless", **small).count("unchanged") == 1
    publishing.publish_all(library, **small)
    assert before < quads(library)


def test_a_link_goes_with_its_subject_when_the_trace_is_published_again(library, small, quads):
    publishing.publish_subjects(library, **small)
    remove_source(library, "serials.csv")
    assert publishing.publish(library, "wireless", **small).count("updated") == 1
    assert not [line for line in quads(library) if "Telecommunication" in line]


def test_the_whole_lexicon_has_no_edges_until_a_trace_is_published_by_name(
    library, small, quads, monkeypatch
):
    monkeypatch.setattr(publication, "TRACES_PER_PIECE", 4)
    result = publishing.publish_all(library, **small)
    assert [trace.seeds for trace in result.traces] == [(word,) for word in library.series().words]
    without = quads(library)
    assert not [line for line in without if f"> <{VOCAB}edge> <" in line and "/id/trace/" in line]
    assert publishing.publish(library, "navy", **small).count("updated") == 1
    assert sum(f"> <{VOCAB}edge> <" in line for line in quads(library) - without) == 3 * 3
    assert publishing.count_traces(library) == 11


def test_the_order_of_publishing_leaves_no_mark(library, small, quads, lcsh_list):
    add_catalogue(library, lcsh_list)
    empty = quads(library)
    publishing.publish(library, "navy", **small)
    alone = quads(library)
    publishing.publish_all(library, **small)
    derived = f"<{BNB_LCSH}Railroads> <{VOCAB}derivedIri>"
    assert [line for line in quads(library) if line.startswith(derived) and "graph/catalogue" in line]
    others = [t.iri for t in publishing.published_traces(library) if t.seeds != ("navy",)]
    publishing.withdraw(library, *others)
    assert quads(library) == alone
    publishing.withdraw(library, "Navy")
    assert quads(library) == empty


def test_withdrawing_keeps_the_words_that_other_traces_use(library, small, quads):
    publishing.publish(library, "fleet", **small)
    expected = quads(library)
    publishing.withdraw(library, every=True)
    publishing.publish_many(library, ["navy", "fleet", "radio"], **small)
    publishing.withdraw(library, "navy", "radio")
    assert quads(library) == expected


def test_seeds_that_name_two_traces_withdraw_neither_unless_told(published):
    publishing.publish(published, "navy", method="aligned", size=3)
    with pytest.raises(InputError, match="2 published traces"):
        publishing.withdraw(published, "wireless", "navy")
    with pytest.raises(NotFoundError, match="army"):
        publishing.withdraw(published, "army", every=True)
    assert publishing.count_traces(published) == 3
    assert [trace.method for trace in publishing.withdraw(published, "navy", method="aligned")] == ["aligned"]


def test_removing_a_series_withdraws_its_traces_alone(published, make_series, small):
    make_series({1900: {"a1": [1, 0], "b1": [1, 1], "c1": [0, 1]}}, name="other")
    publishing.publish(published, "a1", **small)
    with published.change() as change:
        assert publishing.withdraw_series(change, "test") == 2
    assert [trace.series for trace in publishing.published_traces(published)] == ["other"]


def test_a_trace_can_be_made_again_from_its_iri_until_its_series_changes(library, make_series):
    options = {"method": "adaptive", "size": 3, "exclude": ("frigates",), "tuning": {"neighbours": 4}}
    made = tracing.trace(library, "navy", "fleet", **options)
    assert publishing.published_iri(library, made) is None
    [trace] = publishing.publish(library, "fleet", "navy", **options).traces
    assert publishing.published_iri(library, made) == trace.iri
    recipe = publishing.find_trace(library, trace.iri)
    assert (recipe.seeds, recipe.settings.to_json()) == (("fleet", "navy"), made.settings.to_json())
    make_series({1900: {"navy": [1, 0], "fleet": [1, 1]}})
    assert publishing.find_trace(library, trace.iri) is None


def test_the_traces_of_a_word_come_with_its_periods(published):
    [(trace, periods)] = publishing.traces_with_word(published, "submarines")
    assert (trace.seeds, periods) == (("navy",), [Period(1910, 1919), Period(1920, 1929)])


def test_a_new_base_iri_loses_nothing(published, quads):
    old, new = published.state().base_iri, "https://data.example.org/concepts/"
    before = quads(published)
    with published.change() as change:
        change.base_iri = new
    assert quads(published) == {line.replace(old, new) for line in before}
    assert publishing.withdraw(published, publishing.published_traces(published)[0].iri)[0].iri.startswith(
        new
    )


def test_an_unstored_trace_reads_as_it_would_if_published(library, small, quads):
    rdf = publishing.trace_rdf(library, [tracing.trace(library, "navy", **small)], "ntriples").decode()
    before = quads(library)
    publishing.publish(library, "navy", **small)
    assert set(rdf.splitlines()) == {line.rsplit(" ", 2)[0] + " ." for line in quads(library) - before}


def test_the_command_skips_seeds_aloud_and_fails_only_if_none_is_left(library, run, tmp_path):
    before = library.state()
    assert 'Did you mean "navy"' in run("publish", "navvy", fails=True).output
    assert "one of" in run("publish", "navy", "--all", fails=True).output
    assert library.state() == before
    (tmp_path / "seeds.txt").write_text("navy\nnavvy\n", encoding="utf-8")
    result = run("publish", "--seeds-file", tmp_path / "seeds.txt", "--size", 3, "--format", "json")
    assert ["error" in entry for entry in json.loads(result.stdout)] == [False, True]
    assert "Skipped 1" in result.stderr
    assert "withdrawn: 1" in run("withdraw", "navy").stderr
    assert "--all" in run("withdraw", fails=True).output
