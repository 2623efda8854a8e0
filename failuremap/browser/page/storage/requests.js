/** @import { App, FileRequest } from "./types.js" */

const PLUGIN = "@jupyterlite/application-extension:service-worker-manager";
const IS_FOLDER = 0o40000;

/**
 * A kernel stands still until the page answers its request about a file, and JupyterLite answers
 * none that fails. Here a failure is answered too, and `../kernel.js` raises it.
 * @param {App} app
 */
export async function answerEveryRequest(app) {
  await app.started;
  await app.activatePlugin(PLUGIN);
  const processor = app.pluginRegistry._plugins.get(PLUGIN).service._driveContentsProcessor;
  const process = processor.processDriveRequest.bind(processor);

  /** @param {FileRequest} request */
  async function carryOut(request) {
    if (request.method !== "mknod" || !(request.data.mode & IS_FOLDER)) return process(request);
    // JupyterLite would rename an "Untitled Folder", a name that two kernels can get at once.
    await app.serviceManager.contents.save(request.path, { type: "directory", format: "json" });
    return null;
  }

  /** @param {FileRequest} request */
  processor.processDriveRequest = (request) =>
    carryOut(request).catch((error) => ({ errno: errnoOf(error) }));
}

/** @param {any} error */
function errnoOf(error) {
  if (error?.name === "QuotaExceededError") return "ENOSPC";
  if (error?.response?.status === 404 || /^Could not find/.test(error?.message)) return "ENOENT";
  console.warn(error);
  return "EIO";
}
