import gzip
import re
import zipfile

import openpyxl
import pymarc
import pyoxigraph as ox
import pytest
from hypothesis import given
from hypothesis import strategies as st

from queries import Remote
from service.catalogue import add_catalogue, serials
from service.catalogue.readers import files, sparql
from service.catalogue.readers.reading import Reading
from service.catalogue.records import Record
from service.catalogue.triples import record_triples
from tracer.errors import ConceptraceError, InputError, LimitError

TURTLE = """
@prefix bibo: <http://purl.org/ontology/bibo/> . @prefix dct: <http://purl.org/dc/terms/> .
@prefix blt: <http://www.bl.uk/schemas/bibliographic/blterms#> . @prefix schema: <http://schema.org/> .
@prefix event: <http://purl.org/NET/c4dm/event.owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
@prefix lcsh: <http://bnb.data.bl.uk/id/concept/lcsh/> . @prefix : <http://example.org/> .
:a a bibo:Periodical ; dct:title "Journal of café travel : a quarterly" ; bibo:issn "1234-567X" ;
    blt:publicationStart [ event:time <http://reference.data.gov.uk/id/year/1972> ] ;
    dct:subject lcsh:TourismPeriodicals, <http://bnb.data.bl.uk/id/concept/ddc/e22/910> .
:b a bibo:Book ; dct:title "Journal of a voyage" ; dct:subject lcsh:TourismPeriodicals .
lcsh:TourismPeriodicals a blt:TopicLCSH ; rdfs:label "Tourism--Periodicals" .
"""
BIBFRAME = """
@prefix bf: <http://id.loc.gov/ontologies/bibframe/> . @prefix : <http://example.org/> .
@prefix rdf: <http://www.w3.org/1999/02/22-rdf-syntax-ns#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
:a a bf:Work ; bf:identifiedBy [ a bf:Issn ; rdf:value "1234-567X" ] ;
    bf:title [ bf:mainTitle "Journal of café travel : a quarterly" ],
        [ a bf:VariantTitle ; bf:mainTitle "Journal of a" ] ;
    bf:subject [ a bf:Topic ; rdfs:label "Tourism--Periodicals" ; bf:source [ bf:code "lcsh" ] ] .
:i a bf:Instance ; bf:instanceOf :a ; bf:issuance <http://id.loc.gov/vocabulary/issuance/serl> ;
    bf:provisionActivity [ a bf:Publication ; bf:date "1972/.." ], [ a bf:Publication ; bf:date "1990-" ] .
:j a bf:Instance ; bf:instanceOf :b . :b a bf:Work ; bf:title [ bf:mainTitle "Journal of a voyage" ] .
"""
ROWS = [
    ["Journal Title", "Start Year", "LCSH", "ISSN", "Type"],
    ["Journal of café travel : a quarterly", "c1972", "Tourism -- Periodicals.", "1234567x", "serial"],
    ["Journal of a voyage", "1900", "Tourism", "", "book"],
]
CLEAN = [("Journal of café travel : a quarterly", 1972, ("1234-567X",), [("Tourism--Periodicals", "LCSH")])]


def rdf(syntax):
    return ox.serialize(ox.parse(TURTLE, ox.RdfFormat.TURTLE), format=syntax)


def field(tag, second, **subfields):
    parts = [pymarc.Subfield(code.strip("_"), value) for code, value in subfields.items()]
    return pymarc.Field(tag, pymarc.Indicators(" ", second), parts)


def marc_record(level="s", coded="1972", *others):
    record = pymarc.Record(leader=f"00000na{level} a2200000 a 4500", force_utf8=True)
    record.add_field(
        pymarc.Field("008", data=f"000101c{coded}9999"),
        field("022", " ", a="1234-567X", y="0000-0000"),
        field("245", "0", a="Journal of cafe\u0301 travel", h="[microform]", b="a quarterly /", c="Guild."),
        field("650", "0", a="Tourism", v="Periodicals."),
        field("650", "7", a="Tourism.", _2="fast"),
        field("651", "0", a="Wales"),
        *others,
    )
    return record


