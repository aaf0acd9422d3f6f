"""Imports, hostile files and broken files. Every address here is a server that the test starts."""

import contextlib
import threading
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler

import pytest
from hypothesis import given
from hypothesis import strategies as st

from ontology.reading import read_ontology
from ontology.reading.syntaxes import parse
from tracer.errors import ConceptraceError, InputError, LimitError

OWL = "http://www.w3.org/2002/07/owl#"
RDF = f'xmlns:rdf="http://www.w3.org/1999/02/22-rdf-syntax-ns#" xmlns:owl="{OWL}"'
IMPORTING = {
    "Turtle": f"<urn:o> a <{OWL}Ontology> ; <{OWL}imports> <URL> . <urn:x:Ship> a <{OWL}Class> .",
    "RDF/XML": f'<rdf:RDF {RDF}><owl:Ontology rdf:about="urn:o"><owl:imports rdf:resource="URL"/></owl:Ontology>'
    '<owl:Class rdf:about="urn:x:Ship"/></rdf:RDF>',
    "OWL/XML": f'<Ontology xmlns="{OWL}" ontologyIRI="http://example.org/o"><Import>URL</Import>'
    '<Declaration><Class IRI="http://example.org/Ship"/></Declaration></Ontology>',
    "functional": "Ontology(<urn:o> Import(<URL>) Declaration(Class(<urn:x:Ship>)))",
    "OBO": "format-version: 1.4\nimport: URL\n\n[Term]\nid: X:1\nname: Ship\n",
}


