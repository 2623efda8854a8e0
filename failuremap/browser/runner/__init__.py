"""The back end for Pyodide, where a job must run in the kernel itself."""
