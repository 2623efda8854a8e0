// Runs in JupyterLite's page.
export {};
