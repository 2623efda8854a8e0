import copy
import pickle
from typing import Any


def observe(program: Any, pairs: dict[str, str], steps: list[str]) -> list[Any]:
    made = [program.bidict(pairs)]  # All are kept, as a caller's variables would keep them.
    for number, step in enumerate(steps, 1):
        if step == "add":
            made[-1][f"k{number}"] = f"v{number}"
        elif step == "inverse":
            made.append(made[-1].inverse)
        elif step == "pickle":
            made.append(pickle.loads(pickle.dumps(made[-1])))
        else:
            made.append(getattr(copy, step)(made[-1]))
    last = made[-1]
    return [dict(last), dict(last.inverse), last.inverse.inverse is last]
