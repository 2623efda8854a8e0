from pathlib import Path

BOX = int(Path(__file__).with_name("box.txt").read_text(encoding="utf-8"))


# č”🙂
def price(count):
    return BOX * ((count + 5) // 6)
