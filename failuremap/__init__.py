"""A Jupyter workbook for learning to debug."""

__version__ = "0.1.0"
