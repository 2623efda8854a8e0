"""The sample contract in a scratch folder, and edits that spoil it."""

from failuremap.authoring.scaffold import new_contract
from failuremap.course.load import load_families

FAMILY, PROSE = "race/family.toml", "race/lesson.md"


def swap(name, old, new):
    def change(folder):
        text = (folder / name).read_text(encoding="utf-8")
        assert old in text
        (folder / name).write_text(text.replace(old, new), encoding="utf-8")

    return change


def append(name, text):
    def change(folder):
        with (folder / name).open("a", encoding="utf-8") as file:
            file.write(f"\n{text}\n")

    return change


def write(name, text):
    return lambda folder: (folder / name).write_text(text, encoding="utf-8")


def delete(name):
    return lambda folder: (folder / name).unlink()


def together(*changes):
    return lambda folder: [change(folder) for change in changes]


def draft(parent, *changes):
    folder = parent / "ordinals"
    new_contract(folder, "race")
    together(*changes)(folder)
    return folder


def family_in(folder):
    (family,) = load_families(folder)
    return family
