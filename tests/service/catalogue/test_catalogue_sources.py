import csv
import io
import json
from importlib.resources import files

import pytest

from queries import Embedded
from service import catalogue
from service.graphs import open_store, pieces

BNB = "http://bnb.data.bl.uk/id/concept/lcsh/"
LOC = "http://id.loc.gov/authorities/subjects/"
CT = "https://w3id.org/conceptrace/vocab#"
SKOS = "http://www.w3.org/2004/02/skos/core#"
TOURISM = """title,year,lcsh
Journal of travel research,1972,Tourism--Periodicals
Journal of sustainable tourism,1993,Tourism--Environmental aspects--Periodicals | Tourism--Periodicals
Holiday news,,Tourism
,1990,Tourism
"""
MEDICINE = """title,year,mesh
Journal of teaching,1980,"Education, Medical/methods | Neoplasms | Tourism | Wings"
"""
HEADINGS = f"""@prefix skos: <{SKOS}> . @prefix : <{LOC}> .
:sh1 skos:prefLabel "Tourism"@en, "Tourisme"@fr .
:sh2 skos:prefLabel "Medical education"@en .
:sh3 skos:prefLabel "Tumors"@en ; skos:altLabel "Neoplasms"@en .
:sh4 skos:prefLabel "Wings (Anatomy)"@en ; skos:altLabel "Wings"@en .
:sh5 skos:prefLabel "Airplanes--Wings"@en ; skos:altLabel "Wings"@en .
"""


@pytest.fixture
def file(tmp_path):
    def write(name, text):
        (tmp_path / name).write_text(text, encoding="utf-8")
        return tmp_path / name

    return write


def bnb_serial(number, title, topic):
    serial, year = f"<http://example.org/{number}>", 1900 + number % 99
    return f"""{serial} <http://www.w3.org/1999/02/22-rdf-syntax-ns#type> <http://purl.org/ontology/bibo/Periodical> .
{serial} <http://purl.org/dc/terms/title> "{title}" .
{serial} <http://purl.org/ontology/bibo/issn> "0000-{number % 10_000:04}" .
{serial} <http://www.bl.uk/schemas/bibliographic/blterms#publicationStart> <urn:start:{number}> .
<urn:start:{number}> <http://purl.org/NET/c4dm/event.owl#time> <http://reference.data.gov.uk/id/year/{year}> .
{serial} <http://purl.org/dc/terms/subject> <{BNB}{topic}Periodicals> .
"""


def bnb_topic(topic):
    return (
        f'<{BNB}{topic}Periodicals> <http://www.w3.org/2000/01/rdf-schema#label> "{topic}--Periodicals" .\n'
    )


def holds(workspace, pattern):
    return Embedded(open_store(workspace)).ask(f"ASK {{ {pattern} }}")


def test_adding_says_what_was_kept_and_skipped_and_phrases_lists_it(run, file):
    added = run("catalogue", "add", file("a.csv", TOURISM), "--format", "json")
    assert json.loads(added.stdout) == [
        {"source": "a.csv", "serials": 3, "undated": 1, "headings": 3, "lcsh_list": 0, "skipped": 1}
    ]
    assert "1 with no title (first at line 5)" in added.stderr
    header, *rows = csv.reader(io.StringIO(run("catalogue", "phrases", "--format", "csv").stdout))
    assert header == ["serial", "title", "phrase", "year", "subject", "subject_iri"]
    assert [row[2:] for row in rows] == [
        ["travel research", "1972", "Tourism", BNB + "Tourism"],
        ["sustainable tourism", "1993", "Tourism", BNB + "Tourism"],
    ]


def test_phrases_can_take_other_patterns_and_one_subject(run, workspace, file):
    run("catalogue", "add", file("a.csv", TOURISM), file("b.csv", MEDICINE))
    listed = run("catalogue", "phrases", "--pattern", "X news", "--subject", BNB + "Tourism").stdout
    assert "holiday" in listed and "teaching" not in listed
    assert list(catalogue.phrases(workspace, subject="neoplasms").to_pandas().year) == [1980]
    assert "No title phrase has" in run("catalogue", "phrases", "--subject", "Looms", fails=True).stderr


