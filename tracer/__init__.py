"""Series of word vectors, and the traces of concepts through them. Numbers only.

The records are named here, and imported on first use so that the package loads no numpy. The
functions that make them are `tracer.tracing.trace` and `trace_many`, `tracer.study.study` and
`tracer.neighbours.neighbours`.
"""

from typing import TYPE_CHECKING

from tracer.lazy import lazy_names

_HOMES = {
    "errors": ["ConceptraceError"],
    "methods": ["DEFAULT_METHOD", "METHODS"],
    "neighbours": ["Neighbours"],
    "series": ["Period", "Series"],
    "settings": ["Settings"],
    "study": ["Study"],
    "trace": ["Edge", "Failure", "Network", "Swap", "Trace", "Traces"],
}

if TYPE_CHECKING:
    from tracer.errors import ConceptraceError as ConceptraceError
    from tracer.methods import DEFAULT_METHOD as DEFAULT_METHOD
    from tracer.methods import METHODS as METHODS
    from tracer.neighbours import Neighbours as Neighbours
    from tracer.series import Period as Period
    from tracer.series import Series as Series
    from tracer.settings import Settings as Settings
    from tracer.study import Study as Study
    from tracer.trace import Edge as Edge
    from tracer.trace import Failure as Failure
    from tracer.trace import Network as Network
    from tracer.trace import Swap as Swap
    from tracer.trace import Trace as Trace
    from tracer.trace import Traces as Traces
else:
    __all__ = [name for names in _HOMES.values() for name in names]
    __getattr__ = lazy_names(__name__, _HOMES)
