"""Plays the steps of a case on a site, and gives the pages."""

from typing import Any

from failuremap.driving import TooSlow, operations

MOST_CALLS = 200_000


def observe(program: Any, steps: list[list[Any]]) -> list[Any]:
    site = program.Site()
    pages = []
    for action, *arguments in steps:
        if action == "new":
            site = program.Site()
        elif action == "render":
            pages.append(render(program, site, *arguments))
        else:
            getattr(site, action)(*arguments)
    return pages


def render(program: Any, site: Any, name: str, data: dict[str, Any]) -> Any:
    before = repr(data)
    try:
        with operations(MOST_CALLS):
            page = site.render(name, data)
    except TooSlow as error:  # The line on which the budget ran out is a matter of chance.
        raise TooSlow(*error.args) from None
    except program.PageError as error:
        page = {"raises": type(error.__cause__).__name__}
    return page if repr(data) == before else {"changes its data to": repr(data)}
