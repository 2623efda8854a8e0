"""The debugger. It knows nothing of lessons.

Each way in opens a `session.Session`: `api` for a call, `magic` for a cell, `script` for a program,
and `pytest_plugin` with `failing_tests`. `recording` turns a run into events, with the standard
library alone. `difference` compares two recordings, and `viewer` replays them in a browser.
"""
