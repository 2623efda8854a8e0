"""What a form can hold. Each control has a name, by which its value is found."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any

Values = Mapping[str, Any]


@dataclass
class Control:
    """A field's `action` runs when it is changed. A control with `new_row` begins a line."""

    name: str
    label: str
    _: KW_ONLY
    action: Callable[[Values], None] | None = None
    value: Any = None
    hidden: bool = False
    disabled: bool = False
    new_row: bool = False

    def for_browser(self) -> dict[str, Any]:
        plain = {k: v for k, v in vars(self).items() if k not in ("action", "options")}
        return {**plain, "kind": type(self).__name__.lower(), "acts": self.action is not None}

    def receive(self, value: Any) -> None:
        self.value = value


@dataclass(kw_only=True)
class Button(Control):
    """Enter in a field presses the next button. `copies` is text for the clipboard."""

    primary: bool = False
    copies: str = ""


@dataclass(kw_only=True)
class Text(Control):
    """It grows with what is typed. `prose` is for words, as against code.

    In a field for `lines`, Enter begins a line, and only Shift+Enter presses the button.
    """

    value: str = ""
    placeholder: str = ""
    prose: bool = False
    lines: bool = False


@dataclass(kw_only=True)
class Toggle(Control):
    value: bool = False


@dataclass(kw_only=True)
class Choice(Control):
    """`options` are pairs of a label and any value. `spread` shows them all, as radio buttons.

    A list starts at its first option, and radio buttons start with none chosen.
    """

    options: Sequence[tuple[str, Any]] = ()
    spread: bool = False

    def for_browser(self) -> dict[str, Any]:
        values = [value for _, value in self.options]
        if self.value not in values:
            self.value = values[0] if values and not self.spread else None
        chosen = values.index(self.value) if self.value in values else -1
        labels = [label for label, _ in self.options]
        return {**super().for_browser(), "value": chosen, "options": labels}

    def receive(self, value: Any) -> None:
        """The browser names the option by place and label, as its list may be an older one."""
        index, label = value
        alike = [at for at, option in enumerate(self.options) if option[0] == label]
        if alike:
            self.value = self.options[index if index in alike else alike[0]][1]
