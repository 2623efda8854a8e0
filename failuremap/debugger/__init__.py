"""The debugger: `recording` records a run, and `viewer` replays it. Neither knows of lessons."""
