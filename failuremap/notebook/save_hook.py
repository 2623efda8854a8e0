"""Saved notebooks that read well when they are reopened."""

from typing import Any

_WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"


def drop_widget_views(notebook: Any) -> None:
    """Without its kernel a widget shows as "model not found", so leave only its static form."""
    for cell in notebook.get("cells", ()):
        for output in cell.get("outputs", ()):
            if "text/html" in output.get("data", {}):
                output["data"].pop(_WIDGET_VIEW, None)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """The hook that `failuremap start` gives to Jupyter's server."""
    notebook = model.get("content")
    if isinstance(notebook, dict) and "failuremap" in notebook.get("metadata", {}):
        drop_widget_views(notebook)
