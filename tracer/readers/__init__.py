"""From other people's word vectors to a series."""

from tracer.readers.importing import import_series

__all__ = ["import_series"]
