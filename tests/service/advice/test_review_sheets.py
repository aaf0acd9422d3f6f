import pytest

from ontology.advice.names import identity
from ontology.changes import NewClass, NewSynonym
from ontology.reading import Ontology, OntologyClass
from ontology.reading.records import Synonym
from service.advice.accepted import accepted_changes
from service.advice.rejections import rejected_terms
from service.advice.review import read_sheets
from service.advice.terms import read_terms
from tracer.errors import InputError

ILL = "http://purl.obolibrary.org/obo/ILL_"
ONTOLOGY = Ontology(
    (
        OntologyClass(ILL + "001", "disease", (Synonym("illness"),)),
        OntologyClass(ILL + "002", "cold", parents=(ILL + "001",)),
        OntologyClass(ILL + "003", "Cold"),
        OntologyClass(ILL + "004", "dropsy", deprecated=True),
    ),
    "http://purl.obolibrary.org/obo/ill.owl",
)


@pytest.fixture
def sheet(tmp_path):
    def sheet(*lines):
        path = tmp_path / "review.csv"
        path.write_text("\n".join(["term,decision,action,class,label,scope,iri", *lines]), encoding="utf-8")
        return read_sheets([path])

    return sheet


def test_a_row_may_name_a_class_that_a_later_row_adds(sheet):
    rows = sheet(
        "regional enteritis,accept,synonym,Crohn's disease,,related",
        "crohn disease,yes,new-class,bowel disease,Crohn's disease",
        "bowel disease,accept,new class,ILL:001",
        "flu,accept,new class,disease,,,ILL:005",
        "ague,later,new class,disease",
    )
    changes = accepted_changes(rows, ONTOLOGY)
    assert set(changes.classes) == {
        NewClass(ILL + "005", "flu", ILL + "001"),
        NewClass(ILL + "006", "bowel disease", ILL + "001"),
        NewClass(ILL + "007", "Crohn's disease", ILL + "006"),
    }
    assert changes.synonyms == (NewSynonym(ILL + "007", "regional enteritis", "related"),)


@pytest.mark.parametrize(
    ("lines", "message"),
    [
        (["flu,acept,synonym,disease"], 'line 2: "acept" is no decision'),
        (["flu,accept,,disease"], "needs a class and an action"),
        (["flu,accept,synonym,desease"], 'Did you mean "disease"'),
        (["flu,accept,synonym,Illness"], 'is a synonym. .*: "disease"'),
        (["flu,accept,synonym,cold"], "ILL:002, ILL:003"),
        (["flu,accept,synonym,ILL:004"], "deprecated"),
        (["flu,accept,new class,disease,,,ILL:004"], "is taken"),
        (["flu,accept,new class,disease,,,http://a b"], "not a valid IRI"),
        (["flu,accept,new class,ague", "ague,accept,new class,flu"], "under itself"),
        (["flu,accept,synonym,disease", "Flu,reject,,"], "accepted in .* line 2 and rejected in .* line 3"),
    ],
)
def test_a_row_that_cannot_be_followed_is_named(sheet, lines, message):
    with pytest.raises(InputError, match=message):
        accepted_changes(sheet(*lines), ONTOLOGY)


@pytest.mark.parametrize(
    ("line", "count", "message"),
    [
        ("cold,accept,new class,disease", 0, "1 added already"),
        ("disease,accept,new class,ILL:002", 0, "a class under another parent has that label"),
        ("illness,accept,new class,ILL:002", 1, 'already names "disease"'),
        ("disease,accept,synonym,ILL:002", 1, 'already names "disease"'),
    ],
)
def test_a_name_that_the_ontology_has_is_pointed_out(sheet, caplog, line, count, message):
    assert len(accepted_changes(sheet(line), ONTOLOGY)) == count
    assert message in caplog.text


def test_a_rejection_holds_across_spellings_and_releases_until_another_decision(sheet, workspace):
    assert rejected_terms(workspace, ONTOLOGY, sheet("Brain-tumours,no,,")) == {identity("brain tumor")}
    as_json = Ontology((), "http://purl.obolibrary.org/obo/ill.json")
    assert rejected_terms(workspace, as_json, sheet("brain tumor,,,")) == {identity("brain tumor")}
    assert rejected_terms(workspace, Ontology((), "urn:another")) == set()
    assert rejected_terms(workspace, ONTOLOGY, sheet("brain tumor,later,,")) == set()


@pytest.mark.parametrize(
    "content",
    [
        "diabetes, type 2\r\n\r\nMénière’s disease\r\n".encode("cp1252"),
        '# my list\n"diabetes, type 2",\nMénière’s disease,\n'.encode("utf-16"),
        "term\ndiabetes, type 2\nMénière’s disease\n".encode("utf-8-sig"),
        "1. diabetes, type 2\n• Ménière’s disease\n".encode(),
        "1.\tdiabetes, type 2\n2.\tMénière’s disease\n".encode(),
        "Ideas;\nNo.;Term\n1;diabetes, type 2\n;\n2;Ménière’s disease\n".encode(),
    ],
)
def test_a_terms_file_keeps_commas_and_finds_its_column(tmp_path, content):
    (tmp_path / "terms.csv").write_bytes(content)
    assert read_terms(tmp_path / "terms.csv") == ["diabetes, type 2", "Ménière’s disease"]


@pytest.mark.parametrize("content", ["idea,votes\nflu,3\nague,1\n", "1\tflu\n2\tague\n", "flu; ague; gout\n"])
def test_a_table_of_terms_with_no_term_column_is_refused(tmp_path, content):
    (tmp_path / "terms.csv").write_text(content, encoding="utf-8")
    with pytest.raises(InputError, match="several (columns|cells)"):
        read_terms(tmp_path / "terms.csv")
