/** @import { App, Edition } from "./types.js" */
import { Autosave } from "./autosave.js";
import { download } from "./download.js";
import { Files } from "./drive.js";
import { writeProjectsOnClick } from "./projects.js";
import { answerEveryRequest } from "./requests.js";

const LOOK_MS = 10;
const WARNING_MS = 60_000;

/** @returns {Promise<App>} */
async function application() {
  for (;;) {
    const app = Reflect.get(window, "jupyterapp");
    if (app) return app;
    await new Promise((resolve) => setTimeout(resolve, LOOK_MS));
  }
}

/** @returns {Promise<Edition>} */
async function thisEdition() {
  return (await fetch(new URL("edition.json", import.meta.url), { cache: "no-cache" })).json();
}

const [app, edition] = await Promise.all([application(), thisEdition()]);

/** @type {Set<string>} */
const onScreen = new Set();

/** @param {string} message */
function warn(message) {
  if (onScreen.has(message)) return;
  onScreen.add(message);
  setTimeout(() => onScreen.delete(message), WARNING_MS);
  const options = { autoClose: WARNING_MS };
  app.commands.execute("apputils:notify", { message, type: "warning", options });
}

const files = new Files(app.serviceManager.contents.defaultDrive, edition);
const autosave = new Autosave(app, files, warn);
answerEveryRequest(app);
writeProjectsOnClick(app, files, warn);

// Some browsers ask the learner, so this waits until there is something to keep.
files.addEventListener("stored", () => navigator.storage?.persist?.(), { once: true });
files.addEventListener("failure", (event) => {
  const { path, error } = /** @type {CustomEvent} */ (event).detail;
  warn(
    error?.name === "QuotaExceededError"
      ? "This browser's storage is full, so your edits are not being saved. Download your work " +
          "before you close a file or this page."
      : `The browser could not store ${path}. Download your work now. ${error}`,
  );
});

document.addEventListener("click", ({ target }) => {
  if (target instanceof Element && target.closest(".fmk-download")) download(files, autosave, warn);
});

await app.restored;
const button = document.createElement("button");
button.className = "fmk-download";
button.textContent = "Download my work";
button.title = "Your work is saved in this browser only, and a browser may clear its storage.";
document.getElementById("jp-top-panel")?.append(button);
