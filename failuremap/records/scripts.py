"""The parts of a record's script: its variant line, its `solve`, and the harness around them."""

import ast
from collections.abc import Mapping, Sequence

from failuremap.core.files import with_unix_newlines
from failuremap.core.source import (
    Statement,
    bound_by,
    needed_by,
    read_by,
    root_name,
    statements_of,
    users_of,
)
from failuremap.model import ROLES
from failuremap.records.format import Record, builds_report, variant_of

Script = Sequence[Statement]

# With these, a function can reach any name of the script unseen.
_REFLECTION = {"globals", "eval", "exec"}


def scripts_of(record: Record) -> dict[str, str]:
    return {role: with_unix_newlines(record["implementations"][role]["source"]) for role in ROLES}


def variant_line(source: str) -> tuple[Statement, int] | None:
    """The first `N = 3`, with its number."""
    for statement in statements_of(source):
        match statement.nodes:
            case [ast.Assign(value=value) | ast.AnnAssign(value=value)] if statement.binds == {"N"}:
                if isinstance(value, ast.Constant) and type(value.value) is int:
                    return statement, value.value
    return None


def picks_variant(record: Record) -> bool:
    """An N that is not the record's own number is some constant, such as the size of a board."""
    found = variant_line(scripts_of(record)["fixed"])
    return found is not None and found[1] == variant_of(record)


def with_variant(source: str, number: int) -> str:
    if not (found := variant_line(source)) or found[1] == number:
        return source
    statement, lines = found[0], source.split("\n")
    padding = [""] * (statement.last - statement.first)
    lines[statement.first - 1 : statement.last] = [f"N = {number}", *padding]
    return "\n".join(lines)


def end_of_solve(source: str, *, with_helpers: bool = False) -> int | None:
    """The line after which `solve` has its final value."""
    script = statements_of(source)
    ends = [statement.last for statement in script if "solve" in statement.binds]
    if ends and with_helpers:
        ends += [s.last for s in needed_by(["solve"], script) if s.is_definition]
    return max(ends, default=None)


def isolated_programs(record: Record) -> Mapping[str, str] | None:
    """Each `solve` with all it needs, or None unless it surely works apart from the harness."""
    sources = scripts_of(record)
    scripts = {role: statements_of(source) for role, source in sources.items()}
    # The broken program keeps a helper that only the repair calls.
    names = {"solve"}.union(*(read_by(_program({"solve"}, one)) for one in scripts.values()))
    if names & _REFLECTION or ("N" in names and picks_variant(record)):
        return None
    programs = {role: _program(names, script) for role, script in scripts.items()}
    harnesses = {role: _harness(programs[role], script) for role, script in scripts.items()}
    if len({tuple(s.normalized for s in harness) for harness in harnesses.values()}) > 1:
        return None
    if not all(_stands_alone(programs[role], harnesses[role], scripts[role]) for role in ROLES):
        return None
    return {role: _text(programs[role], sources[role]) for role in ROLES}


def without_harness(answer: str) -> str:
    """An answer that is a whole record script, cut down to `solve`. Lines keep their numbers."""
    if "observations" not in answer:
        return answer
    script = statements_of(answer)
    program = _program({"solve"}, script)
    if not program or not any(builds_report(s) and s not in program for s in script):
        return answer
    kept = {number for s in program for number in range(s.first, s.last + 1)}
    lines = enumerate(answer.split("\n"), 1)
    return "\n".join(line if number in kept else "" for number, line in lines)


def _callers(script: Script) -> list[Statement]:
    return users_of([s for s in script if "solve" in s.binds], script)


def _program(names: set[str], script: Script) -> list[Statement]:
    checking = users_of([s for s in script if builds_report(s) or "solve" in s.binds], script)
    effects = [s for s in script if s not in checking and _has_effect(s)]
    wanted, chosen = set(names), {s for s in script if _is_blanket_import(s)}
    while True:
        chosen.update(needed_by(wanted, script, lambda s: s.is_import or not _is_output(s)))
        new = [s for s in effects if s not in chosen and _prepares(s, chosen, script)]
        if not new:
            return [statement for statement in script if statement in chosen]
        chosen.update(new)
        wanted |= read_by(new)


