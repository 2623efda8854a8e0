def captions_of(lines: list[str]) -> list[str]:
    """The typist's machine pads its lines, and sends blank ones."""
    captions = []
    for line in lines:
        caption = line.strip(" \r")
        if caption:
            captions.append(caption)
    return captions


def as_text(data: bytes) -> str:
    return data.decode("utf-8", errors="replace")


class Captions:
    def __init__(self) -> None:
        self.pending = b""

    def feed(self, packet: bytes) -> list[str]:
        self.pending += packet
        *lines, self.pending = self.pending.split(b"\n")
        return captions_of([as_text(line) for line in lines])

    def close(self) -> list[str]:
        return captions_of([as_text(self.pending)])
