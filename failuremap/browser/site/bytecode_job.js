// Node runs this in a folder that holds Pyodide, `sources.zip` and `job.py`.

const files = await import("node:" + "fs/promises"); // Node's types are not installed.
const { loadPyodide } = await import(new URL("pyodide.mjs", import.meta.url).href);

const pyodide = await loadPyodide();
pyodide.unpackArchive(new Uint8Array(await files.readFile("sources.zip")), "zip", {
  extractDir: pyodide.runPython("import site; site.getsitepackages()[0]"),
});
pyodide.runPython(await files.readFile("job.py", "utf-8"));
await files.writeFile("bytecode.zip", pyodide.FS.readFile("/tmp/bytecode.zip"));

export {};
