"""The debugger: a recorded run, replayed in the browser."""
