from pathlib import Path

BOX = int(Path(__file__).with_name("box.txt").read_text(encoding="utf-8"))


def price(count):
    return BOX * (-(-count // 6))
