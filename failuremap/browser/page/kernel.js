// JupyterLite's kernel imports this in its worker, in place of Pyodide's own loader.

/**
 * @typedef {{name: string, file_name: string, imports: string[]}} Package
 * @typedef {{files: Record<string, string>, packages: Record<string, Package>}} Lock
 */

const RUNTIME = new URL("../pyodide/", import.meta.url).href;

/** @param {string | URL} url @param {RequestInit} [options] */
async function fetched(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error(`${url} gave ${response.status}`);
  return response;
}

/**
 * Done ahead, because Pyodide would wait for ever on a download that breaks off.
 * @param {Response} packed
 */
function unpacked(packed) {
  return new Response(packed.body?.pipeThrough(new DecompressionStream("gzip"))).arrayBuffer();
}

/**
 * Pyodide asks for its WebAssembly by a fixed name, and needs a type that not every host gives.
 * @param {ArrayBuffer} wasm
 */
function answerWithWasm(wasm) {
  const plainFetch = globalThis.fetch;
  globalThis.fetch = async (url, options) => {
    if (!String(url).endsWith("pyodide.asm.wasm")) return plainFetch(url, options);
    globalThis.fetch = plainFetch;
    return new Response(wasm, { headers: { "Content-Type": "application/wasm" } });
  };
}

/**
 * An import cannot wait for a promise, and a worker may block.
 * @param {string} url
 * @returns {ArrayBuffer | undefined}
 */
function downloadNow(url) {
  const request = new XMLHttpRequest();
  request.open("GET", url, false);
  request.responseType = "arraybuffer";
  try {
    request.send();
  } catch {
    return undefined;
  }
  return request.status === 200 ? request.response : undefined;
}

/** @param {any} pyodide @param {Package[]} packages @param {string} source of on_demand.py */
function loadOnDemand(pyodide, packages, source) {
  const byModule = new Map(packages.flatMap((one) => one.imports.map((name) => [name, one])));
  /** @param {string} module */
  const download = (module) => {
    const wanted = /** @type {Package} */ (byModule.get(module));
    const data = downloadNow(RUNTIME + wanted.file_name);
    if (data) pyodide.loadedPackages[wanted.name] = "default channel";
    return data;
  };
  const globals = pyodide.toPy({ __name__: "on_demand" });
  pyodide.runPython(source, { globals, filename: "on_demand.py" });
  globals.get("install")([...byModule.keys()], download);
}

/**
 * Otherwise each import asks the page about the learner's folder, in a slow round trip.
 * @param {any} pyodide
 */
function searchWorkbookLast(pyodide) {
  const source = 'import sys; sys.path[:] = [*filter(None, sys.path), ""]';
  pyodide.runPython(source, { globals: pyodide.toPy({}) });
}

/**
 * Any error but Emscripten's own would end Pyodide. `storage/requests.js` names the others.
 * @param {any} pyodide
 */
function raiseFailedRequests({ FS, ERRNO_CODES }) {
  const mount = FS.mount;
  /** @param {any} drive @param {unknown[]} rest */
  FS.mount = (drive, ...rest) => {
    const request = drive.API?.request.bind(drive.API);
    if (request) {
      drive.API.request = (/** @type {object} */ asked) => {
        let answer;
        try {
          answer = request(asked);
        } catch {
          answer = { errno: "EIO" };
        }
        if (answer?.errno) throw new FS.ErrnoError(ERRNO_CODES[answer.errno]);
        return answer;
      };
    }
    return mount(drive, ...rest);
  };
}

/** @param {{packages: string[]}} options */
async function load(options) {
  /** @type {Lock} */
  const lock = await (await fetched(`${RUNTIME}pyodide-lock.json`, { cache: "no-cache" })).json();
  const [loader, engine, wasm, onDemand] = await Promise.all([
    import(RUNTIME + lock.files["pyodide.mjs"]),
    import(RUNTIME + lock.files["pyodide.asm.mjs"]),
    fetched(RUNTIME + lock.files["pyodide.asm.wasm"]).then(unpacked),
    fetched(new URL("on_demand.py", import.meta.url)),
  ]);
  answerWithWasm(wasm);
  // The list is an earlier edition's if the site was published again while this tab was open.
  const packages = options.packages.filter((name) => name in lock.packages && name !== "jedi");
  const pyodide = await loader.loadPyodide({
    ...options,
    packages,
    indexURL: RUNTIME,
    packageBaseUrl: RUNTIME,
    lockFileContents: lock,
    stdLibURL: RUNTIME + lock.files["python_stdlib.zip"],
    createPyodideModule: engine.default,
  });
  const missing = packages.filter((name) => !pyodide.loadedPackages[name]);
  if (missing.length) throw new Error(`${missing.join(", ")} did not arrive`);
  const later = Object.values(lock.packages).filter(({ name }) => !pyodide.loadedPackages[name]);
  loadOnDemand(pyodide, later, await onDemand.text());
  searchWorkbookLast(pyodide);
  raiseFailedRequests(pyodide);
  return pyodide;
}

/**
 * JupyterLite would show a failure nowhere, so `page.js` is told.
 * @param {{packages: string[]}} options
 */
export async function loadPyodide(options) {
  try {
    return await load(options);
  } catch (error) {
    new BroadcastChannel(`failuremap ${new URL("..", import.meta.url).pathname}`).postMessage(
      `Check your connection and that your browser is up to date, then reload the page. (${error})`,
    );
    throw error;
  }
}
