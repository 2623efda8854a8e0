"""The modules that are imported before a job, and so off the program's clock."""

import gc
import sys
from collections.abc import Iterable
from contextlib import suppress
from typing import Any

# Imported ahead, a module is ready for every later child; but each one slows every fork a little,
# so it waits until some program mentions it.
_COMMON_MODULES = (
    "json", "math", "typing", "dataclasses", "datetime", "calendar", "decimal", "fractions",
    "heapq", "bisect", "string", "copy", "urllib.parse", "logging", "enum", "asyncio",
)  # fmt: skip


def modules_for(job: dict[str, Any]) -> list[str]:
    text = job.get("source") or job.get("head") or "".join(job.get("files", {}).values())
    return [*job["needs"], *(name for name in _COMMON_MODULES if name in text)]


def preload(modules: Iterable[str]) -> None:
    for name in modules:
        if name not in sys.modules:
            with suppress(Exception):  # The program will meet the same error, and tell of it.
                __import__(name)
            gc.freeze()
