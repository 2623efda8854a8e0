"""Where this Python runs."""

import sys

# In a browser it is Pyodide, which can start neither a process nor a thread.
IN_BROWSER = sys.platform == "emscripten"