def marcxml(*records):
    return b'<collection xmlns="http://www.loc.gov/MARC21/slim">%b</collection>' % b"".join(
        map(pymarc.record_to_xml, records)
    )


def table(mark):
    return "\r\n".join(mark.join(row) for row in ROWS)


SAMPLES = {
    "a.ttl": TURTLE.encode("utf-8-sig"),
    "turtle.txt": TURTLE.encode(),
    "a.nt": rdf(ox.RdfFormat.N_TRIPLES),
    "a.nt.gz": gzip.compress(rdf(ox.RdfFormat.N_TRIPLES)),
    "a.nq": rdf(ox.RdfFormat.N_QUADS),
    "a.rdf": rdf(ox.RdfFormat.RDF_XML),
    "rdf.xml": rdf(ox.RdfFormat.RDF_XML),
    "a.json": rdf(ox.RdfFormat.JSON_LD),
    "bibframe.ttl": BIBFRAME.encode(),
    "marc.dat": marc_record().as_marc() + marc_record("m").as_marc() + b"\n",
    "marc.xml": marcxml(marc_record(), marc_record("m")),
    "a.csv": table(",").encode(),
    "windows.csv": table(";").encode("cp1252"),
    "unicode.txt": table("\t").encode("utf-16"),
}


def read(path, content=None, **choices):
    if content is not None:
        path.write_bytes(content)
    reading = Reading(**choices)
    records = [entry for entry in files.read(path, reading) if isinstance(entry, Record)]
    found = [(r.title, r.year, r.issns, [(one.label, one.scheme) for one in r.headings]) for r in records]
    return found, reading


@pytest.mark.parametrize("name", SAMPLES)
def test_every_format_gives_the_serial_and_counts_the_book(tmp_path, name):
    found, reading = read(tmp_path / name, SAMPLES[name])
    assert found == CLEAN
    assert reading.skipped.counts == {"not a serial": 1}


def test_every_column_of_headings_counts_and_no_placeholder_does(tmp_path, caplog):
    text = "Title,Subject,Subject,Subject 13,Heading 2\nJournal of tea,Tea &amp; milk,NULL,Trade; #N/A,Cups\n"
    [(*_, headings)], _ = read(tmp_path / "a.csv", text.encode())
    assert [label for label, _ in headings] == ["Tea & milk", "Trade", "Cups"]
    assert "--scheme" in caplog.text


def test_a_named_column_of_headings_is_the_only_one_and_may_tell_their_scheme(tmp_path):
    text = b"Title,LCSH,MeSH,Subject 1\nJournal of tea,Tea,Camellia,Drinks\n"
    [(*_, headings)], _ = read(tmp_path / "a.csv", text, columns={"subjects": "MeSH"})
    assert headings == [("Camellia", "MeSH")]


def test_books_and_articles_are_skipped_as_library_systems_name_them(tmp_path):
    kinds = ["Book - Physical", "journalArticle", "Monograph/Item", "Journal", "Yearbook"]
    found, _ = read(tmp_path / "a.csv", "\n".join(["Title,Item Type", *(f"{k},{k}" for k in kinds)]).encode())
    assert [title for title, *_ in found] == ["Journal", "Yearbook"]


def test_a_table_saved_as_txt_is_read_in_a_folder_and_a_note_is_not(tmp_path):
    (tmp_path / "serials.txt").write_bytes(SAMPLES["unicode.txt"])
    (tmp_path / "readme.txt").write_text("Title\nOur serials\n")
    found, reading = read(tmp_path)
    assert found == CLEAN
    assert reading.left_out.counts == {"files that are not catalogues": 1}


def test_marcedit_text_is_named(tmp_path):
    with pytest.raises(InputError, match="Compile it"):
        read(tmp_path / "a.mrk", b"=LDR  00000cas a2200000 a 4500")


