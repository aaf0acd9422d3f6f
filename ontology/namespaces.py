"""The namespaces of what we publish, as plain strings: importing them loads no RDF library."""

LOCAL = "https://conceptrace.invalid/"
"""Stands for the base IRI in stored files, so that the base can be changed later without loss."""

VOCAB = "https://w3id.org/conceptrace/vocab#"
"""Our vocabulary. The address is not registered with w3id.org; each service has it at /vocab."""

BNB_LCSH = "http://bnb.data.bl.uk/id/concept/lcsh/"
LOC_LCSH = "http://id.loc.gov/authorities/subjects/"

PREFIXES = {
    "bibo": "http://purl.org/ontology/bibo/",
    "blt": "http://www.bl.uk/schemas/bibliographic/blterms#",
    "ct": VOCAB,
    "dct": "http://purl.org/dc/terms/",
    "event": "http://purl.org/NET/c4dm/event.owl#",
    "foaf": "http://xmlns.com/foaf/0.1/",
    "ontolex": "http://www.w3.org/ns/lemon/ontolex#",
    "owl": "http://www.w3.org/2002/07/owl#",
    "prov": "http://www.w3.org/ns/prov#",
    "rdf": "http://www.w3.org/1999/02/22-rdf-syntax-ns#",
    "rdfs": "http://www.w3.org/2000/01/rdf-schema#",
    "schema": "http://schema.org/",
    "sd": "http://www.w3.org/ns/sparql-service-description#",
    "sh": "http://www.w3.org/ns/shacl#",
    "skos": "http://www.w3.org/2004/02/skos/core#",
    "time": "http://www.w3.org/2006/time#",
    "vann": "http://purl.org/vocab/vann/",
    "void": "http://rdfs.org/ns/void#",
    "xsd": "http://www.w3.org/2001/XMLSchema#",
}
