"""Plays the steps of a case on a site, and gives the pages."""

from typing import Any

from failuremap.driving import TooSlow, operations

MOST_CALLS = 200_000


def observe(program: Any, steps: list[list[Any]]) -> list[Any]:
    site, other = program.Site(), program.Site()
    held: dict[Any, Any] = {}
    pages = []
    for action, *arguments in steps:
        if action == "new":
            site, other = program.Site(), site
        elif action == "back":
            site, other = other, site
        elif action == "render":
            name, data = arguments
            data = {key: refilled(held, key, value) for key, value in data.items()}
            pages.append(render(program, site, name, refilled(held, None, data)))
        else:
            getattr(site, action)(*arguments)
    return pages


def refilled(held: dict[Any, Any], key: str | None, value: Any) -> Any:
    """The list or dictionary that had this name before, with new contents."""
    if not isinstance(value, list | dict):
        return value
    kept = held.setdefault((key, type(value)), type(value)())
    kept.clear()
    (kept.extend if isinstance(kept, list) else kept.update)(value)
    return kept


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