def test_a_workbook_with_named_columns(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Our holdings"], [], ["Titel", "Jahr", "Thema", "ISSN"], ROWS[1][:4]]:
        book.active.append(row)
    book.save(tmp_path / "a.xlsx")
    columns = {"title": "Titel", "year": "Jahr", "subjects": "Thema"}
    assert read(tmp_path / "a.xlsx", columns=columns, scheme="lcsh")[0] == CLEAN


@pytest.mark.parametrize("kind", ["oxigraph_server", "virtuoso"])
def test_a_bibframe_endpoint_is_read_like_the_file(request, tmp_path, kind):
    server = request.getfixturevalue(kind)
    (tmp_path / "a.ttl").write_text(BIBFRAME, encoding="utf-8")
    server.load(tmp_path / "a.ttl", "urn:bibframe")
    records = sparql.read(Remote(server.endpoint("urn:bibframe")), Reading())
    assert records == list(files.read(tmp_path / "a.ttl", Reading())) != []


def test_a_record_may_be_spread_over_the_parts_of_a_zip(tmp_path):
    lines = re.sub(rb"_:\w+", b"<urn:start>", SAMPLES["a.nt"]).splitlines(keepends=True)
    with zipfile.ZipFile(tmp_path / "dump.zip", "w") as archive:
        archive.writestr("BNB/part_f01.nt", b"".join(lines[::2]))
        archive.writestr("../part_f02.nt", b"".join(lines[1::2]))
        archive.writestr("BNB/README.txt", "Terms of use")
        archive.writestr("__MACOSX/._part_f01.nt", b"\0\5")
    found, reading = read(tmp_path / "dump.zip")
    assert found == CLEAN
    assert reading.left_out.counts["files that are not catalogues"] == 1
    assert [path.name for path in tmp_path.iterdir()] == ["dump.zip"]


@pytest.mark.parametrize("name", ["a.nt", "a.rdf"])
def test_a_bad_iri_is_mended(workspace, tmp_path, name):
    (tmp_path / name).write_bytes(SAMPLES[name].replace(b"example.org/a", b"example.org/a [1]|100%"))
    add_catalogue(workspace, tmp_path / name)
    assert [(one.iri, one.year) for one in serials(workspace)] == [
        ("http://example.org/a%20%5B1%5D%7C100%25", 1972)
    ]


def test_a_malformed_line_costs_only_itself(tmp_path):
    found, reading = read(tmp_path / "a.nt", b'<urn:x> <urn:y> "a "bad" line" .\n' + SAMPLES["a.nt"])
    assert found == CLEAN
    assert reading.left_out.counts["malformed lines"] == 1


@pytest.mark.parametrize("name", ["a.ttl", "a.nt", "a.nt.gz", "a.rdf", "a.json", "marc.dat", "marc.xml"])
@pytest.mark.parametrize("lost", [4, 11, 40])
def test_a_file_that_is_cut_off_is_refused(tmp_path, name, lost):
    with pytest.raises(InputError, match="cut off"):
        read(tmp_path / name, SAMPLES[name][:-lost])


@pytest.mark.parametrize(
    ("dates", "year"),
    [
        ('schema:datePublished "1980-05"', 1980),
        ("blt:publication [ event:time <http://reference.data.gov.uk/id/year/1981> ]", 1981),
        ("blt:publicationEnd [ event:time <http://reference.data.gov.uk/id/year/1999> ]", None),
    ],
)
def test_other_ways_to_date_a_serial_in_rdf(tmp_path, dates, year):
    more = f'{TURTLE} :c a bibo:Periodical ; dct:title "C" ; {dates} .'
    assert read(tmp_path / "a.ttl", more.encode())[0][1][:2] == ("C", year)


@pytest.mark.parametrize(("stated", "year"), [("Vol. 1 (1951)-", 1951), ("-no. 35 (2006).", None)])
def test_an_uncoded_marc_year_comes_from_the_first_issue_and_never_the_last(tmp_path, stated, year):
    record = marc_record("s", "19uu", field("362", " ", a=stated))
    assert read(tmp_path / "a.mrc", record.as_marc())[0][0][1] == year


def test_headings_may_stand_in_numbered_columns(tmp_path):
    found, _ = read(tmp_path / "a.csv", b"Title,Subject 1,Subject 2,Scheme\nA,Looms,Dyes (Red; blue),LCSH.\n")
    assert found[0][3] == [("Looms", "LCSH"), ("Dyes (Red; blue)", "LCSH")]


@pytest.mark.parametrize("cell", ["01/02/72", "26299"])
def test_a_date_with_no_certain_year_is_not_guessed(tmp_path, cell):
    with pytest.raises(InputError, match=f'line 2: the year of "{cell}"'):
        read(tmp_path / "a.csv", f"title,year\nA,{cell}\n".encode())


@pytest.mark.parametrize("name", ["rdf.xml", "marc.xml"])
def test_xml_entities_neither_read_files_nor_grow_without_end(tmp_path, name):
    (tmp_path / "other.txt").write_text("private", encoding="utf-8")
    body = SAMPLES[name].split(b"?>")[-1].replace(b"Journal", b"&e9;")
    outside = f'<!ENTITY e9 SYSTEM "{(tmp_path / "other.txt").as_uri()}">'
    nested = '<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9))
    for entities, complaint in [(outside, "never read"), (nested, "expands past")]:
        with pytest.raises(InputError, match=complaint):
            read(tmp_path / name, f"<!DOCTYPE x [{entities}]>".encode() + body)


def test_a_zip_that_expands_past_the_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(files, "ANY_EXPANSION_UP_TO", 1000)
    with zipfile.ZipFile(tmp_path / "a.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("a.nt", "\n" * 1_000_000)
    with pytest.raises(LimitError, match="times its size"):
        read(tmp_path / "a.zip")


@pytest.mark.filterwarnings("ignore::pymarc.exceptions.BadSubfieldCodeWarning")
@pytest.mark.parametrize("name", ["a.ttl", "a.nt", "a.rdf", "bibframe.ttl", "marc.dat", "marc.xml", "a.csv"])
@given(at=st.floats(0, 1), lost=st.integers(0, 9), noise=st.binary(max_size=4))
def test_a_damaged_file_gives_valid_triples_or_a_message(tmp_path_factory, name, at, lost, noise):
    path, start = tmp_path_factory.getbasetemp() / name, int(at * len(SAMPLES[name]))
    path.write_bytes(SAMPLES[name][:start] + noise + SAMPLES[name][start + lost :])
    try:
        records = [entry for entry in files.read(path, Reading()) if isinstance(entry, Record)]
    except ConceptraceError as error:
        assert name in str(error)
    else:
        assert len(list(ox.parse("".join(map(record_triples, records)), ox.RdfFormat.N_TRIPLES))) >= len(
            records
        )


def test_real_marc_reads_the_same_in_marc8_utf8_and_xml(shared_data):
    names = ["gpo-marc8.mrc", "gpo-utf8.mrc", "gpo.marc.xml"]
    first, *others = (read(shared_data / "catalogues" / name)[0] for name in names)
    assert len(first) == 12
    assert others == [first, first]


@pytest.mark.parametrize(
    ("name", "count"),
    [
        ("british-library.marc.xml", 14),
        ("nlm.marc.xml", 27),
        ("bibframe-serial-1.rdf", 1),
        ("bibframe-serial-2.rdf", 1),
    ],
)
def test_real_records_give_their_serials(shared_data, name, count):
    found, _ = read(shared_data / "catalogues" / name)
    assert len(found) == count
    assert any(year and issns and headings for _, year, issns, headings in found)
