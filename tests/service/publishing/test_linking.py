import pytest

from ontology.namespaces import BNB_LCSH
from service import publishing
from service.catalogue import add_catalogue
from tracer import Network, Period, Settings, Trace

SERIALS = """title,year,subjects,scheme
Journal of oncology,1950,Neoplasms,mesh
Journal of clinical oncology,1960,Neoplasms,mesh
Journal of surgical oncology,1970,Neoplasms,mesh
Journal of nuclear imaging,1960,Nuclear Medicine,mesh
Journal of nuclear cardiology,1970,Nuclear Medicine,mesh
Journal of nuclear biology,1980,Nuclear Medicine,mesh
Journal of teaching,1980,"Education, Medical",mesh
"""
HEADINGS = [
    "Railroads",
    "Nets",
    "Ministerials",
    "Transcription",
    "Greenhouses",
    "Greenhouse gases",
    "Tumor markers",
    "Medical education",
]


@pytest.fixture
def links(workspace, tmp_path):
    (tmp_path / "serials.csv").write_text(SERIALS, encoding="utf-8")
    rows = [
        f"http://id.loc.gov/authorities/subjects/sh{9000 + n},LCSH,{text}" for n, text in enumerate(HEADINGS)
    ]
    (tmp_path / "lcsh.csv").write_text("\n".join(["id,scheme,subject", *rows]), encoding="utf-8")
    add_catalogue(workspace, tmp_path / "serials.csv", tmp_path / "lcsh.csv")

    def links(*networks, seed="start"):
        made = [
            Network(Period(year, year), words := tuple(text.split(", ")), 0.5, words[:2], False)
            for year, text in enumerate(networks, 1900)
        ]
        return publishing.subject_links(workspace, Trace((seed,), "any", Settings(), tuple(made)))

    return links


def test_several_words_for_one_heading_link_to_it_with_their_evidence(links):
    [link] = links(
        "railroad, railroads, railway, canal", "railroads, railroad lines, freight", seed="railroad"
    )
    assert (link.subject, link.basis) == (f"{BNB_LCSH}Railroads", "vocabulary")
    assert link.matches == ("http://id.loc.gov/authorities/subjects/sh9000",)
    assert link.words == ("railroad", "railroads", "railroad lines")
    assert '"railroad" reads as the heading, and is in 1 of 2 networks' in link.evidence


def test_no_link_is_made_on_thin_evidence(links):
    assert links("nets, total, receipts", seed="nets") == [], "a short word may have any sense"
    assert links("transcription, transcribed, transcripts") == [], "one word that no serial carries"
    assert links("ministerial, ministerial meeting, ministers", seed="ministerial") == [], (
        "a plural that nobody used"
    )
    assert links("coal, iron, steel, wheat, railroads, railroad lines", seed="railroads") == [], (
        "one of a list"
    )
    assert (
        links("railroads, railroad lines", "highways, airports", "highways, transit", seed="railroads") == []
    ), "long gone"
    assert links("nuclear, nuclear weapons, non-nuclear") == [], "half of a heading"


def test_a_word_inside_another_heading_is_no_second_voice(links):
    assert [link.label for link in links("greenhouse gases, greenhouse, emissions")] == ["Greenhouse gases"]


def test_the_titles_of_a_subjects_serials_can_name_it(links, workspace):
    [link] = links("oncology, oncologists, chemotherapy")
    assert link.subject == f"{workspace.state().base_iri}id/subject/mesh/Neoplasms"
    assert "3 of the subject's title phrases" in link.evidence
    assert link.words == ("oncology", "oncologists")


def test_an_inverted_heading_is_found_once_and_leads_on_to_lcsh(links):
    [link] = links("medical education, curriculum")
    assert link.label == "Education, Medical"
    assert f"{BNB_LCSH}Medicaleducation" in link.matches


def test_links_are_ranked_and_a_seed_that_leaves_counts_for_less(links):
    kept = links("neoplasm, growth", "neoplasm, growth", seed="neoplasm")
    lost = links("tumor markers, tumors, neoplasm", *["tumor markers, tumors"] * 3, seed="neoplasm")
    assert [(link.label, link.basis) for link in lost] == [
        ("Tumor markers", "vocabulary"),
        ("Neoplasms", "heading"),
    ]
    assert lost[1].score == (1 + 1 / 4) / 2 < lost[0].score
    assert [link.score for link in kept if link.basis == "heading"] == [1]
