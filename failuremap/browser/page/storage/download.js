/** @import { Autosave } from "./autosave.js" */
/** @import { Files } from "./drive.js" */
/** @import { Context, Model } from "./types.js" */
import { served } from "./drive.js";
import { zipSync } from "./fflate.js";
import { portable } from "./notebooks.js";

const NAME_KEY = "failuremap learner";
const NOT_WORK = /(^|\/)(\.(?!failuremap\.json$)|__pycache__\/)/;

const DIALOG = `
  <form method="dialog">
    <h2>Download my work</h2>
    <p>Your work is saved in this browser only, and a browser may clear its storage.
      Keep this zip, hand it in, or restore it on the start page of any browser.</p>
    <label>Your name, for the zip's file name <input name="learner" autocomplete="name"></label>
    <div>
      <button value="download" class="jp-mod-styled jp-mod-accept">Download</button>
      <button value="" class="jp-mod-styled jp-mod-reject">Cancel</button>
    </div>
  </form>`;

/**
 * It needs no kernel, so it also works while one hangs.
 * @param {Files} files
 * @param {Autosave} autosave
 * @param {(text: string) => void} warn
 */
export async function download(files, autosave, warn) {
  const name = await askForName();
  if (name === null) return;
  try {
    const unsaved = await autosave.saveAll();
    const zip = zipSync(Object.fromEntries(await work(files, unsaved)), { level: 0 });
    const link = document.createElement("a");
    link.href = URL.createObjectURL(new Blob([zip], { type: "application/zip" }));
    link.download = `${name.replace(/[\\/:*?"<>|]/g, " ").replace(/^[. ]+/, "") || "my-work"}.zip`;
    link.click();
  } catch (error) {
    warn(`Your work was not downloaded. ${error}`);
  }
}

/** @returns {Promise<string | null>} */
async function askForName() {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "fmk-dialog jp-ThemedContainer";
  dialog.innerHTML = DIALOG;
  dialog.dataset.lmSuppressShortcuts = "true";
  const input = /** @type {HTMLInputElement} */ (dialog.querySelector("input"));
  input.value = localStorage.getItem(NAME_KEY) ?? "";
  dialog.showModal();
  await new Promise((resolve) => dialog.addEventListener("close", resolve));
  dialog.remove();
  if (!dialog.returnValue) return null;
  try {
    localStorage.setItem(NAME_KEY, input.value);
  } catch {
    // Full storage is the best reason to go on.
  }
  return input.value.trim();
}

/**
 * @param {Files} files
 * @param {Context[]} unsaved open documents that the browser would not store
 */
async function work(files, unsaved) {
  const { label, along } = files.edition;
  const found = new Map([[label.name, encoded("")]]);
  for (const { path, model } of unsaved) {
    found.set(path, model.cells ? asJson(portable(model.toJSON())) : encoded(model.toString()));
  }
  const storage = await files.drive.storage;
  for (const path of (await files.stored()).sort()) {
    const model = NOT_WORK.test(path) || found.has(path) ? null : await storage.getItem(path);
    if (model && model.type !== "directory") found.set(path, bytesOf(model));
  }
  for (const path of along.filter((one) => !found.has(one))) {
    // They are not the learner's work, so without a network it goes alone.
    const response = await served(path).catch(() => null);
    if (response) found.set(path, new Uint8Array(await response.arrayBuffer()));
  }
  const about = { format: label.format, time: new Date().toISOString(), files: found.size - 1 };
  return found.set(label.name, encoded(`${JSON.stringify(about)}\n`));
}

/** @param {Model} model */
function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (byte) => byte.charCodeAt(0));
  return format === "json" ? asJson(content) : encoded(content);
}

/** @param {unknown} content */
function asJson(content) {
  return encoded(`${JSON.stringify(content, null, 1)}\n`);
}

/** @param {string} text */
function encoded(text) {
  return new TextEncoder().encode(text);
}
