"""SPARQL on a workspace's store: in this process for the owner, in killable workers for visitors."""

from service.sparql.engine import QuerySyntaxError, Result, run_query

__all__ = ["QuerySyntaxError", "Result", "run_query"]
