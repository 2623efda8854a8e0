"""Making notebooks, installing them in a workbook, and starting JupyterLab."""
