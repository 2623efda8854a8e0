"""Recording changes no result: libraries' own test suites, with and without `failuremap debug`.

python benchmarks/unchanged.py [PYTHON]...

The default is this Python; each needs pytest, click and pygments. It fails if a test ends
differently, or if a recording stopped before its suite did.
"""

import base64
import json
import os
import re
import subprocess
import sys
import tarfile
import tempfile
import zlib
from pathlib import Path
from xml.etree import ElementTree

import click

from failuremap.course.wheels import fetch
from failuremap.model.origin import Wheel

# Between them they use weak references, frames, `exec` and import hooks.
PINS = """
blinker 1.9.0 tests b4ce2265a7abece45e7cc896e98dbebe6cead56bcf805a3d23136d145f5445bf
decorator 5.3.2 tests/test.py d9883f1b8259e3bfc42565d0bc6fdc760012008552aa449f75efd2d48319b82b
jsonpatch 1.32 tests.py b6ddfe6c3db30d81a96aaeceb6baf916094ffa23d7dd5fa2c13e13f8b6e600c2
six 1.17.0 test_six.py ff70335d468e7eb6ec65b95b99d3a2836546063f63acc5171de367e834932a81
tabulate 0.8.10 test 6c57f3f3dd7ac2782770155f3adb2db0b1a269637e42f27599925e64b114f519
toolz 1.2.0 toolz 9667a038e9d6ecba37995e26cb2f59ec6420b6ad8dd9677de59db9b956b08490
"""
SUITES = {
    Wheel(project, version, sha256, is_source=True): tests
    for project, version, tests, sha256 in map(str.split, PINS.strip().splitlines())
}
JSONPOINTER = Wheel(
    "jsonpointer", "3.0.0", "13e088adc14fca8b6aa8177c044e12701e6ad4b28ff10e65f2267a90109c9942"
)


def outcomes(command: list[str], folder: Path, tests: str) -> dict[str, list[str]]:
    """For each test, what went wrong: nothing if it passed."""
    report = folder / "report.xml"
    report.unlink(missing_ok=True)
    flags = ["-q", f"--junitxml={report}", "-W", "ignore::pytest.PytestConfigWarning"]
    command = [*command, "-m", "pytest", *flags, tests]
    done = subprocess.run(command, cwd=folder, capture_output=True)
    if done.returncode not in (0, 1) or not report.exists():
        raise click.ClickException(f"{command}: {(done.stdout + done.stderr).decode()[-2_000:]}")
    return {
        f"{case.get('classname')}.{case.get('name')}": [part.tag for part in case]
        for case in ElementTree.parse(report).iter("testcase")
    }


def recorded_events(page: Path) -> list[list]:
    packed = re.findall(r'id="recording">(.*?)<', page.read_text(encoding="utf-8"))[0]
    return json.loads(zlib.decompress(base64.b64decode(packed)))["runs"][0]["events"]


def compare(python: str, folder: Path, tests: str) -> list[str]:
    """Print a row, and give the problems."""
    plain = outcomes([python], folder, tests)
    recorded = outcomes([python, "-m", "failuremap", "debug"], folder, tests)
    events = recorded_events(folder / "recording.html")
    steps = sum(e[1] if e[0] == "skipped" else e[0] == "step" for e in events)
    differing = sorted(name for name in plain | recorded if plain.get(name) != recorded.get(name))
    passing = sum(not wrong for wrong in plain.values())
    print(f"{folder.name:20}{len(plain):8}{passing:8}{steps:12,}{len(differing):8}", flush=True)
    problems = [f"{name}: {plain.get(name)}, but {recorded.get(name)}" for name in differing]
    problems += [f"{folder.name} was cut: {event[1]}" for event in events if event[0] == "cut"]
    return problems if steps and passing else [*problems, f"{folder.name} showed nothing"]


@click.command(help=__doc__)
@click.argument("pythons", nargs=-1, type=click.Path(exists=True, dir_okay=False))
def main(pythons: tuple[str, ...]) -> None:
    path = [Path(__file__).resolve().parents[1], "src", *fetch([JSONPOINTER]).values()]
    os.environ["PYTHONPATH"] = os.pathsep.join(map(str, path))
    os.environ.update(PYTHONHASHSEED="0", PYTEST_DISABLE_PLUGIN_AUTOLOAD="1")
    problems = []
    for python in map(os.path.abspath, pythons or [sys.executable]):
        version = subprocess.check_output([python, "-V"], text=True).strip()
        print(f"\n{version:20}{'tests':>8}{'pass':>8}{'steps':>12}{'differ':>8}")
        for wheel, source in fetch(SUITES).items():
            with tempfile.TemporaryDirectory() as scratch, tarfile.open(source) as archive:
                archive.extractall(scratch, filter="data")
                (folder,) = Path(scratch).iterdir()
                problems += compare(python, folder, SUITES[wheel])
    if problems:
        raise click.ClickException("\n".join(problems))


if __name__ == "__main__":
    main()
