"""A served page from its template."""

from flask import request, url_for

from service.html import environment
from service.web.context import href
from service.web.pages.assets import asset_url


def render_page(template: str, /, **context: object) -> str:
    """A template of ``templates/pages``, with the means to link."""
    page = environment().get_template(f"pages/{template}")
    context = {"section": request.blueprint, **context}
    return page.render(url_for=url_for, asset_url=asset_url, href=href, **context)
