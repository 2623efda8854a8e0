"""The browser edition, by where its code runs.

site/    On the instructor's computer: `failuremap site` builds a static JupyterLite site.
page/    In the learner's tab: starts Python, saves edits to the browser's storage, makes the zip.
The rest runs in the kernel, on Pyodide. Start at backend.py.
"""
