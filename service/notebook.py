"""Traces that draw themselves in Jupyter. ``tracer`` knows no charts, so they are added here."""

from __future__ import annotations

from dataclasses import fields
from typing import TYPE_CHECKING, Any

from tracer.trace import Trace

if TYPE_CHECKING:
    from service.charts import Figure


class DrawableTrace(Trace):
    """A trace that a notebook shows as its timeline. It equals the plain trace."""

    __slots__ = ()

    def figure(self, width: int = 760) -> Figure:
        """The timeline, with ``to_svg()`` and ``to_png()`` for print."""
        from service.charts import timeline

        return timeline(self, width=width)

    def _repr_svg_(self) -> str:
        return self.figure().to_svg()

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trace) and _contents(self) == _contents(other)

    __hash__ = Trace.__hash__


def drawable(trace: Trace) -> DrawableTrace:
    """The same trace, able to draw itself."""
    return DrawableTrace(**_contents(trace))


def _contents(trace: Trace) -> dict[str, Any]:
    return {field.name: getattr(trace, field.name) for field in fields(Trace)}
