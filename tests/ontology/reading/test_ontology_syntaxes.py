"""One small ontology, written out in each syntax, gives the same records."""

import gzip
import json

import pytest
from rdflib import Graph

from ontology.reading import Ontology, OntologyClass, Synonym, read_ontology

OBO = "http://purl.obolibrary.org/obo/"
OIO = "http://www.geneontology.org/formats/oboInOwl#"
EXPECTED = (
    OntologyClass(OBO + "SHIP_1", "vessel", (Synonym("boat", "narrow"), Synonym("craft", "broad"))),
    OntologyClass(
        OBO + "SHIP_2",
        "man-o'-war",
        (Synonym("frégate", "related"), Synonym("warship", "exact")),
        'A "fighting" ship.',
        (OBO + "SHIP_1",),
    ),
    OntologyClass(OBO + "SHIP_3", "galley", deprecated=True),
)
TURTLE = f"""
@prefix obo: <{OBO}> . @prefix oio: <{OIO}> .
@prefix owl: <http://www.w3.org/2002/07/owl#> . @prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> .
obo:SHIP_1 a owl:Class ; rdfs:label "vessel" ; oio:hasNarrowSynonym "boat" ; oio:hasBroadSynonym "craft" .
obo:SHIP_2 a owl:Class ; rdfs:label "man-o'-war"@en, "Kriegsschiff"@de ; rdfs:subClassOf obo:SHIP_1 ;
  oio:hasExactSynonym "warship" ; oio:hasRelatedSynonym "frégate" ; obo:IAO_0000115 "A \\"fighting\\" ship." .
obo:SHIP_3 a owl:Class ; rdfs:label "galley" ; owl:deprecated true .
"""
ANNOTATIONS = [
    (1, "http://www.w3.org/2000/01/rdf-schema#label", "vessel"),
    (1, OIO + "hasNarrowSynonym", "boat"),
    (1, OIO + "hasBroadSynonym", "craft"),
    (2, "http://www.w3.org/2000/01/rdf-schema#label", "man-o'-war"),
    (2, OIO + "hasExactSynonym", "warship"),
    (2, OIO + "hasRelatedSynonym", "frégate"),
    (2, OBO + "IAO_0000115", 'A "fighting" ship.'),
    (3, "http://www.w3.org/2000/01/rdf-schema#label", "galley"),
    (3, "http://www.w3.org/2002/07/owl#deprecated", "true"),
]
FUNCTIONAL = (
    f"Prefix(obo:=<{OBO}>)\nOntology(<{OBO}ship.owl>\n"
    + "".join(f"Declaration(Class(obo:SHIP_{n}))\n" for n in (1, 2, 3))
    + "SubClassOf(obo:SHIP_2 obo:SHIP_1)\n"
    + "".join(
        f"AnnotationAssertion(<{p}> obo:SHIP_{n} {json.dumps(v, ensure_ascii=False)})\n"
        for n, p, v in ANNOTATIONS
    )
    + ")"
)
OWL_XML = (
    f'<?xml version="1.0"?><!DOCTYPE Ontology [<!ENTITY obo "{OBO}">]>'
    f'<Ontology xmlns="http://www.w3.org/2002/07/owl#" ontologyIRI="{OBO}ship.owl">'
    + "".join(f'<Declaration><Class IRI="&obo;SHIP_{n}"/></Declaration>' for n in (1, 2, 3))
    + '<SubClassOf><Class IRI="&obo;SHIP_2"/><Class IRI="&obo;SHIP_1"/></SubClassOf>'
    + "".join(
        f'<AnnotationAssertion><AnnotationProperty IRI="{p}"/><IRI>&obo;SHIP_{n}</IRI>'
        f"<Literal>{v}</Literal></AnnotationAssertion>"
        for n, p, v in ANNOTATIONS
    )
    + "</Ontology>"
)
FLAT = r"""format-version: 1.2
ontology: ship
next_id: a tag that no specification has

! A comment between stanzas
[Term]
id: SHIP:1
name: vessel
narrow_synonym: "boat" []
synonym: "craft" BROAD []
xref: LLOYD: a reference with spaces

[Term]
id: SHIP:2
name: man-o'-war
def: "A \"fighting\" ship." [JA:Another bad reference, url:http\://example.org]
synonym: "warship" EXACT UNDECLARED_TYPE []
synonym: "frégate" []
is_a: SHIP:1 {source="X:1"} ! vessel

[Term]
id: SHIP:3
name: galley
is_obsolete: true

[Typedef]
id: part_of
name: part of
"""
GRAPHS = {
    "nodes": [
        {
            "id": OBO + "SHIP_1",
            "lbl": "vessel",
            "type": "CLASS",
            "meta": {
                "synonyms": [
                    {"pred": "hasNarrowSynonym", "val": "boat"},
                    {"pred": "hasBroadSynonym", "val": "craft"},
                ]
            },
        },
        {
            "id": "SHIP:2",
            "lbl": "man-o'-war",
            "meta": {
                "definition": {"val": 'A "fighting" ship.'},
                "synonyms": [
                    {"pred": "hasExactSynonym", "val": "warship"},
                    {"pred": "hasRelatedSynonym", "val": "frégate"},
                ],
            },
        },
        {"id": OBO + "SHIP_3", "lbl": "galley", "type": "CLASS", "meta": {"deprecated": True}},
        {"id": OBO + "BFO_0000050", "lbl": "part of", "type": "PROPERTY"},
    ],
    "edges": [
        {"sub": "SHIP:2", "pred": "is_a", "obj": OBO + "SHIP_1"},
        {"sub": "SHIP:3", "pred": OBO + "BFO_0000050", "obj": OBO + "SHIP_1"},
    ],
}


