"""Time `conceptrace advise` on 1,000 terms against 10,000 classes, from start to finish.

    python benchmarks/advice_speed.py WORKSPACE doid_2016-01-15.obo unesco-thesaurus.ttl

The classes, with their synonyms, definitions and parents, are the first of those in the ontologies given.
The terms are words and phrases of the workspace's default series that none of the classes bears.
"""

import argparse
import tempfile
from pathlib import Path

from rdflib import RDF, SKOS, Graph, Literal, URIRef

from ontology.advice import Names
from ontology.reading import Ontology, read_ontology
from processes import CONCEPTRACE, timed
from service.workspace import Workspace


def write_thesaurus(classes, path):
    graph, kept = Graph(), {entry.iri for entry in classes}
    for entry in classes:
        said = [(RDF.type, SKOS.Concept), (SKOS.prefLabel, Literal(entry.label))]
        said += [(SKOS.altLabel, Literal(synonym.text)) for synonym in entry.synonyms]
        said += [(SKOS.broader, URIRef(parent)) for parent in entry.parents if parent in kept]
        said += [(SKOS.definition, Literal(entry.definition))] if entry.definition else []
        for predicate, value in said:
            graph.add((URIRef(entry.iri), predicate, value))
    graph.serialize(path, format="nt", encoding="utf-8")


def main():
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("workspace", type=Path)
    parser.add_argument("ontologies", type=Path, nargs="+")
    parser.add_argument("--classes", type=int, default=10_000)
    parser.add_argument("--terms", type=int, default=1000)
    parser.add_argument("--encoder", help="also time it with this sentence encoder")
    arguments = parser.parse_args()
    classes = [entry for path in arguments.ontologies for entry in read_ontology(path).active][
        : arguments.classes
    ]
    names = Names(Ontology(tuple(classes)))
    unknown = [word for word in Workspace(arguments.workspace).series().words[:20_000] if word not in names]
    terms = unknown[:: max(len(unknown) // arguments.terms, 1)][: arguments.terms]
    print(
        f"{len(terms):,} terms, {len(classes):,} classes, {sum(len(entry.names) for entry in classes):,} names"
    )
    with tempfile.TemporaryDirectory() as folder:
        thesaurus, listed = Path(folder, "classes.nt"), Path(folder, "terms.txt")
        write_thesaurus(classes, thesaurus)
        listed.write_text("\n".join(terms), encoding="utf-8")
        command = [*CONCEPTRACE, "-w", arguments.workspace, "advise", thesaurus, "--terms-file", listed]
        installs = {"default install": []}
        if arguments.encoder:
            installs["with the encoder"] = ["--encoder", arguments.encoder]
        for install, options in installs.items():
            seconds, megabytes = timed([*command, "--format", "json", *options])
            print(f"{install:18}{seconds:7.1f} s{megabytes:8,.0f} MB", flush=True)


if __name__ == "__main__":
    main()
