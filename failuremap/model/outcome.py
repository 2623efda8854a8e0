"""A check, and what a program did on it."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any, Literal

from failuremap.core.text import shorten
from failuremap.core.values import Args, Opaque, Snippet, jsonable, same, snippet_in, write_args
from failuremap.picture import Chart, Grid

FaultKind = Literal[
    "error", "syntax", "missing", "exit", "input", "result",
    "timeout", "memory", "output", "crash", "skipped", "slow", "test",
]  # fmt: skip


@dataclass(frozen=True)
class Check:
    """One input or snippet with its right result, or one pytest `test`, named by its id.

    A record's harness may call `solve` with things that are not plain data, or not at all. Then
    `args` is None, `shown` says what was seen, and `origin` is (variant, number of the call).
    It is `indirect` if it works on the results of its calls before it compares.
    """

    label: str
    args: Args | None
    expected: Any
    shown: str = ""
    origin: tuple[int, int] | None = None
    indirect: bool = False
    function: str = "solve"
    test: str = ""
    draw: Callable[..., Grid | None] | None = field(default=None, compare=False, repr=False)
    plot: Callable[[Any], Chart | None] | None = field(default=None, compare=False, repr=False)
    as_python: Callable[..., str] | None = field(default=None, compare=False, repr=False)

    @classmethod
    def of_test(cls, test: str) -> "Check":
        return cls(test.partition("::")[2] or test, None, PASSES, shown=test, test=test)

    @property
    def snippet(self) -> Snippet | None:
        return snippet_in(self.args)

    @property
    def python(self) -> str:
        """Ordinary Python that gives this check's result, if that is known."""
        if self.as_python and self.args is not None:
            return self.as_python(*self.args)
        return self.snippet or ""

    @property
    def call(self) -> str:
        if self.snippet is not None:
            return str(self.snippet)
        if self.args is not None:
            return f"{self.function}({write_args(self.args)})"
        return f"the check around {self.shown}" if self.indirect else self.shown

    @property
    def picture(self) -> Grid | None:
        return self.draw(*self.args) if self.draw and self.args is not None else None


@dataclass(frozen=True)
class Fault:
    """Why a call gave no value. `message` completes the sentence "The code …"."""

    kind: FaultKind
    message: str
    error: str = ""
    traceback: str = ""

    @property
    def is_fatal(self) -> bool:
        """Whether it ended the run. Each repeat of a timeout would cost the whole limit again."""
        return self.kind in ("timeout", "memory", "output", "crash", "input", "slow")

    @property
    def brief(self) -> str:
        """A few words that are the same in every Python version."""
        if self.kind == "error":
            return f"raises {self.error}"
        if self.kind == "test":
            return "fails"
        return "not run" if self.kind == "skipped" else f"no result ({self.kind})"


@dataclass(frozen=True)
class Outcome:
    value: Any = None
    fault: Fault | None = None
    printed: str = ""
    changed_input: bool = False
    logged: str = ""

    @property
    def was_run(self) -> bool:
        return self.fault is None or self.fault.kind != "skipped"

    @property
    def is_fatal(self) -> bool:
        return self.fault is not None and self.fault.is_fatal

    def gives(self, expected: Any, tolerance: float = 0.0) -> bool:
        return self.fault is None and same(self.value, expected, tolerance)

    def behaves_like(self, other: "Outcome", tolerance: float = 0.0) -> bool:
        if self.fault and other.fault:
            return self.fault.brief == other.fault.brief
        return other.fault is None and self.gives(other.value, tolerance)

    @property
    def brief(self) -> str:
        return self.fault.brief if self.fault else repr(self.value)

    @property
    def told(self) -> str:
        """Completes the sentence "The code …"."""
        return self.fault.message if self.fault else f"returned {shorten(self.brief, 200)}"


PASSES = Opaque("passes")
NOT_RUN = Outcome(fault=Fault("skipped", "was not run on this input, after an earlier stop."))


@dataclass(frozen=True)
class Result:
    """What one program did on one check. `right_value` is set if only a change to the input
    failed it."""

    check: Check
    outcome: Outcome
    passed: bool
    right_value: bool = False

    def as_json(self) -> dict[str, Any]:
        args, fault = self.check.args, self.outcome.fault
        return {
            "input": jsonable(args[0] if args and len(args) == 1 else args),
            "call": self.check.call,
            **({"test": self.check.test} if self.check.test else {}),
            "expected": jsonable(self.check.expected),
            "actual": jsonable(self.outcome.value),
            "error": fault.message if fault else None,
        }


@dataclass(frozen=True)
class TestResult:
    """How one pytest test ended. `passed` is None if it was skipped."""

    __test__ = False

    name: str
    passed: bool | None
    message: str = ""
    explanation: str = ""
    stopped_by: Fault | None = None

    @property
    def outcome(self) -> Outcome:
        if self.passed:
            return Outcome(PASSES)
        message = self.message.partition("\n")[0] or "it was skipped"
        fault = Fault("test", f"fails this test: {message}", "", self.explanation)
        return Outcome(fault=self.stopped_by or fault)

    @property
    def result(self) -> Result:
        """The same, as that of any other check."""
        return Result(Check.of_test(self.name), self.outcome, bool(self.passed))
