"""The kernel's half of a form."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Any

import anywidget
import traitlets

from failuremap.views.form.controls import Button, Control, Values
from failuremap.views.panel import LinkedScreen, Screen, reporting


class Form(anywidget.AnyWidget):
    """An action gets the values by name. Whatever it raises is shown on `screen`."""

    _esm = Path(__file__).with_name("form.js").read_text(encoding="utf-8")
    _css = Path(__file__).with_name("form.css").read_text(encoding="utf-8")
    controls: Any = traitlets.List().tag(sync=True)

    def __init__(self, *controls: Control, screen: Screen | LinkedScreen) -> None:
        self._controls = {control.name: control for control in controls}
        self._screen = screen
        # The browser takes a value only when its count rises, so an echo never undoes typing.
        self._times_set: Counter[str] = Counter()
        layout = {"width": "100%", "min_width": "0", "margin": "0", "overflow": "visible"}
        super().__init__(controls=self._for_browser(), layout=layout)
        self.on_msg(self._on_message)

    @property
    def values(self) -> Values:
        """As they came with the last press or change."""
        return {n: c.value for n, c in self._controls.items() if not isinstance(c, Button)}

    def change(self, name: str, **attributes: Any) -> None:
        """Set a control's attributes, such as `value`, `options` or `hidden`. No action runs."""
        control = self._controls[name]
        has_new_options = (
            "options" in attributes and attributes["options"] != vars(control)["options"]
        )
        self._times_set[name] += has_new_options or "value" in attributes
        for attribute, value in attributes.items():
            setattr(control, attribute, value)
        self.controls = self._for_browser()

    def _for_browser(self) -> list[dict[str, Any]]:
        return [
            {**control.for_browser(), "timesSet": self._times_set[name]}
            for name, control in self._controls.items()
        ]

    def _on_message(self, _widget: object, message: dict[str, Any], _buffers: object) -> None:
        try:
            for name, value in message["values"].items():
                self._controls[name].receive(value)
            self.controls = self._for_browser()
            if action := self._controls[message["name"]].action:
                reporting(partial(action, self.values), self._screen)()
        finally:
            self.send({"done": message["name"]})
