"""The code beside a contract: its checks, its generator of inputs and its picture.

Loading it runs it in this process, as importing any package would.
"""

import hashlib
import sys
import traceback
import types
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from copy import deepcopy
from dataclasses import dataclass
from functools import cached_property, partial
from pathlib import Path
from random import Random
from typing import Any, get_args, get_type_hints

from failuremap.core.errors import InputError
from failuremap.core.files import read_text
from failuremap.core.text import shorten
from failuremap.core.values import Args, write_args
from failuremap.model import Check, Family
from failuremap.picture import Cell, Chart, Grid

VARIANT_COUNT = 5

_DRAWS_PER_INPUT = 10
_TONES = get_args(get_type_hints(Cell)["tone"])


@dataclass(frozen=True)
class Cases:
    """`rule` says whether an answer that is not the reference's is right too."""

    has_validator = True

    family: Family
    rows: Sequence[Sequence[tuple[Any, ...]]]
    generate: Callable[[Random], Args]
    validate: Callable[..., str | None]
    simpler: Callable[..., Iterable[Args]]
    rule: Callable[..., object] | None
    draw: Callable[..., Grid | None] | None
    bounds: Sequence[Any]
    chart: Callable[[Any], Chart | None] | None = None
    set_pieces: Callable[[], list[Args]] = list
    as_python: Callable[..., str] | None = None

    @cached_property
    def variants(self) -> tuple[tuple[Check, ...], ...]:
        return tuple(
            tuple(self.check(row[0], row[1:-1], row[-1]) for row in rows) for rows in self.rows
        )

    def check(self, label: str, args: Args, expected: object) -> Check:
        return Check(
            label,
            args,
            expected,
            function=self.family.contract.function,
            draw=self.picture,
            plot=self.plot,
            as_python=self.python if self.as_python else None,
        )

    def python(self, *args: Any) -> str:
        return self.as_python(*args).strip() if self.as_python and not self.objection(args) else ""

    def generated(self) -> list[Args]:
        """Every input of `set_pieces()`, and random ones to make up the contract's number."""
        rng, name, wanted = Random(0), self.family.id, self.family.contract.inputs
        distinct = {repr(args): args for args in self.set_pieces()}
        for _ in range(_DRAWS_PER_INPUT * wanted):
            if len(distinct) >= wanted:
                break
            try:
                args = self.generate(rng)
            except Exception as error:
                raise InputError(f"{name}: generate in inputs.py raised {error!r}.") from error
            if type(args) is not tuple:
                raise InputError(f"{name}: generate in inputs.py must return a tuple of arguments.")
            distinct[repr(args)] = args
        return list(distinct.values())

    def plot(self, result: object) -> Chart | None:
        try:
            return self.chart(result) if self.chart else None
        except InputError:  # A wrong answer can have any shape.
            return None

    def picture(self, *args: Any) -> Grid | None:
        return self.draw(*args) if self.draw and not self.objection(args) else None

    def accepts(self, answer: object, check: Check) -> bool:
        if self.rule is None:
            return False
        try:
            return self.rule(*deepcopy((answer, check.expected, *(check.args or ())))) is True
        except Exception:  # A wrong answer can have any shape.
            return False

    def objection(self, args: Args) -> str | None:
        """Why an input is outside the contract, or None if it is inside."""
        wanted = len(self.variants[0][0].args or ())
        if len(args) != wanted:
            takes = f"{self.family.contract.function} takes {wanted} argument{'s' * (wanted != 1)}"
            return f"{takes}, and this is {len(args)}."
        try:
            answer = self.validate(*args)
        except Exception:  # Learners type anything, and a validator cannot foresee every shape.
            return "It does not have the shape that the contract describes."
        if answer is None or (isinstance(answer, str) and answer):
            return answer
        raise InputError(
            f"In inputs.py, {_call('validate', args)} returned {shorten(repr(answer), 80)}. Make "
            "it return None for a valid input, and otherwise a sentence that says what is wrong."
        )


def load_cases(family: Family) -> Cases:
    assert family.folder
    shared = family.folder.parent
    inputs, picture, writer = (shared / f"{name}.py" for name in ("inputs", "picture", "as_python"))
    has_rule = family.contract.compare == "rule"
    names = _run(inputs, "generate", "validate", *["accepts"] * has_rule)
    drawing = _run(picture) if picture.exists() else {}
    if drawing and not drawing.keys() & {"draw", "chart"}:
        raise InputError(f"{picture}: must define draw or chart.")
    return Cases(
        rows=_variants(family.checks_file),
        family=family,
        generate=names["generate"],
        set_pieces=partial(_set_pieces, inputs, names.get("set_pieces", list)),
        validate=names["validate"],
        simpler=partial(_simpler, inputs, names.get("simpler", lambda *args: ())),
        rule=names["accepts"] if has_rule else None,
        bounds=names.get("BOUNDS", ()),
        as_python=partial(_as_python, writer, _run(writer, "as_python")["as_python"])
        if family.snippet and writer.exists()
        else None,
        draw=partial(_draw, picture, drawing["draw"]) if "draw" in drawing else None,
        chart=partial(_chart, picture, drawing["chart"]) if "chart" in drawing else None,
    )


