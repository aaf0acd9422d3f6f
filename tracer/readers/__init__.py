"""From other people's word vectors to a series."""

from typing import TYPE_CHECKING

from tracer.lazy import lazy_names

if TYPE_CHECKING:
    from tracer.readers.importing import import_series
else:
    __getattr__ = lazy_names(__name__, {"importing": ["import_series"]})

__all__ = ["import_series"]
