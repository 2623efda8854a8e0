"""The debugger. It knows nothing of lessons, and the way in is `api.debug`.

`recording` records a run as events, with the standard library alone. `difference` compares two
recordings. `viewer` replays one or two in a browser.
"""
