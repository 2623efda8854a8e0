"""An authored lesson as five records, each with real runs of its three scripts."""

import platform
import time
from datetime import UTC, datetime
from typing import Any

from failuremap import __version__
from failuremap.core.errors import InputError
from failuremap.course.index import CONTENT
from failuremap.judge.cases import load_cases
from failuremap.model import ROLES, Family
from failuremap.records.format import Record, record_hash, report_in, source_hash
from failuremap.records.standalone import obstacle, standalone
from failuremap.runner.scripts import run_script


class NotAScript(InputError):
    """The lesson is sound, but a record cannot hold it."""


def records_of(family: Family) -> list[Record]:
    if family.records:
        raise InputError(f"{family.id} was imported, so it is records already.")
    if reason := obstacle(family):
        raise NotAScript(f"Passed over {family.id}: {reason}.")
    variants = load_cases(family).variants
    return [
        _record(family, n, {role: standalone(family, role, variants, n) for role in ROLES})
        for n in range(1, len(variants) + 1)
    ]


def _record(family: Family, number: int, scripts: dict[str, str]) -> Record:
    contract, name = family.contract, f"workbook-{family.id}"
    runs = {
        role: _run(source, f"{family.id}: in variant {number} the {role} program")
        for role, source in scripts.items()
    }
    is_ours = family.folder is not None and family.folder.is_relative_to(CONTENT)
    provenance = {
        "created_by": f"failuremap workbook {__version__}",
        "dependencies": "Python standard library",
        "family": name,
        "generated_at": datetime.now(UTC).isoformat(),
        "license": "MIT" if is_ours else "NOASSERTION",
        "python": platform.python_version(),
        "seed": number,
        "split": "open-access" if is_ours else "unassigned",
    }
    if family.record:
        provenance["based_on"] = f"Failure Map record {family.record}"
    record = {
        "id": f"{name}-{number}",
        "family": name,
        "evaluation_group": contract.evaluation_group,
        "category": contract.category,
        "variant": number,
        "title": f"{family.title} · case {number:02}",
        "contract": contract.text,
        "abstract": family.symptom,
        "relevance": family.principle,
        "root_cause": family.cause,
        "failed_approach": family.attempt_fault,
        "repair": family.repair,
        "limitations": f"{contract.limitations} Results cover the supplied fixtures only.",
        "method": "Three programs run on written fixtures. Types count in each comparison.",
        "variant_policy": "Five numbered records share their programs and may share fixtures.",
        "visibility": "public" if is_ours else "unspecified",
        "checks": len(runs["fixed"]["observations"]),
        "implementations": {
            role: {"source": source, "sha256": source_hash(source)}
            for role, source in scripts.items()
        },
        "verification": runs,
        "provenance": provenance,
        "verified": [runs[role]["passed"] for role in ROLES] == [False, False, True],
    }
    try:
        return record | {"sha256": record_hash(record)}
    except UnicodeError:
        raise InputError(f"{family.id}: a check holds half of a surrogate pair.") from None


def _run(source: str, subject: str) -> dict[str, Any]:
    started = time.perf_counter()
    run = run_script(source)
    elapsed = time.perf_counter() - started
    if run.fault:
        raise InputError(f"{subject} {run.fault.message}")
    if not (report := report_in(run.stdout)):
        last_words = run.stderr.strip().rpartition("\n")[2]
        raise InputError(f"{subject} ends without a report. {last_words}")
    return {
        "exit_code": run.exit_code,
        "stdout": run.stdout,
        "stderr": run.stderr,
        "elapsed_ms": round(elapsed * 1000, 3),
        "passed": report["passed"],
        "observations": report["observations"],
    }
