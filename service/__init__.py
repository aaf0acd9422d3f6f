"""Workspaces, catalogues, evaluation, publishing, the web service and the command line.

`Workspace` is the door for notebooks and scripts.
"""

from typing import TYPE_CHECKING

from tracer.lazy import lazy_names

__version__ = "0.1.0"
__all__ = ["Workspace", "__version__"]

if TYPE_CHECKING:
    from service.workspace import Workspace
else:
    __getattr__ = lazy_names(__name__, {"workspace": ["Workspace"]})
