"""Where this Python runs."""

import sys

# In a browser it is Pyodide, which can start neither a process nor a thread.
IN_BROWSER = sys.platform == "emscripten"

# What a contract may need there, besides the standard library. A site ships a wheel of each.
BROWSER_PACKAGES = ("numpy", "tzdata")
