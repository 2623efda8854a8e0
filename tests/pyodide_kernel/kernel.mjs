// JupyterLite's own kernel in real Pyodide, without a browser. Each line on standard input is a
// cell to run, and each line on standard output is what that cell showed.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { pathToFileURL } from "node:url";

const [runtime, onDemand, workbook] = process.argv.slice(2);
const { loadPyodide } = await import(pathToFileURL(join(runtime, "pyodide.mjs")).href);
const pyodide = await loadPyodide({ env: { PYTHONHASHSEED: "0" }, stdout: console.error });
await pyodide.loadPackage("failuremap", { messageCallback() {} });

const later = Object.values(pyodide.lockfile.packages).filter((p) => !pyodide.loadedPackages[p.name]);
const byModule = new Map(later.flatMap((one) => one.imports.map((name) => [name, one])));
const hook = pyodide.toPy({ __name__: "on_demand" });
pyodide.runPython(readFileSync(onDemand, "utf8"), { globals: hook, filename: "on_demand.py" });
hook.get("install")([...byModule.keys()], (module) => {
  pyodide.loadedPackages[byModule.get(module).name] = "default channel";
  return new Uint8Array(readFileSync(join(runtime, byModule.get(module).file_name)));
});

pyodide.mountNodeFS("/drive", workbook);
pyodide.FS.chdir("/drive");
const lite = pyodide.pyimport("pyodide_kernel");
const kernel = lite.kernel_instance;
const shell = kernel.interpreter;

let shown = "";
const show = (data) => void (shown += `${data.get("text/plain")}\n`);
const write = (_stream, text) => void (shown += text);
lite.stdout_stream.publish_stream_callback = lite.stderr_stream.publish_stream_callback = write;
shell.display_pub.display_data_callback = shell.display_pub.update_display_data_callback = show;
shell.displayhook.publish_execution_result = (_count, data) => show(data);
shell.send_comm = () => {};

for await (const line of createInterface({ input: process.stdin })) {
  const { code, metadata, answers } = JSON.parse(line);
  shown = "";
  kernel._parent_header = pyodide.toPy({ header: {}, metadata });
  shell.input = () => answers.shift();
  const result = await kernel.run(code);
  const error = result.get("traceback")?.toJs().join("\n") ?? "";
  process.stdout.write(`${JSON.stringify({ shown, error })}\n`);
}
