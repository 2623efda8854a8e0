"""The manual's reference is complete. tests/test_wheel.py follows its walk-through."""

import re

from failuremap.authoring.audit import KINDS
from failuremap.course import schema
from failuremap.course.index import course
from failuremap.course.load import SECTIONS
from tests.support import ROOT


def test_manual_names_every_key_kind_and_heading():
    pages = ("authoring.md", "advanced-authoring.md", "real-fixes.md", "reference.md")
    page = "".join((ROOT / "docs" / name).read_text(encoding="utf-8") for name in pages)
    examples = "".join(re.findall(r"^```toml\n(.*?)^```", page, re.S | re.M))
    page += "".join(f"`{key}`" for key in re.findall(r"(\w+)(?: = |\]+\s)", examples))
    keys = [key for table in schema.Table.__subclasses__() for key in table.model_fields]
    names = [*keys, *KINDS, *(f"## {section}" for section in SECTIONS)]
    assert [name for name in names if f"`{name}`" not in page] == []


def test_course_uses_the_kinds_that_authors_are_told_of():
    assert {family.kind for family in course()} == set(KINDS)