def test_a_subject_knows_its_serials(workspace, file):
    catalogue.add_catalogue(workspace, file("a.csv", TOURISM))
    assert [(one.label, one.serials) for one in catalogue.subject_index(workspace)] == [("Tourism", 3)]
    assert [one.year for one in catalogue.subject_serials(workspace, BNB + "Tourism")] == [1972, 1993, None]


def test_adding_the_same_content_again_changes_nothing(run, workspace, file):
    run("catalogue", "add", file("a.csv", TOURISM))
    before = workspace.state()
    for name in "a.csv", "copy.csv":
        assert "Nothing changed" in run("catalogue", "add", file(name, TOURISM)).stderr
        assert workspace.state() == before


def test_a_changed_file_takes_replace_and_a_source_can_be_removed(run, workspace, file):
    run("catalogue", "add", file("a.csv", TOURISM))
    assert "--replace" in run("catalogue", "add", file("a.csv", MEDICINE), fails=True).stderr
    run("catalogue", "add", file("a.csv", MEDICINE), "--replace")
    assert [one.phrase for one in catalogue.serials(workspace)] == ["teaching"]
    assert "a.csv" in run("catalogue", "list").stdout
    assert "It has: a.csv" in run("catalogue", "remove", "b.csv", fails=True).stderr
    run("catalogue", "remove", "a.csv")
    assert catalogue.serials(workspace) == catalogue.subjects(workspace) == []


@pytest.mark.parametrize(
    ("name", "text", "complaint"),
    [
        ("b.csv", "year,lcsh\n1972,Tourism\n", "no title column"),
        ("b.ttl", "<urn:a> <urn:b> 1 .", "no serials"),
    ],
)
def test_one_bad_file_leaves_the_workspace_as_it_was(run, workspace, file, name, text, complaint):
    assert complaint in run("catalogue", "add", file("a.csv", TOURISM), file(name, text), fails=True).stderr
    assert not workspace.state().parts


def test_the_sample_gives_way_to_real_serials_but_not_to_headings(workspace, file):
    catalogue.add_catalogue(workspace, files("service") / "demo" / "journals.csv", sample=True)
    catalogue.add_catalogue(workspace, file("lcsh.ttl", HEADINGS))
    assert "business venturing" in [one.phrase for one in catalogue.serials(workspace)]
    catalogue.add_catalogue(workspace, file("a.csv", TOURISM))
    assert [source.name for source in catalogue.catalogue_sources(workspace)] == ["lcsh.ttl", "a.csv"]


def test_a_loaded_iri_is_kept_below_the_derived_main_heading(workspace, file):
    # A dump's labels may come in another file than its serials.
    catalogue.add_catalogue(workspace, file("a.nt", bnb_serial(1, "Journal of travel", "Tourism")))
    catalogue.add_catalogue(workspace, file("b.ttl", bnb_topic("Tourism")))
    assert holds(
        workspace, f"<{BNB}Tourism> <{SKOS}narrower> <{BNB}TourismPeriodicals> ; <{CT}derivedIri> true"
    )
    assert not holds(workspace, f"<{BNB}TourismPeriodicals> <{CT}derivedIri> ?any")


def test_no_bnb_iri_is_derived_from_mesh_or_free_text(workspace, file):
    catalogue.add_catalogue(
        workspace, file("a.csv", MEDICINE), file("b.csv", TOURISM.replace("lcsh", "subjects"))
    )
    assert {one.scheme for one in catalogue.subjects(workspace)} == {"MeSH", "local"}
    assert not holds(
        workspace, '?s ?p ?o FILTER(CONTAINS(CONCAT(STR(?s), STR(?o)), "bnb.data.bl.uk/id/concept"))'
    )


