"""Each change file is parsed back by the field's own parser for it."""

import io
import json
import warnings

import owlready2
import pytest
from rdflib import OWL, RDF, RDFS, SKOS, Graph, Literal, Namespace, URIRef

from ontology.changes import (
    Changes,
    Minter,
    NewClass,
    NewSynonym,
    kgcl_commands,
    kgcl_json,
    owl_patch,
    robot_template,
    skos_patch,
)
from ontology.reading import Ontology, OntologyClass, Style, Synonym, read_ontology

with warnings.catch_warnings(action="ignore"):
    from kgcl_schema.datamodel import kgcl
    from kgcl_schema.grammar import parser

EX = Namespace("https://example.org/ill/")
XL = Namespace("http://www.w3.org/2008/05/skos-xl#")
LABEL, DEFINITION, SYNONYM = "Crohn's disease", 'An "inflamed" <gut> & more \\ less.', "l'état | morbide"
CHANGES = Changes(
    (
        NewClass(f"{EX}Crohn", LABEL, f"{EX}Disease", DEFINITION),
        NewClass(f"{EX}Ileitis", "ileitis", f"{EX}Crohn"),
    ),
    (
        NewSynonym(f"{EX}Disease", SYNONYM),
        NewSynonym(f"{EX}Disease", "illness"),
        NewSynonym(f"{EX}Crohn", "IBD", "broad"),
    ),
)
NAMESPACES = {"ill": EX, "owl": OWL, "rdfs": RDFS, "skos": SKOS, "xl": XL}
PREFIXES = "".join(f"@prefix {prefix}: <{iri}> . " for prefix, iri in NAMESPACES.items())
SOURCES = {
    "owl": 'ill:Disease a owl:Class ; rdfs:label "disease"@en .',
    "untagged": 'ill:Disease a owl:Class ; rdfs:label "disease" .',
    "skos": 'ill:Disease a skos:Concept ; skos:prefLabel "disease"@en ; skos:inScheme ill:scheme .',
    "skos-xl": 'ill:Disease a skos:Concept ; xl:prefLabel [ xl:literalForm "disease"@en ] .',
    "individuals": """ill:Disease a owl:NamedIndividual, ill:Topic ; rdfs:label "disease"@en ; ill:subTopicOf ill:Top .
                      ill:Top a owl:NamedIndividual, ill:Topic ; ill:synonym "all"@en .""",
}


@pytest.fixture
def read(tmp_path):
    def read(turtle):
        (tmp_path / "ill.ttl").write_text(turtle, encoding="utf-8")
        return read_ontology(tmp_path / "ill.ttl")

    return read


def patch(ontology):
    if ontology.style.kind.startswith("skos"):
        return Graph().parse(data=skos_patch(CHANGES, ontology), format="turtle")
    return Graph().parse(data=owl_patch(CHANGES, ontology), format="xml")


@pytest.mark.parametrize("kind", SOURCES)
def test_a_patch_merged_into_the_ontology_adds_just_what_was_accepted(read, kind):
    before = read(PREFIXES + SOURCES[kind])
    after = read((Graph().parse(data=PREFIXES + SOURCES[kind]) + patch(before)).serialize(format="nt"))
    assert (after.style.kind, after.style.tag) == (before.style.kind, before.style.tag)
    assert after.by_iri.keys() - before.by_iri.keys() == {f"{EX}Crohn", f"{EX}Ileitis"}
    abbreviation = Synonym("IBD", "broad" if before.style.kind == "owl" else "exact")
    assert after.by_iri[f"{EX}Crohn"] == OntologyClass(
        f"{EX}Crohn", LABEL, (abbreviation,), DEFINITION, (f"{EX}Disease",)
    )
    assert after.by_iri[f"{EX}Ileitis"].parents == (f"{EX}Crohn",)
    assert after.by_iri[f"{EX}Disease"].names == ("disease", "illness", SYNONYM)


def test_the_owl_patch_opens_alone_in_owlready2(read):
    text = owl_patch(CHANGES, read(PREFIXES + SOURCES["owl"]))
    assert "imports" not in text
    world = owlready2.World()
    world.get_ontology("urn:patch").load(fileobj=io.BytesIO(text.encode()))
    assert world[f"{EX}Crohn"].label.en == [LABEL]
    assert [parent.iri for parent in world[f"{EX}Crohn"].is_a] == [f"{EX}Disease"]


