"""Self-contained HTML pages. Text is escaped unless a view has made it `Markup`."""

from functools import cache
from typing import Any

from jinja2 import Environment, PackageLoader, StrictUndefined

from failuremap.classroom.samples import sample
from failuremap.model import wording
from failuremap.steps import STEPS
from failuremap.views import code, results
from failuremap.views.illustrations import illustrated


def render(template: str, **values: Any) -> str:
    page = _environment().get_template(template).render(values)
    # A file name or a repair may hold half a character, which UTF-8 has no form for.
    return page.encode("utf-8", "backslashreplace").decode("utf-8")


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
        STEPS=STEPS,
        changes=results.changes,
        evidence=results.evidence,
        changes_to=code.changes_to,
        sample=sample,
        sentence=results.sentence,
        lead=wording.lead,
        remarks=wording.remarks,
        explain_failure=wording.explain_failure,
        listing=code.listing,
        illustrated=illustrated,
        file_title=code.file_title,
    )
    return environment
