"""Put the built notebooks, and nothing else from their folder, inside the wheel."""

from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ShipNotebooks(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return
        for path in Path(self.root, "notebooks").glob("*.ipynb"):
            build_data["force_include"][str(path)] = f"failuremap/notebook/built/{path.name}"
