"""The pages that people read. Each is rendered here on the server, from its URL alone."""

from flask import Flask

from service.web.pages import assets, check, compare, home, subject, subjects, trace, word
from service.web.pages.rdf_views import render_resource, render_sparql
from service.web.pages.rendering import render_page

__all__ = ["register", "render_page", "render_resource", "render_sparql"]


def register(app: Flask) -> None:
    """Add the pages, their downloads and their assets to the app."""
    for module in (assets, home, trace, compare, word, subjects, subject, check):
        app.register_blueprint(module.routes)
