"""The files of a new contract, made from a broken and a fixed version of someone's own code."""

import ast
import re
import tomllib
from pathlib import Path
from string import Template

from failuremap.authoring.drafts import as_drafts
from failuremap.authoring.toml_text import edit_tables, table
from failuremap.core.errors import InputError
from failuremap.core.files import UnreadableText, read_text
from failuremap.core.source import parsed
from failuremap.model import Program
from failuremap.model.program import is_test
from failuremap.model.program_files import files_under

SKELETON = Path(__file__).with_name("skeleton")


def contract_files(broken_path: Path, fixed_path: Path, lesson: str) -> dict[str, str]:
    broken, fixed = _read(broken_path), _read(fixed_path)
    if broken.is_cell != fixed.is_cell:
        raise InputError("Give --broken and --fixed two files, or two folders.")
    if not broken.files_unlike(fixed):
        raise InputError(f"{broken_path} and {fixed_path} hold the same code.")
    solve = _solve_in(fixed)
    values = {
        "settings": "" if fixed.is_cell else f'package = "{fixed.module}"\ninputs = 150',
        "arguments": ", ".join(["None"] * max(len(solve.args.args), 1)) if solve else '"name", []',
        "explore": ""
        if fixed.is_cell
        else f'# A notebook cell that shows the fault.\nexplore = "import {fixed.module}"\n',
        **{role: "\n".join(edit_tables(role, fixed, broken)) for role in ("broken", "attempt")},
    }
    files = {
        re.sub(r"^lesson/", f"{lesson}/", name.removesuffix(".in")): Template(
            read_text(SKELETON / name)
        ).substitute(values)
        for name in files_under(SKELETON)
        if not (solve and name == "driver.py.in")
    }
    keys, pages = (
        files[f"{lesson}/family.toml"],
        [files["contract.md"], files[f"{lesson}/lesson.md"]],
    )
    drafts = table({"drafts": as_drafts(tomllib.loads(keys), pages)})
    files[f"{lesson}/family.toml"] = keys.replace("format = 2\n", f"format = 3\n{drafts}", 1)
    if fixed.is_cell:
        return files | {"reference.py": fixed.text}
    return files | {f"reference/{name}": text for name, text in fixed.files.items()}


def _read(path: Path) -> Program:
    """A folder is a project, or else the package itself."""
    if not path.is_dir():
        return Program.of(read_text(path).rstrip() + "\n")
    prefix = f"{path.resolve().name}/" if (path / "__init__.py").exists() else ""
    files = {}
    for name in files_under(path):
        try:
            files[prefix + name.removeprefix("src/")] = read_text(path / name)
        except UnreadableText as error:
            raise InputError(f"{error} A lesson holds only text: move that file away.") from None
    code = [name for name in files if name.endswith(".py") and not is_test(name)]
    packages = [name.partition("/")[0] for name in code if re.fullmatch(r"\w+/__init__\.py", name)]
    modules = [name[:-3] for name in code if re.fullmatch(r"\w+\.py", name) and name != "setup.py"]
    if len(found := packages or modules) != 1:
        raise InputError(
            f"{path}: must hold one package or module, and has {', '.join(found) or 'none'}."
        )
    return Program(files, found[0])


def _solve_in(program: Program) -> ast.FunctionDef | None:
    tree = parsed(program.text) if program.is_cell else None
    functions = (node for node in (tree.body if tree else ()) if isinstance(node, ast.FunctionDef))
    return next((function for function in functions if function.name == "solve"), None)
