"""The manual's links lead somewhere, and its commands have the flags that it shows."""

import re
import shlex
from itertools import takewhile

import click
import pytest

from failuremap.cli import main
from tests.support import ROOT

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted((ROOT / "docs").glob("*.md"))]


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text(encoding="utf-8"), flags=re.S | re.M)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_to_files_and_headings(page):
    for link in re.findall(r"\]\((?!https?:)([^)]+)\)", re.sub(r"`[^`]*`", "", prose(page))):
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        assert target.exists() and (not anchor or anchor in anchors(target)), link


def test_commands_and_their_flags_exist():
    text = "\n".join(page.read_text(encoding="utf-8") for page in PAGES)
    code = "\n".join(found for _, found in re.findall(r"(`+)(.+?)\1", text, re.S))
    calls = re.findall(r"^(?:failuremap|python run\.py) (?!test)([a-z][^&\n]*)", code, re.M)
    assert calls
    for call in calls:
        name, *words = shlex.split(call, comments=True)
        command = main.get_command(click.Context(main), name)
        assert command, call
        flags = {flag for option in command.params for flag in option.opts}
        if not command.context_settings.get("allow_interspersed_args", True):
            words = takewhile(lambda word: not word.endswith(".py"), words)  # The script's own.
        assert {word for word in words if word.startswith("-")} <= flags, call