@pytest.mark.parametrize("order", [1, -1])
def test_lcsh_headings_link_and_map_subjects_whichever_comes_first(workspace, file, order):
    for path in [file("lcsh.ttl", HEADINGS), file("a.csv", TOURISM), file("b.csv", MEDICINE)][::order]:
        catalogue.add_catalogue(workspace, path)
    assert {(one.label, one.scheme, one.lcsh, one.authority) for one in catalogue.subjects(workspace)} == {
        ("Tourism", "LCSH", BNB + "Tourism", LOC + "sh1"),
        ("Tourism", "MeSH", BNB + "Tourism", LOC + "sh1"),
        ("Education, Medical", "MeSH", BNB + "Medicaleducation", LOC + "sh2"),
        ("Neoplasms", "MeSH", BNB + "Tumors", LOC + "sh3"),
        ("Wings", "MeSH", None, None),
    }


def test_the_lcsh_list_may_be_a_table_and_is_looked_up_by_text(workspace, file):
    listed = f"id,scheme,subject\n{LOC.replace('http', 'https')}sh9,LCSH,Acid rain\n"
    catalogue.add_catalogue(workspace, file("lcsh.csv", listed))
    found = catalogue.lcsh_headings(workspace, ["acid rain", "acid"])
    assert {text: (one.iri, one.authority, one.derived) for text, one in found.items()} == {
        "acid rain": (BNB + "Acidrain", LOC + "sh9", True)
    }


def test_local_iris_are_those_of_the_stored_files(workspace, file):
    catalogue.add_catalogue(workspace, file("b.csv", MEDICINE))
    stored = "".join(path.read_text("utf-8") for path in pieces(workspace.state(), "catalogue").values())
    [local], [served] = catalogue.serials(workspace, local=True), catalogue.serials(workspace)
    assert all(f"<{one.iri}>" in stored for one in [local, *local.subjects])
    assert all(one.iri.startswith(workspace.state().base_iri) for one in [served, *served.subjects])


def test_derived_iris_equal_those_seen_at_the_bnb(shared_data):
    with (shared_data / "bnb" / "subject-iris.tsv").open(encoding="utf-8") as lines:
        seen = {
            row["label"]: row["uri"].replace("place/", "") for row in csv.DictReader(lines, delimiter="\t")
        }
    assert {label: catalogue.bnb_iri(label) for label in seen} == seen != {}


def test_a_real_id_loc_gov_record_is_found_by_its_variant(workspace, shared_data):
    path = shared_data / "subjects" / "lcsh-record.json"
    nodes = {node["@id"]: node for node in json.loads(path.read_bytes())}
    iri = next(iri for iri, node in nodes.items() if SKOS + "altLabel" in node)
    catalogue.add_catalogue(workspace, path)
    found = catalogue.lcsh_headings(workspace, [nodes[iri][SKOS + "altLabel"][0]["@value"]])
    assert [one.authority for one in found.values()] == [iri]


@pytest.mark.parametrize(("kind", "count"), [("virtuoso", 10_100), ("oxigraph_server", 50)])
def test_an_endpoint_gives_every_serial_that_its_dump_has(request, run, workspace, file, kind, count):
    server = request.getfixturevalue(kind)
    records = (bnb_serial(n, f"Journal of café {n}", f"Topic{n % 7}") for n in range(count))
    dump = file("dump.nt", "".join([*records, *(bnb_topic(f"Topic{n}") for n in range(7))]))
    server.load(dump, "urn:serials")
    run("catalogue", "add", "--endpoint", server.endpoint("urn:serials"))
    stored = catalogue.serials(workspace)
    assert {(one.phrase, one.year, one.issns, one.subjects[0].iri) for one in stored} == {
        (f"café {n}", 1900 + n % 99, (f"0000-{n % 10_000:04}",), f"{BNB}Topic{n % 7}") for n in range(count)
    }
    if count < 100:
        assert catalogue.serials(workspace, server.endpoint("urn:serials")) == stored
