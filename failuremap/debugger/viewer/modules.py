"""Several ES modules as the one script that anywidget takes, with no build step and no network."""

import json
import re
from pathlib import Path

_IMPORT = re.compile(r'^((?:import .*|\} )from )"(\.\.?/[^"]+)";$', re.MULTILINE)


def linked(entry: Path) -> str:
    """A script with the default export of `entry`. Relative imports must not form a cycle.

    The browser makes each file a blob, and each import points at the blob of its file.
    """
    names: dict[Path, str] = {}
    lines = ['const blob = (...parts) => new Blob(parts, { type: "text/javascript" });']

    def link(path: Path) -> str:
        if path not in names:
            parts = _IMPORT.split(path.read_text(encoding="utf-8"))
            pieces = [
                f"JSON.stringify({link((path.parent / part).resolve())})"
                if index % 3 == 2
                else json.dumps(part)
                for index, part in enumerate(parts)
            ]
            names[path] = f"module{len(names)}"
            lines.append(f"const {names[path]} = URL.createObjectURL(blob({', '.join(pieces)}));")
        return names[path]

    main = link(entry.resolve())
    return "\n".join([*lines, f"export default (await import({main})).default;"])