@pytest.fixture
def site(tmp_path, monkeypatch):
    """Serves `site.folder` at `site.url`, and lists what was asked for in `site.asked`."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Handler(SimpleHTTPRequestHandler):
        def log_request(self, *_):
            server.asked.append(self.path)

    folder = tmp_path / "site"
    folder.mkdir()
    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=folder)) as server:
        server.asked, server.folder, server.url = [], folder, f"http://127.0.0.1:{server.server_port}"
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.shutdown()


def saved(folder, text, name="mine.owl"):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name


def labels(ontology):
    return {entry.label for entry in ontology.classes}


@pytest.mark.parametrize("syntax", IMPORTING)
def test_imports_are_named_and_fetched_only_on_request(site, tmp_path, syntax, caplog):
    url = f"{site.url}/sails.ttl"
    saved(site.folder, f"<urn:x:Sail> a <{OWL}Class> . <urn:s> <{OWL}imports> <{url}> .", "sails.ttl")
    path = saved(tmp_path, IMPORTING[syntax].replace("URL", url))
    assert read_ontology(path).imports_left_out == (url,)
    assert url in caplog.text
    assert site.asked == []
    assert labels(read_ontology(path, imports=True)) == {"Ship", "Sail"}
    assert site.asked == ["/sails.ttl"]


def test_an_import_that_fails_is_named_and_the_rest_is_read(site, tmp_path):
    ontology = read_ontology(
        saved(tmp_path, IMPORTING["Turtle"].replace("URL", f"{site.url}/gone")), imports=True
    )
    assert (labels(ontology), ontology.imports_left_out) == ({"Ship"}, (f"{site.url}/gone",))


def test_an_editors_file_with_no_classes_of_its_own_loads_through_its_catalog(site, tmp_path):
    url = f"{site.url}/component.owl"
    path = saved(tmp_path, f"Ontology(<urn:o> Import(<{url}>))")
    with pytest.raises(InputError, match=f"no classes of its own.*--imports.*{url}"):
        read_ontology(path)
    saved(tmp_path, f"<urn:x:Sail> a <{OWL}Class> .", "my copy.ttl")
    catalog = f'<catalog xmlns="urn:oasis:names:tc:entity:xmlns:xml:catalog"><uri name="{url}" uri="my%20copy.ttl"/>'
    saved(tmp_path, catalog + "</catalog>", "catalog-v001.xml")
    assert labels(read_ontology(path, imports=True)) == {"Sail"}
    assert site.asked == []


def test_the_real_editors_file_names_the_import_that_holds_its_classes(shared_data):
    with pytest.raises(InputError, match=r"no classes of its own.*aio-component\.owl"):
        read_ontology(shared_data / "ontologies" / "aio-edit-functional.owl")


def test_an_ontology_from_the_web_cannot_import_a_local_file(site, tmp_path):
    private = saved(tmp_path, f"<urn:x:Secret> a <{OWL}Class> .", "private.ttl").as_uri()
    saved(site.folder, f"<urn:s> <{OWL}imports> <{private}> .", "sails.ttl")
    path = saved(tmp_path, IMPORTING["Turtle"].replace("URL", f"{site.url}/sails.ttl"))
    ontology = read_ontology(path, imports=True)
    assert (labels(ontology), ontology.imports_left_out) == ({"Ship"}, (private,))


def test_a_json_ld_context_is_never_fetched(site, tmp_path):
    saved(site.folder, '{"@context": {}}', "context.json")
    with pytest.raises(InputError, match="never fetched"):
        read_ontology(
            saved(tmp_path, f'{{"@context": "{site.url}/context.json", "@id": "urn:x"}}'), imports=True
        )
    assert site.asked == []


@pytest.mark.parametrize("syntax", ["RDF/XML", "OWL/XML"])
def test_xml_entities_read_nothing(site, tmp_path, syntax):
    body = IMPORTING[syntax].replace("URL", f"{site.url}/unused")
    for source in (f"{site.url}/entity", saved(tmp_path, "secret", "secret.txt").as_uri()):
        with pytest.raises(InputError, match="never read"):
            read_ontology(saved(tmp_path, f'<!DOCTYPE x [<!ENTITY e SYSTEM "{source}">]>{body}'))
    with contextlib.suppress(InputError):
        read_ontology(saved(tmp_path, f'<!DOCTYPE x SYSTEM "{site.url}/dtd">{body}'))
    assert site.asked == []


LAUGHS = '<!ENTITY a0 "ha">' + "".join(f'<!ENTITY a{n + 1} "{f"&a{n};" * 10}">' for n in range(7))


@pytest.mark.parametrize(
    "text",
    [
        f"<!DOCTYPE x [{LAUGHS}]><rdf:RDF {RDF}/>",
        f"<rdf:RDF {RDF}>" + "<owl:Class><owl:unionOf>" * 5000,
        "Ontology(SubClassOf(<urn:a> " + "ObjectComplementOf(" * 50_000 + "<urn:b>" + ")" * 50_002,
        '{"graphs": ' + "[" * 50_000,
    ],
    ids=["entities", "XML", "functional", "JSON"],
)
def test_expansion_and_nesting_past_the_limits_are_refused(tmp_path, text):
    with pytest.raises(LimitError, match=r"mine\.owl was not read"):
        read_ontology(saved(tmp_path, text))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "no labelled OWL classes"),
        ("<urn:a> <urn:b> <urn:c> .", "no labelled OWL classes"),
        ("<!DOCTYPE html><html><p>Not Found", "web page"),
        (f"<rdf:RDF {RDF}><owl:Class rdf:ab", "as XML"),
        ("Ontology(<urn:o> Declaration(", "as OWL functional syntax"),
        ("Prefix: : <urn:x>\nClass: Ship", "Manchester"),
        ("[Term]\nname: no identifier\n", "as OBO.*line 2"),
        ('{"graphs": [{"nodes": [{"lbl": "no identifier"}]}]}', "as JSON.*'id'"),
        ("<urn:a> a", "as Turtle"),
        (
            f'<urn:x:1> a <{OWL}Class> ; <http://www.w3.org/2000/01/rdf-schema#label> "Schiff"@de .',
            "--language: de",
        ),
    ],
)
def test_a_file_without_classes_gets_a_message_that_names_the_cause(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        read_ontology(saved(tmp_path, text))


@pytest.mark.parametrize("syntax", IMPORTING)
@given(
    start=st.integers(0, 250), length=st.integers(0, 12), insert=st.text('<>"\\[]{}():!&#\n a\0é', max_size=4)
)
def test_a_damaged_file_is_read_or_refused_but_never_crashes(syntax, start, length, insert):
    text = IMPORTING[syntax].replace("URL", "urn:nowhere")
    start %= len(text)
    try:
        found = parse((text[:start] + insert + text[start + length :]).encode(), "mine.owl", "urn:base")
    except ConceptraceError as error:
        assert str(error).startswith("mine.owl") and "\n" not in str(error)
    else:
        assert all(isinstance(node, str) for links in found.links.values() for pair in links for node in pair)
