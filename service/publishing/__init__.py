"""Publishing traces as Linked Open Data, reading what is published, and taking it elsewhere."""

from service.publishing.descriptions import trace_rdf, void_ntriples
from service.publishing.dumps import dump, export
from service.publishing.linking import subject_links
from service.publishing.publication import Publication, publish, publish_all, publish_many, publish_subjects
from service.publishing.published import (
    PublishedTrace,
    Recipe,
    count_traces,
    find_trace,
    published_iri,
    published_traces,
    traces_of_subject,
    traces_with_word,
)
from service.publishing.querying import query, stock_queries
from service.publishing.remote import send_graphs
from service.publishing.withdrawal import withdraw, withdraw_series

__all__ = [
    "Publication",
    "PublishedTrace",
    "Recipe",
    "count_traces",
    "dump",
    "export",
    "find_trace",
    "publish",
    "publish_all",
    "publish_many",
    "publish_subjects",
    "published_iri",
    "published_traces",
    "query",
    "send_graphs",
    "stock_queries",
    "subject_links",
    "trace_rdf",
    "traces_of_subject",
    "traces_with_word",
    "void_ntriples",
    "withdraw",
    "withdraw_series",
]