def converted(syntax):
    return Graph().parse(data=TURTLE).serialize(format=syntax)


SYNTAXES = {
    "Turtle": TURTLE,
    "RDF/XML": converted("pretty-xml"),
    "N-Triples": converted("nt"),
    "JSON-LD": converted("json-ld"),
    "functional": FUNCTIONAL,
    "OWL/XML": OWL_XML,
    "OBO": FLAT,
    "OBO Graphs": json.dumps({"graphs": [GRAPHS]}),
}
SAVED = {
    "plain": lambda text: text.encode(),
    "by Notepad": lambda text: text.replace("\n", "\r\n").encode("utf-8-sig"),
    "as UTF-16": lambda text: text.encode("utf-16"),
    "gzipped": lambda text: gzip.compress(text.encode()),
}


@pytest.fixture
def read(tmp_path):
    def read(content, **options):
        path = tmp_path / "ships.owl"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return read_ontology(path, **options)

    return read


@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.parametrize("syntax", SYNTAXES)
def test_every_syntax_gives_the_same_classes_whatever_the_file_is_called(read, syntax, saved):
    assert read(SAVED[saved](SYNTAXES[syntax])).classes == EXPECTED


def test_xml_is_read_in_the_encoding_that_it_declares(read):
    latin = SYNTAXES["RDF/XML"].replace("utf-8", "ISO-8859-1").encode("latin-1")
    assert read(latin).classes == EXPECTED


def test_owl_xml_without_an_ontology_iri_is_read(read):
    assert read(OWL_XML.replace(f' ontologyIRI="{OBO}ship.owl"', "")).classes == EXPECTED


def test_an_ontology_survives_being_stored_as_json(read):
    ontology = read(TURTLE)
    assert Ontology.from_dict(json.loads(json.dumps(ontology.to_dict()))) == ontology


PREFIXES = """@prefix : <https://example.org/t/> . @prefix skos: <http://www.w3.org/2004/02/skos/core#> .
@prefix xl: <http://www.w3.org/2008/05/skos-xl#> . @prefix owl: <http://www.w3.org/2002/07/owl#> .
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> ."""
THESAURUS = f"""{PREFIXES}
:c1 a skos:Concept ; skos:prefLabel "Water"@en, "Eau"@fr ; skos:narrower :c2 ; skos:inScheme :scheme .
:c2 a skos:Concept ; skos:prefLabel "Rivers"@en-GB ; skos:altLabel "Streams"@en, "Fleuves"@fr ;
    skos:hiddenLabel "Rivres"@en ; skos:scopeNote "Flowing water."@en .
:c3 a skos:Concept ; skos:broader :c2 ; xl:prefLabel [ xl:literalForm "Brooks"@en ], [ xl:literalForm "Ruisseau"@fr ] ;
    xl:altLabel :creeks .
:creeks xl:literalForm "Creeks"@en .
:group a skos:Collection ; skos:prefLabel "Not a concept"@en .
"""


