"""Take a lesson through the public interface, and write down what happens as data.

After a deliberate change to a lesson or the judge, record again and read the diff:

    python -m tests.golden.transcript [LESSON...]
"""

import hashlib
import json
import sys
import tempfile
from functools import cache
from multiprocessing import get_context
from pathlib import Path

from click.testing import CliRunner

import failuremap
from failuremap.cli import main

RECORDED = Path(__file__).with_name("course.json")
NOTEBOOKS = Path(__file__).resolve().parents[2] / "notebooks"


def command(*arguments):
    return CliRunner().invoke(main, [*map(str, arguments)], catch_exceptions=False).stdout


@cache
def lessons():
    return {row["id"]: row for row in json.loads(command("list", "--json"))}


def brief(text):
    """Long inputs would bury the diff."""
    digest = hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:8]
    return text if len(text) <= 100 else f"{text[:80]}… {digest}"


def outcome(found):
    return f"{found.fault.kind} {found.fault.error}" if found.fault else brief(repr(found.value))


def result(found):
    return found and f"{brief(found.check.call)} gave {outcome(found.outcome)}"


def verdict(found):
    changes = found.changes
    counts = [
        len(labels) for labels in (changes.fixed, changes.still_failing, changes.newly_broken)
    ]
    return {
        "status": found.status,
        "resembles": found.resembles,
        "fixed, still failing, newly broken": "{}, {}, {}".format(*counts),
        "has a counterexample": found.counterexample is not None,
    }


def repair_with(lesson, folder, name, version):
    sources = folder / "sources" / version
    if not lessons()[name]["files"]:
        return lesson.check((sources / "solution.py").read_text(encoding="utf-8"))
    for path in filter(Path.is_file, sources.rglob("*")):
        target = folder / name / path.relative_to(sources)
        target.parent.mkdir(parents=True, exist_ok=True)
        target.write_bytes(path.read_bytes())
    return lesson.check()


def transcript(name, folder):
    row = lessons()[name]
    cells = json.loads((NOTEBOOKS / row["notebook"]).read_bytes())["cells"]
    steps = [cell["id"].removeprefix("about-") for cell in cells if cell["id"].startswith("about-")]
    command("sources", name, "-o", folder / "sources")
    lesson = failuremap.open_lesson(name, folder)
    reported = lesson.example.check
    found = {"track": row["track"], "steps": " ".join(steps), "report": result(lesson.example)}
    if lesson.reported != lesson.example:
        found["ticket"] = result(lesson.reported)
    if "predict" in steps:
        found["predict the right result"] = lesson.predict(lesson.question.expected).status
    found["approve on the report"] = lesson.review(*reported.args, approve=True).status
    found["hints"] = len({lesson.hint() for _ in range(4 * bool(lesson.family.hints))})
    found["untouched"] = lesson.check().status
    for version in ("attempt", "fixed"):
        found[version] = verdict(repair_with(lesson, folder, name, version))
    found["side by side"] = {
        version: "".join(".F"[not one.passed] for one in results)
        for version, results in lesson.compare().results.items()
    }
    events = (folder / "progress.jsonl").read_text(encoding="utf-8").splitlines()
    passed = [event for event in map(json.loads, events) if event["event"] == "verdict"][-1]
    found["stored with a pass"] = f"{passed['fingerprint']} {passed['puzzle']}"
    return found


def _recorded(name):
    with tempfile.TemporaryDirectory() as folder:
        return name, transcript(name, Path(folder))


def record(names):
    course = json.loads(RECORDED.read_bytes()) if names else {}
    with get_context("spawn").Pool() as pool:
        course |= pool.map(_recorded, names or sorted(lessons()), chunksize=1)
    text = json.dumps(dict(sorted(course.items())), indent=1, ensure_ascii=False)
    RECORDED.write_bytes(f"{text}\n".encode())


if __name__ == "__main__":
    record(sys.argv[1:])
