"""Where a library lesson's code comes from."""

from dataclasses import dataclass

# A real library is imported as `my_name`, since the kernel may have and use `name` itself.
OWN_COPY = "my_"


@dataclass(frozen=True)
class Wheel:
    project: str
    version: str
    sha256: str

    def __str__(self) -> str:
        return f"{self.project} {self.version}"


@dataclass(frozen=True)
class Origin:
    """All that is known of the library without its wheels. `start` is the file to read first."""

    project: str
    home: str
    licence: str
    start: str
    wheels: tuple[Wheel, ...]
