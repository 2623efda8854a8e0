"""The ways in which a call can fail."""


class OutboardError(Exception):
    pass


class PluginError(OutboardError):
    """The plug-in raised an exception, and is still running."""

    def __init__(self, kind: str, message: str) -> None:
        super().__init__(f"{kind}: {message}")
        self.kind = kind
        self.message = message


class TimedOut(OutboardError):
    """The plug-in took too long, and was killed."""

    def __init__(self, seconds: float) -> None:
        super().__init__(f"the plug-in gave no answer within {seconds:g} s")
        self.seconds = seconds


class Crashed(OutboardError):
    """The plug-in's process ended in the middle of a call."""

    def __init__(self, status: int, output: list[str]) -> None:
        super().__init__("\n".join([f"the plug-in ended with status {status}", *output]))
        self.status = status
        self.output = output
