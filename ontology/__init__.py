"""Our vocabulary and shapes, traces as RDF, and advice on a user's own ontology.

Importing this package loads nothing, so import from its modules:

- `namespaces`, `iris`: the prefixes, and the IRIs that we mint
- `vocabulary`: the OWL terms, the JSON-LD context and the SHACL shapes
- `traces`, `links`, `void`: what we publish, as N-Triples; `syntaxes` turns that into any other syntax
- `reading`, `advice`, `changes`: a user's ontology, verdicts on new terms, and change files
"""
