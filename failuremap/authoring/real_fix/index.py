"""Read versions of a project from the package index that pip uses."""

import re
import zipfile
from collections.abc import Mapping
from dataclasses import dataclass, replace
from email import message_from_string
from email.message import Message
from functools import cached_property

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from failuremap.authoring.real_fix.sources import Sources, top
from failuremap.core.errors import InputError
from failuremap.course.download import newest_pure
from failuremap.course.wheel_files import SourceTests, read_wheel
from failuremap.course.wheels import fetch, pinned
from failuremap.model.origin import Wheel
from failuremap.model.program import is_test, is_test_module

RELEASE = re.compile(r"([A-Za-z0-9][\w.-]*)\s*==\s*(\d[\w.!+]*)", re.ASCII)
_HOME = re.compile("home|source|repo|code|github", re.IGNORECASE)


@dataclass(frozen=True)
class Releases:
    """Each version's wheel, those that they need, and the source that has the fixed one's tests."""

    wheels: Mapping[str, Wheel]
    source: Wheel
    dependencies: list[Wheel]

    @classmethod
    def named(cls, names: Mapping[str, str]) -> "Releases":
        found = {role: RELEASE.fullmatch(name.strip()) for role, name in names.items()}
        wanted = {role: Wheel(one[1], one[2], "") for role, one in found.items() if one}
        projects = {canonicalize_name(one.project) for one in wanted.values()}
        if len(wanted) < len(names) or len(projects) > 1:
            raise InputError("Name releases of one project, each as PROJECT==VERSION.")
        *wheels, source = pinned([*wanted.values(), replace(wanted["fixed"], is_source=True)])
        return cls(dict(zip(wanted, wheels, strict=True)), source, _dependencies(wheels))

    def files(self, role: str) -> dict[str, str]:
        paths = fetch([self.wheels[role], *self.dependencies])
        return {n: t for wheel, path in paths.items() for n, t in read_wheel(path, wheel).items()}

    @cached_property
    def tests(self) -> dict[str, str]:
        """With all else in the source distribution that they could use."""
        packages = set(map(top, self.files("fixed")))
        shipped = SourceTests(self.source, (self.source,), ("*",), "")
        return {n: text for n, text in shipped.items() if is_test(n) or top(n) not in packages}

    def sources(self, hidden: Mapping[str, bytes]) -> Sources:
        if not any(map(is_test_module, [*self.tests, *hidden])):
            raise InputError(
                f"{self.source} ships no tests. Give your own with --hidden-tests, or use --repo "
                "with a clone of its code."
            )
        texts = {role: self.files(role) | self.tests for role in self.wheels}
        trees = {
            role: {n: text.encode() for n, text in files.items() if "/." not in f"/{n}"}
            for role, files in texts.items()
        }
        sources = Sources.of(trees | {"fixed": {**trees["fixed"], **hidden}})
        required = _metadata(self.wheels["fixed"]).get_all("Requires-Dist", [])
        return replace(sources, build="\n".join(required))

    def credit(self) -> dict[str, str]:
        """Its home page and licence, as far as its metadata tell."""
        facts = _metadata(self.wheels["fixed"])
        links = [one for one in facts.get_all("Project-URL", []) if _HOME.match(one)]
        homes = re.findall(r"https?://[\w./~%-]+", " ".join([facts.get("Home-page", ""), *links]))
        kinds = [one for one in facts.get_all("Classifier", []) if one.startswith("License ::")]
        licences = [facts["License-Expression"], *(one.rpartition(":: ")[2] for one in kinds)]
        licences += [facts.get("License", "").partition("\n")[0], "the licence that comes with it"]
        return ({"home": homes[0]} if homes else {}) | {"licence": next(filter(None, licences))}


def _metadata(wheel: Wheel) -> Message:
    with zipfile.ZipFile(fetch([wheel])[wheel]) as archive:
        names = [name for name in archive.namelist() if name.endswith(".dist-info/METADATA")]
        return message_from_string(b"".join(map(archive.read, names)).decode(errors="replace"))


def _dependencies(releases: list[Wheel]) -> list[Wheel]:
    """Those that are pure Python travel with the lesson. Any other must be installed."""
    wheels, seen = list(releases), {canonicalize_name(releases[0].project)}
    for wheel in wheels:
        for needed in map(Requirement, _metadata(wheel).get_all("Requires-Dist", [])):
            applies = not needed.marker or needed.marker.evaluate({"extra": ""})
            if applies and (name := canonicalize_name(needed.name)) not in seen:
                seen.add(name)
                if version := newest_pure(f"{name}{needed.specifier}"):
                    wheels += pinned([Wheel(name, version, "")])
    return wheels[len(releases) :]
