"""A case as calls of the package. Each page is given new data, where the driver refills the old."""

import re
from typing import Any

# As in the driver, but stated only where there is enough data or nesting for it to matter.
MOST_CALLS = 200_000
MUCH_DATA, MANY_TAGS = 500, 12

PAGE = """\
def page(name, data=None):
    try:
        {}
    except stencil.PageError as error:
        return {{'raises': type(error.__cause__).__name__}}"""
RENDER = "return site.render(name, data)"
COUNTED = f"with operations({MOST_CALLS:_}):  # Raises TooSlow.\n            {RENDER}"

NAME = r"(?!(?:if|else|end|for|in|set|include|extends|block)\b)[a-z_][a-z0-9_]*"
VALUE = rf'(?:{NAME}|"[\w ]*")(?: \| (?:upper|raw))?'
TEXT = r"(?:(?!\{[{%#]).)*"
# Tags that cannot fail on data without lists and dictionaries. They are taken out innermost first.
HARMLESS = re.compile(
    rf'\{{\{{ {VALUE} \}}\}}|\{{% (?:set {NAME} = {VALUE}|include "\w+") %\}}'
    rf"|\{{% if {VALUE} %\}}{TEXT}(?:\{{% else %\}}{TEXT})?\{{% end %\}}"
    rf"|\{{% block {NAME} %\}}{TEXT}\{{% end %\}}"
)


def as_python(steps: list[list[Any]]) -> str:
    is_counted = any(map(_is_heavy, steps))
    is_counted |= len(re.findall(r"\{%\s*(?:for|include)", repr(steps))) > MANY_TAGS
    goes_back = ["back"] in steps
    sources: dict[str, str] = {}
    others: dict[str, str] = {}
    # Each is a statement, or else an expression that gives a page.
    lines: list[tuple[str, bool]] = []
    for action, *arguments in steps:
        if action == "new":
            sources, others = {}, sources
            code = "site, other = stencil.Site(), site" if goes_back else "site = stencil.Site()"
        elif action == "back":
            sources, others = others, sources
            code = "site, other = other, site"
        elif action == "render":
            name, data = arguments
            is_flat = not any(isinstance(value, list | dict) for value in data.values())
            is_sure = is_flat and not is_counted and _is_harmless(name, sources)
            listed = ", ".join([repr(name), *[_literal(data)] * bool(data)])
            code = f"{'site.render' if is_sure else 'page'}({listed})"
        else:
            sources.pop(arguments[0], None)
            sources.update([(arguments[0], source) for source in arguments[1:]])
            code = f"site.{action}({', '.join(map(repr, arguments))})"
        lines.append((code, action == "render"))
    pages = [code for code, is_page in lines if is_page]
    statements = [code for code, is_page in lines if not is_page]
    head = ["import stencil"]
    if any(code.startswith("page(") for code in pages):
        head += ["from failuremap.driving import operations"] * is_counted
        head += [PAGE.format(COUNTED if is_counted else RENDER)]
    head += ["other = stencil.Site()"] * goes_back
    if statements + pages == [code for code, _ in lines]:
        body = ["site = stencil.Site()", *statements, "[" + ",\n ".join(pages) + "]"]
    else:
        body = [f"pages.append({code})" if is_page else code for code, is_page in lines]
        body = ["site, pages = stencil.Site(), []", *body, "pages"]
    return "\n".join(head + body)


def _is_heavy(step: list[Any]) -> bool:
    return step[0] == "render" and len(repr(step[2])) > MUCH_DATA


def _is_harmless(name: str, sources: dict[str, str], above: tuple[str, ...] = ()) -> bool:
    """Whether the template is sure to give a page, with all that it includes or extends."""
    if name not in sources or name in above:
        return False
    source = sources[name]
    blocks = re.findall(r"\{% block (\w+)", source)
    rest, found = re.sub(r'^\{% extends "\w+" %\}', "", source), 1
    while found:
        rest, found = HARMLESS.subn(" ", rest)
    used = set(re.findall(r'\{% (?:include|extends) "(\w+)"', source))
    return (
        bool(re.fullmatch(TEXT, rest, re.DOTALL))
        and len(blocks) == len(set(blocks))
        and all(_is_harmless(other, sources, (*above, name)) for other in used)
    )


def _literal(value: Any) -> str:
    """Equal items of a long list are still separate objects."""
    if isinstance(value, dict):
        return "{" + ", ".join(f"{key!r}: {_literal(item)}" for key, item in value.items()) + "}"
    if not isinstance(value, list):
        return repr(value)
    items = list(map(_literal, value))
    if len(items) > 5 and len(set(items)) == 1:
        return f"[{items[0]} for _ in range({len(items)})]"
    return f"[{', '.join(items)}]"
