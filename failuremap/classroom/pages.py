"""Self-contained HTML pages. Text is escaped unless a view has made it `Markup`."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined
from markupsafe import Markup

from failuremap.model import Family
from failuremap.views import code, html, results
from failuremap.workbook.guidance import HEADINGS


def render(template: str, **values: Any) -> str:
    page = _environment().get_template(template).render(values)
    # A file name or a repair may hold half a character, which UTF-8 has no form for.
    return page.encode("utf-8", "backslashreplace").decode("utf-8")


def _prose(family: Family, text: str) -> Markup:
    return html.tag("p", text) if family.records else html.markdown(text)


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=PackageLoader(__package__),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.globals.update(
        HEADINGS=HEADINGS,
        changes=results.changes,
        evidence=results.evidence,
        listing=code.listing,
        patch=code.patch,
        prose=_prose,
        sentence=results.sentence,
    )
    return environment
