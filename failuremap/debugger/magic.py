"""`%%failuremap`: the debugger on a cell."""

import ast
import inspect
from typing import Any

from IPython.core.magic_arguments import argument, magic_arguments, parse_argstring

from failuremap.debugger.api import CallDebugger, in_kernel
from failuremap.debugger.session import Session

_NAME = "failuremap"


def register(shell: Any) -> None:
    @magic_arguments(_NAME)  # type: ignore[untyped-decorator]
    @argument("--follow", action="append", default=[], metavar="PACKAGE")  # type: ignore[untyped-decorator]
    @argument("--start", default="", metavar="FUNCTION")  # type: ignore[untyped-decorator]
    def record(line: str, cell: str) -> Any:
        """Run this cell, and step through it both ways."""
        options = parse_argstring(record, line)
        source = shell.transform_cell(cell)
        name = shell.compile.cache(source, shell.execution_count - 1, raw_code=cell)
        code = compile(source, name, "exec", shell.compile.flags | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
        session = Session(options.follow, options.start, "--follow {}")

        def shown() -> CallDebugger:
            debugger = CallDebugger(session.run("The cell", "ran to its end"))
            debugger.error = session.error
            return debugger

        async def awaited() -> CallDebugger:
            with in_kernel(session):
                await eval(code, shell.user_global_ns, shell.user_ns)
            return shown()

        if code.co_flags & inspect.CO_COROUTINE:
            return awaited()
        with in_kernel(session):
            exec(code, shell.user_global_ns, shell.user_ns)
        return shown()

    def await_if_needed(lines: list[str]) -> list[str]:
        """A magic cannot await, but its cell can. So the cell shares the kernel's event loop."""
        first, cell = "".join(lines[:1]).split(), "".join(lines[1:])
        if first[:1] != [f"%%{_NAME}"]:
            return lines
        if not shell.should_run_async(cell, transformed_cell=shell.transform_cell(cell)):
            return lines
        return [f"await get_ipython().run_cell_magic{(_NAME, ' '.join(first[1:]), cell)!r}\n"]

    shell.register_magic_function(record, "cell", _NAME)
    shell.input_transformers_cleanup.append(await_if_needed)
