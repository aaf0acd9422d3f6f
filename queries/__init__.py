"""Every SPARQL query as a commented .rq file, and the one client that runs them.

>>> import pyoxigraph
>>> list(Embedded(pyoxigraph.Store()).rows("catalogue/serials", pattern="journal of"))
[]
"""

from queries.client import Client, Embedded, Row, Table, Value
from queries.named import Parameter, Query, all_queries, named_query, query_text
from queries.remote import Remote

__all__ = [
    "Client",
    "Embedded",
    "Parameter",
    "Query",
    "Remote",
    "Row",
    "Table",
    "Value",
    "all_queries",
    "named_query",
    "query_text",
]
