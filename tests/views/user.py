"""A learner at a widget, without a browser."""

import html
import re

import ipywidgets as widgets

from failuremap.views.form import Form


def plain(markup):
    return html.unescape(re.sub(r"<[^>]+>", "", markup))


class User:
    """Sees only what is displayed, and sends a form the messages that its JavaScript would."""

    def __init__(self, panel):
        self.panel, self.used, self._typed = panel, set(), {}

    def visible(self, widget=None):
        widget = widget or self.panel
        if widget.layout.display != "none":
            yield widget
            for child in getattr(widget, "children", ()):
                yield from self.visible(child)

    def _controls(self):
        forms = (widget for widget in self.visible() if isinstance(widget, Form))
        return [(form, spec) for form in forms for spec in form.controls if not spec["hidden"]]

    def _find(self, label):
        found = [pair for pair in self._controls() if pair[1]["label"].startswith(label)]
        ((form, spec),) = [pair for pair in found if pair[1]["label"] == label] or found
        self.used.add((form, spec["name"]))
        return form, spec

    @property
    def labels(self):
        return [spec["label"] for _, spec in self._controls()]

    def control(self, label):
        return self._find(label)[1]

    def click(self, label):
        form, spec = self._find(label)
        assert not spec["disabled"]
        form._handle_custom_msg({"name": spec["name"], "values": self._typed.pop(form, {})}, [])
        return self.text

    def set(self, label, value):
        """A choice is made by the beginning of its option's label."""
        form, spec = self._find(label)
        if spec["kind"] == "choice":
            value = next(
                [*pair] for pair in enumerate(spec["options"]) if pair[1].startswith(value)
            )
        self._typed.setdefault(form, {})[spec["name"]] = value
        return self.click(label) if spec["acts"] else self.text

    @property
    def markup(self):
        parts = []
        for widget in self.visible():
            if isinstance(widget, widgets.HTML):
                parts.append(widget.value)
            elif isinstance(widget, widgets.Output):
                parts += [output["data"]["text/html"] for output in widget.outputs]
            else:
                parts.append(str(getattr(widget, "static_html", "")))
        return "".join(parts)

    @property
    def text(self):
        assert "That did not work" not in self.markup
        return plain(self.markup)

    def used_everything(self):
        return {(form, spec["name"]) for form, spec in self._controls()} <= self.used
