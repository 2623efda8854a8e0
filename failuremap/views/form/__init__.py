"""Labelled fields and buttons, as one widget.

Every press carries the values of all the fields, so an answer is never judged half-arrived.
"""

from failuremap.views.form.controls import Button, Choice, Text, Toggle, Values
from failuremap.views.form.widget import Form

__all__ = ["Button", "Choice", "Form", "Text", "Toggle", "Values"]
