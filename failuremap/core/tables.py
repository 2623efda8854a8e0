"""Reading a TOML file against a schema, with errors that name their remedy."""

import re
import tomllib
from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path
from typing import Annotated, Any, ClassVar, TypeVar

from pydantic import BaseModel, ConfigDict, StringConstraints, ValidationError

from failuremap.core.backend import backend
from failuremap.core.errors import InputError
from failuremap.core.files import read_text

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]


class Table(BaseModel):
    # Building a schema on first use saves time, but is not safe in two threads at once.
    model_config = ConfigDict(extra="forbid", strict=True, defer_build=not backend().has_threads)
    newest_format: ClassVar[int] = 3


Kind = TypeVar("Kind", bound=Table)


_REMEDIES = {
    "missing": "is missing. Add it",
    "string_type": "must be text. Put it in quotes",
    "string_too_short": "is empty. Write something there",
    "string_pattern_mismatch": "must be a web address that begins with https:// or http://",
    "float_type": "must be a number, without quotes",
    "literal_error": "must be {expected}",
    "int_type": "must be a whole number, without quotes",
    "bool_type": "must be true or false, without quotes",
    "list_type": 'must be a list: ["…", "…"] for texts, or a [[heading]] in double brackets',
    "model_type": "must be a table under a [[heading]] in double brackets",
    "too_short": "has too few entries: it needs {min_length}",
    "too_long": "has too many entries: it takes {max_length}",
    "greater_than_equal": "must be {ge} or more",
    "less_than_equal": "must be {le} or less",
}


def read_table(path: Path, schema: type[Kind]) -> Kind:
    text = read_text(path)
    try:
        data = tomllib.loads(text)
    except tomllib.TOMLDecodeError as error:
        advice = " Put text with a backslash in 'single quotes'." if "\\" in str(error) else ""
        if place := re.search(r"at line (\d+)", str(error)):
            line = text.split("\n")[int(place[1]) - 1]
            advice += f" The line is {line[:120]!r}."  # repr shows an invisible character.
        raise InputError(f"{path}: is not valid TOML: {error}.{advice}") from None
    stated = data.get("format")
    if type(stated) is int and not 1 <= stated <= schema.newest_format:
        known = " or ".join(map(str, range(1, schema.newest_format + 1)))
        raise InputError(
            f"{path}: has format {stated}, and this release reads format {known}. "
            "Upgrade failuremap, or correct the line."
        )
    try:
        return schema.model_validate(data)
    except ValidationError as error:
        problems = [_explain(problem, schema) for problem in error.errors()]
        raise InputError(f"{path}: {' '.join(problems)}") from None


def _explain(problem: Mapping[str, Any], schema: type[Table]) -> str:
    parts = [f"entry {p + 1}" if isinstance(p, int) else f"`{p}`" for p in problem["loc"]]
    place = " of ".join(reversed(parts))
    if problem["type"] != "extra_forbidden":
        remedy = _REMEDIES.get(problem["type"], "").format_map(problem.get("ctx", {}))
        return f"{place} {remedy}." if remedy else f"{place}: {problem['msg']}."
    *tables, key = problem["loc"]
    if tables and key in schema.model_fields:
        return f"`{key}` stands under [[{tables[0]}]]. Move it above the first [[heading]]."
    close = [] if tables else get_close_matches(key, schema.model_fields, n=1, cutoff=0.7)
    advice = f"Did you mean `{close[0]}`?" if close else "Correct or remove it."
    return f"{place} is not a known key. {advice}"