@contextmanager
def blamed_on(path: Path, action: str) -> Iterator[None]:
    """Turn whatever an author's file raises into an error that gives the line."""
    try:
        yield
    except (Exception, SystemExit) as error:
        frames = traceback.extract_tb(error.__traceback__)
        lines = [f", line {frame.lineno}" for frame in frames if frame.filename == str(path)]
        raise InputError(
            f"{path}{''.join(lines[-1:])}: {action} raised {type(error).__name__}: {error}. "
            f"Fix {path.name}."
        ) from error


def _call(function: str, args: Args) -> str:
    return f"{function}({shorten(write_args(args), 200)})"


def _set_pieces(path: Path, make: Callable[[], Iterable[Any]]) -> list[Args]:
    with blamed_on(path, "set_pieces()"):
        inputs = list(make())
    for args in inputs:
        if type(args) is not tuple:
            raise InputError(
                f"{path}: set_pieces() gave {shorten(repr(args), 80)}. "
                "Make it give tuples of arguments, such as (value,)."
            )
    return inputs


def _simpler(path: Path, simpler: Callable[..., Any], *args: Any) -> Iterator[Args]:
    with blamed_on(path, _call("simpler", args)):
        for proposal in simpler(*args):
            if type(proposal) is not tuple:
                break
            yield proposal
        else:
            return
    raise InputError(
        f"{path}: {_call('simpler', args)} gave {shorten(repr(proposal), 80)}. "
        "Make it yield tuples of arguments, such as (value,)."
    )


def _as_python(path: Path, write: Callable[..., Any], *args: Any) -> str:
    with blamed_on(path, _call("as_python", args)):
        return str(write(*args))


def _draw(path: Path, draw: Callable[..., Any], *args: Any) -> Grid | None:
    with blamed_on(path, _call("draw", args)):
        grid: Grid | None = draw(*args)
    if grid is None or _is_grid(grid):
        return grid
    raise InputError(
        f"{path}: {_call('draw', args)} returned {shorten(repr(grid), 120)}. Make it return None, "
        "or a Grid whose rows are lists of Cell. A cell's text is a str, its span is 1 or more, "
        f"and its tone is one of {', '.join(_TONES)}."
    )


def _chart(path: Path, chart: Callable[[Any], Any], result: Any) -> Chart | None:
    with blamed_on(path, _call("chart", (result,))):
        found: Chart | None = chart(deepcopy(result))
    if found is None or _is_chart(found):
        return found
    raise InputError(
        f"{path}: {_call('chart', (result,))} returned {shorten(repr(found), 120)}. Make it return "
        "None, or a Chart whose bars are a dictionary from text to a finite number or None."
    )


def _is_chart(chart: Any) -> bool:
    return (
        isinstance(chart, Chart)
        and isinstance(chart.caption, str)
        and isinstance(chart.bars, Mapping)
        and all(isinstance(label, str) for label in chart.bars)
        and all(
            height is None or (isinstance(height, int | float) and abs(height) < 1e300)
            for height in chart.bars.values()
        )
    )


def _is_grid(grid: Any) -> bool:
    return (
        isinstance(grid, Grid)
        and isinstance(grid.caption, str)
        and isinstance(grid.rows, Sequence)
        and all(isinstance(row, Sequence) and all(map(_is_cell, row)) for row in grid.rows)
    )


def _is_cell(cell: Any) -> bool:
    return (
        isinstance(cell, Cell)
        and isinstance(cell.text, str)
        and cell.tone in _TONES
        and isinstance(cell.span, int)
        and cell.span >= 1
    )


def _run(path: Path, *required: str) -> dict[str, Any]:
    source = read_text(path)
    name = "failuremap_content_" + hashlib.sha256(bytes(path)).hexdigest()[:12]
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(path)
    with blamed_on(path, "loading it"):
        exec(compile(source, path, "exec"), vars(module))
    for wanted in required:
        if wanted not in vars(module):
            raise InputError(f"{path}: must define {wanted}.")
    return vars(module)


def _variants(path: Path) -> Sequence[Sequence[tuple[Any, ...]]]:
    variants = _run(path, "VARIANTS")["VARIANTS"]
    if not isinstance(variants, list | tuple) or len(variants) != VARIANT_COUNT:
        raise InputError(f"{path}: VARIANTS must be a list of {VARIANT_COUNT} lists of checks.")
    for number, rows in enumerate(variants, 1):
        if not isinstance(rows, list | tuple) or not rows:
            raise InputError(f"{path}: variant {number} must be a list of one check or more.")
        for row in rows:
            if not (isinstance(row, tuple) and len(row) >= 3 and isinstance(row[0], str)):
                raise InputError(
                    f"{path}: variant {number} holds {shorten(repr(row), 80)}. "
                    "Write each check as a tuple: (label, argument, …, expected)."
                )
    return variants