def test_a_thesaurus_gets_concepts_in_its_scheme_and_label_resources_if_it_uses_them(read):
    assert (EX.Crohn, SKOS.inScheme, EX.scheme) in patch(read(PREFIXES + SOURCES["skos"]))
    graph = patch(read(PREFIXES + SOURCES["skos-xl"]))
    assert list(graph.objects(EX.Crohn, XL.prefLabel / XL.literalForm)) == [Literal(LABEL, lang="en")]


def test_kgcl_commands_parse_with_apostrophes_curled(read):
    parsed = parser.parse(kgcl_commands(CHANGES, read(PREFIXES + SOURCES["owl"])))
    assert [change.type for change in parsed] == [
        *["NodeCreation"] * 2, "PlaceUnder", "NewTextDefinition", "PlaceUnder", *["NewSynonym"] * 3,
    ]  # fmt: skip
    assert (parsed[0].about_node, parsed[0].name, parsed[0].language) == (
        "ill:Crohn",
        "Crohn’s disease",
        "en",
    )
    assert (parsed[2].subject, parsed[2].object) == ("ill:Crohn", "ill:Disease")
    assert parsed[3].new_value.strip("'") == DEFINITION
    assert (parsed[5].new_value, parsed[7].qualifier) == ("l’état | morbide", "broad")


def test_kgcl_objects_keep_apostrophes_and_iris_exactly():
    objects = json.loads(kgcl_json(CHANGES, Ontology(())))
    loaded = [getattr(kgcl, change.pop("type"))(**change) for change in objects]
    assert (loaded[0].about_node, loaded[0].name) == (f"{EX}Crohn", LABEL)
    assert [change.new_value for change in loaded[5:]] == [SYNONYM, "illness", "IBD"]


def expanded(template):
    """The triples of a template, by the rules in ROBOT's manual."""
    _, strings, *rows = template
    for row in rows:
        subject = URIRef(row[strings.index("ID")])
        for string, cell in zip(strings, row, strict=True):
            kind, _, rest = string.partition(" ")
            iri, _, tag = rest.partition("@")
            if cell and kind != "ID":
                named = {"TYPE": RDF.type, "LABEL": RDFS.label, "SC": RDFS.subClassOf}
                value = Literal(cell, lang=tag or None) if kind in ("LABEL", "A", "AL") else URIRef(cell)
                yield subject, named.get(kind) or URIRef(iri), value


@pytest.mark.parametrize("kind", ["owl", "untagged", "skos", "individuals"])
def test_the_robot_template_says_what_the_patch_says(read, kind):
    ontology = read(PREFIXES + SOURCES[kind])

    def substance(graph):
        stated = ((s, p, str(o), getattr(o, "language", None)) for s, p, o in graph)
        return {statement for statement in stated if statement[1] not in (RDF.type, SKOS.narrower)}

    assert substance(expanded(robot_template(CHANGES, ontology))) == substance(patch(ontology))


OBO = "http://purl.obolibrary.org/obo/"


@pytest.mark.parametrize(
    ("iri", "existing", "expected"),
    [
        (f"{OBO}ill.owl", [f"{OBO}GO_0000900", f"{OBO}GO_0000901", f"{OBO}ILL_0000007"], f"{OBO}ILL_0000008"),
        (
            "http://e.org",
            ["http://e.org/data_0005", "http://e.org/topic_0090", "http://e.org/topic_0091"],
            "http://e.org/data_0092",
        ),
        ("", [f"{OBO}ILL_4", f"{OBO}ILL_0080103"], f"{OBO}ILL_0080104"),
        ("", [f"{EX}concept9", f"{EX}concept10"], f"{EX}concept11"),
        ("", [f"{EX}Disease"], f"{EX}CrohnsDisease"),
        ("", [f"{EX}Gut_Disease"], f"{EX}Crohns_Disease"),
        ("", [f"{EX}CrohnsDisease"], f"{EX}CrohnsDisease2"),
    ],
)
def test_a_new_iri_follows_the_ontologys_own_pattern_and_is_unused(iri, existing, expected):
    ontology = Ontology(tuple(OntologyClass(name, "x") for name in existing), iri, style=Style())
    assert Minter(ontology).mint(LABEL, existing[0]) == expected