def outline(ontology):
    return {entry.label: [ontology.by_iri[iri].label for iri in entry.parents] for entry in ontology.classes}


def test_skos_and_skos_xl_labels_and_both_directions_of_hierarchy_are_read(read):
    thesaurus = read(THESAURUS)
    assert outline(thesaurus) == {"Water": [], "Rivers": ["Water"], "Brooks": ["Rivers"]}
    _, rivers, brooks = thesaurus.classes
    assert rivers.synonyms == (Synonym("Rivres", "hidden"), Synonym("Streams"))
    assert rivers.definition == "Flowing water."
    assert brooks.synonyms == (Synonym("Creeks"),)


def test_a_concept_without_a_label_in_the_language_is_counted_and_passed_over(read, caplog):
    assert outline(read(THESAURUS, language="fr")) == {"Eau": [], "Ruisseau": ["Eau"]}
    assert "Left out 1 " in caplog.text


def test_classes_are_named_by_their_iris_where_those_are_words(read):
    ontology = read(
        f"{PREFIXES} :CheesyPizza rdfs:subClassOf :Flat_bread . :Flat_bread a owl:Class . :X_0001 a owl:Class ."
    )
    assert outline(ontology) == {"Cheesy Pizza": ["Flat bread"], "Flat bread": []}


def test_a_defined_class_lies_under_its_genus_and_not_under_its_restrictions(read):
    ontology = read(f"""{PREFIXES} :Ship a owl:Class . :Sail a owl:Class .
        :Sloop a owl:Class ; rdfs:subClassOf [ owl:onProperty :has ; owl:someValuesFrom :Sail ] ;
        owl:equivalentClass [ owl:intersectionOf ([ owl:onProperty :has ; owl:someValuesFrom :Sail ] :Ship) ] .""")
    assert outline(ontology)["Sloop"] == ["Ship"]


def test_an_ontologys_own_synonym_properties_are_recognised(read):
    ontology = read(f"""{PREFIXES} :P90 rdfs:label "FULL_SYN" . :aka rdfs:subPropertyOf skos:altLabel .
        :Ship a owl:Class ; :P90 "barque" ; :abbrev "SS" ; :aka "hulk" ; :synonymSource "a dictionary" .""")
    assert ontology.classes[0].names == ("Ship", "SS", "barque", "hulk")


def test_a_taxonomy_of_individuals_is_read_as_classes(read):
    ontology = read(f"""{PREFIXES} :Field a owl:Class . :subFieldOf owl:inverseOf :superFieldOf .
        :Art a owl:NamedIndividual, :Field ; :superFieldOf :Dance . :Dance a owl:NamedIndividual, :Field .
        :Music a owl:NamedIndividual, :Field ; :subFieldOf :Art .""")
    assert outline(ontology) == {"Art": [], "Dance": ["Art"], "Music": ["Art"]}


@pytest.mark.parametrize(
    ("name", "classes"),
    [
        # Counted in the files with grep: stanzas, labelled classes, concepts or individuals.
        ("EDAM_1.2.obo", 2745),
        ("doid_2016-01-15.obo", 9196),
        ("NIF-Function.ttl", 148),
        ("NLP-Taxonomy.owl", 83),
        ("aio-2022-05.owl", 62),
        ("aio-2023-09.owl", 357),
        ("unesco-thesaurus.ttl", 4420),
    ],
)
def test_real_ontologies_load_whole(shared_data, name, classes):
    ontology = read_ontology(shared_data / "ontologies" / name)
    assert len(ontology.classes) == classes
    assert sum(bool(entry.parents) for entry in ontology.active) > 0.8 * len(ontology.active)


def test_the_syntaxes_of_one_real_release_agree(shared_data, read):
    import pyhornedowl

    release = shared_data / "ontologies" / "aio-2026-07.owl"
    text = release.read_text(encoding="utf-8")
    assert "owl:imports" not in text
    expected = read_ontology(release).classes
    assert len(expected) == 442
    for suffix in (".obo", ".json"):
        assert read_ontology(release.with_suffix(suffix)).classes == expected
    for syntax in ("ofn", "owx"):
        assert (
            read(pyhornedowl.open_ontology_from_string(text, "rdf").save_to_string(syntax)).classes
            == expected
        )