def _has_effect(statement: Statement) -> bool:
    node = statement.nodes[0]
    if statement.is_definition:
        return bool(getattr(node, "decorator_list", ()))
    plain = isinstance(node, ast.Assign | ast.AnnAssign) and statement.writes == statement.binds
    return not (plain or statement.is_import or _is_output(statement))


def _prepares(statement: Statement, program: set[Statement], script: Script) -> bool:
    """Whether it may fill a table of the program's, or configure a module that the program uses."""
    names = set(statement.reads)
    if statement.is_definition:
        names = set(map(root_name, getattr(statement.nodes[0], "decorator_list", ())))
    used = needed_by(names, script, lambda other: other is not statement)
    if not statement.is_definition and all(other.is_import for other in used):
        return any(other in program for other in used)
    return any(s in program and not (s.is_import or _is_shareable(s)) for s in used)


def _is_output(statement: Statement) -> bool:
    """A last act such as `sys.exit(…)`, which would pass for a change to `sys`."""
    match statement.nodes:
        case [ast.Expr(ast.Call(func=ast.Attribute(attr=name) | ast.Name(id=name)))]:
            return name in ("print", "exit", "write", "dump", "flush", "reconfigure")
    return False


def _is_blanket_import(statement: Statement) -> bool:
    return statement.is_star_import or getattr(statement.nodes[0], "module", "") == "__future__"


def _harness(program: Script, script: Script) -> list[Statement]:
    """The statements that check and report, with all that they need but `solve` and imports."""
    acts = {
        s for s in _callers(script) + [s for s in script if builds_report(s)] if s not in program
    }
    acts.update(s for s in users_of(acts, script) if s not in program)
    acts.update(needed_by(read_by(acts), script, lambda s: "solve" not in s.binds))
    return [s for s in script if s in acts and not s.is_import]


def _stands_alone(program: Script, harness: Script, script: Script) -> bool:
    solves = [statement for statement in script if "solve" in statement.binds]
    callers = _callers(script)
    acts = [s for s in harness if s in callers and not s.is_definition]
    setup = [s for s in program if not (s.is_definition or s.is_import)]
    return (
        bool(solves and acts)
        and not isinstance(solves[-1].nodes[0], ast.ClassDef)
        and all(statement.last < acts[0].first for statement in solves + setup)
        and not any(builds_report(s) for s in program if not s.is_definition)
        and not any(s in callers and "solve" not in s.binds for s in setup)
        and all(_is_shareable(statement) for statement in harness if statement in program)
        and not any(map(_looks_into_solve, harness))
        and bound_by(program).isdisjoint(_rebound_by(harness))
    )


def _is_shareable(statement: Statement) -> bool:
    """Whether two copies are as good as one. Two classes, or two lists, are not."""
    match statement.nodes:
        case [ast.FunctionDef(decorator_list=[])]:
            return not builds_report(statement)
        case [ast.Assign(value=value) | ast.AnnAssign(value=value)] if value:
            constant = ast.Constant | ast.UnaryOp | ast.BinOp | ast.unaryop | ast.operator
            return all(isinstance(node, constant) for node in ast.walk(value))
    return False


def _looks_into_solve(statement: Statement) -> bool:
    return any(
        isinstance(node, ast.Attribute) and getattr(node.value, "id", "") == "solve"
        for node in statement.parts
    )


def _rebound_by(harness: Script) -> set[str]:
    nodes = (node for statement in harness for node in statement.parts)
    return {name for node in nodes if isinstance(node, ast.Global) for name in node.names}


def _text(program: Script, source: str) -> str:
    """The statements with the comments above them, and a blank line around each definition."""
    lines, parts = source.split("\n"), list[str]()
    inside = {n for s in statements_of(source) for n in range(s.first, s.last + 1)}
    for index, statement in enumerate(program):
        first = statement.first
        while first > 1 and first - 1 not in inside and lines[first - 2].startswith("#"):
            first -= 1
        if index and (statement.is_definition or program[index - 1].is_definition):
            parts.append("")
        parts += lines[first - 1 : statement.last]
    return "\n".join(parts) + "\n"
