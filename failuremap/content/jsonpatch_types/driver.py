import json
from typing import Any


def observe(program: Any, old: dict[str, Any], new: dict[str, Any]) -> list[Any]:
    patch = program.make_patch(old, new)
    return [json.loads(json.dumps(patch.apply(old), sort_keys=True)), len(patch.patch)]
