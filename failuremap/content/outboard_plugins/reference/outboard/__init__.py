"""Run a plug-in's functions in another process."""

from .errors import Crashed, OutboardError, PluginError, TimedOut
from .plugin import Plugin

__all__ = ["Crashed", "OutboardError", "Plugin", "PluginError", "TimedOut"]
