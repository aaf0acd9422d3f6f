"""The web service: pages, Linked Data, SPARQL and the JSON API on one read-only Flask app."""
