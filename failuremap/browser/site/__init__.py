"""The browser edition: a static JupyterLite site that holds a workbook."""
