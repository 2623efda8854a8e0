"""The images that a lesson's Markdown shows. They are embedded, so they travel with its text."""

import re
from base64 import b64encode
from collections.abc import Callable
from pathlib import Path
from urllib.parse import unquote

from failuremap.model import Family, Markdown

LARGEST_IMAGE = 2_000_000
TYPES = {
    ".png": "png", ".jpg": "jpeg", ".jpeg": "jpeg", ".gif": "gif", ".webp": "webp",
    ".svg": "svg+xml",
}  # fmt: skip

# Code is matched too, so that an example of Markdown is not taken for an image.
_IMAGE = re.compile(
    r"""(?P<code>`+|~~~)(?s:.*?)(?P=code)
    |!\[(?P<alt>[^\]]*)\](?:
        \(\s*(?:<(?P<spaced>[^>\n]+)>|(?P<plain>(?:[^\s()]|\([^\s()]*\))+))[^)\n]*\)
        |(?:\[(?P<label>[^\]]*)\])?
    )
    |<img\b[^>]*?\bsrc=["'](?P<src>[^"']+)["'][^>]*>""",
    re.VERBOSE,
)
_ELSEWHERE = re.compile(r"(https?|data):|//", re.IGNORECASE)


def images_of(family: Family) -> dict[Path, str]:
    """Each file that the lesson names, with why it cannot be shown, if it cannot."""
    found: dict[Path, str] = {}

    def note(image: re.Match[str], _target: str, path: Path) -> str:
        found[path] = _problem(path, family)
        return image[0]

    texts = (family.symptom, family.primer, family.temptation, family.principle, family.elsewhere)
    for text in (family.contract.text, *texts):
        _replaced(text, family, note)
    return found


def embedded(text: str, family: Family) -> str:
    """The Markdown for a notebook's cell."""

    def inline(image: re.Match[str], target: str, path: Path) -> str:
        if _problem(path, family):
            return image[0]
        if image["src"]:
            return image[0].replace(target, _address(path))
        return f"![{image['alt']}]({_address(path)})"

    return _replaced(text, family, inline)


def lifted(text: str, family: Family) -> tuple[str, dict[str, tuple[str, str]]]:
    """The text with a word in place of each image, and each word's address and description."""
    images: dict[str, tuple[str, str]] = {}

    def lift(image: re.Match[str], _target: str, path: Path) -> str:
        if _problem(path, family):
            return image[0]
        word = f"\N{OBJECT REPLACEMENT CHARACTER}{len(images)}\N{OBJECT REPLACEMENT CHARACTER}"
        alt = re.search(r"""\balt=(["'])(.*?)\1""", image[0])
        images[word] = _address(path), image["alt"] or (alt[2] if alt else "")
        return word

    return _replaced(text, family, lift), images


def _replaced(text: str, family: Family, new: Callable[[re.Match[str], str, Path], str]) -> str:
    if not (family.folder and isinstance(text, Markdown)):
        return text
    folder = family.folder.parent if text is family.contract.text else family.folder

    def one(image: re.Match[str]) -> str:
        if image["code"]:
            return image[0]
        target = image["spaced"] or image["plain"] or image["src"]
        if not target:
            label = re.escape(image["label"] or image["alt"])
            defined = re.search(rf"^\[{label}\]:\s*<?([^\s>]+)", text, re.MULTILINE | re.IGNORECASE)
            target = defined[1] if defined else ""
        if not target or _ELSEWHERE.match(target):
            return image[0]
        return new(image, target, (folder / unquote(target)).resolve())

    return _IMAGE.sub(one, text)


def _problem(path: Path, family: Family) -> str:
    if not (family.folder and path.is_relative_to(family.folder.parent.resolve())):
        return "lies outside the contract's folder"
    if not path.is_file():
        return "is not there"
    if path.suffix.lower() not in TYPES:
        return f"is not one of {', '.join(TYPES)}"
    return f"is over {LARGEST_IMAGE:,} bytes" if path.stat().st_size > LARGEST_IMAGE else ""


def _address(path: Path) -> str:
    data = path.read_bytes()
    if path.suffix.lower() == ".svg":  # Git changes the line ends of text on Windows.
        data = data.replace(b"\r\n", b"\n")
    return f"data:image/{TYPES[path.suffix.lower()]};base64,{b64encode(data).decode('ascii')}"
