"""Workspaces, catalogues, evaluation, publishing, the web service and the command line.

`Workspace` is the door for notebooks and scripts.
"""

from typing import TYPE_CHECKING

__version__ = "0.1.0"
__all__ = ["Workspace", "__version__"]

if TYPE_CHECKING:
    from service.workspace import Workspace
else:

    def __getattr__(name: str) -> object:
        # Lazy, so that `conceptrace --help` pays for nothing.
        if name != "Workspace":
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from service.workspace import Workspace

        return Workspace
