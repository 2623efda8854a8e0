/** @import { App, Context } from "./types.js" */
/** @import { Files } from "./drive.js" */
import { SITE } from "./drive.js";
import { fingerprint } from "./notebooks.js";

const DELAY_MS = 400;

/** Keeps each open document and its stored copy alike. JupyterLite waits two minutes to save. */
export class Autosave {
  /** @type {Map<Context, OpenFile>} */
  #open = new Map();
  #timer = 0;

  /**
   * @param {App} app
   * @param {Files} files
   * @param {(text: string) => void} warn
   */
  constructor(app, files, warn) {
    this.app = app;
    this.files = files;
    this.warn = warn;
    files.beforeSummary = () => this.#sync((context) => context.model.dirty);
    files.addEventListener("change", () => this.#soon());
    app.shell.layoutModified.connect(() => this.#findDocuments());
    app.shell.currentChanged.connect(() => this.#findDocuments());
    document.addEventListener("visibilitychange", () => this.saveAll());
    window.addEventListener("beforeunload", () => this.saveAll());
    this.#findDocuments();
  }

  /** The answer is the documents that could not be saved. */
  async saveAll() {
    await this.#sync(() => true);
    return [...this.#open.values()].filter((file) => file.isUnsaved).map((file) => file.context);
  }

  #soon() {
    if (this.#timer) return;
    this.#timer = setTimeout(() => {
      this.#timer = 0;
      this.saveAll();
    }, DELAY_MS);
  }

  /** @param {(context: Context) => boolean} isWanted */
  async #sync(isWanted) {
    for (const [context, file] of [...this.#open]) {
      if (context.isDisposed) this.#open.delete(context);
      else if (isWanted(context)) {
        // One at a time, across tabs. A failure has been reported where it happened.
        await navigator.locks.request(`failuremap ${SITE}`, () => file.sync()).catch(console.warn);
      }
    }
  }

  async #findDocuments() {
    for (const { context } of [...this.app.shell.widgets("main")]) {
      context?.ready.then(() => this.#watch(context));
    }
  }

  /** @param {Context} context */
  #watch(context) {
    if (this.#open.has(context) || context.contentsModel.format === "base64") return;
    this.#open.set(context, new OpenFile(context, this.files, this.warn));
    context.model.contentChanged.connect(() => this.#soon());
    // An editor follows its file, and would go on editing a project's backup.
    context.pathChanged.connect(async (_, path) => {
      if (!path.startsWith("backups/")) return;
      await this.saveAll();
      const widgets = [...this.app.shell.widgets("main")];
      widgets.filter((widget) => widget.context === context).forEach((one) => one.dispose());
    });
    this.#soon();
  }
}

class OpenFile {
  /** What was stored when this tab last loaded or saved the file, and when that was. */
  #base;
  #time;

  /**
   * @param {Context} context
   * @param {Files} files
   * @param {(text: string) => void} warn
   */
  constructor(context, files, warn) {
    this.context = context;
    this.files = files;
    this.warn = warn;
    this.#base = this.#here();
    this.#time = context.contentsModel.last_modified;
  }

  get isUnsaved() {
    return this.#here() !== this.#base;
  }

  /** Another tab, a reset or a restore may have changed the stored copy. */
  async sync() {
    const { context, files } = this;
    if (context.isDisposed) return;
    const stored = await files.drive.get(context.path).catch(() => null);
    if (stored && stored.last_modified !== this.#time) {
      const format = context.model.cells ? "json" : "text";
      const theirs = await files.drive.get(context.path, { content: true, format });
      const there = this.#text(theirs.content);
      if (there !== this.#base && there !== this.#here()) {
        if (!this.isUnsaved) return this.#load();
        const backup = await files.backUp(context.path, theirs);
        this.warn(`${context.path} was also changed elsewhere. That version is kept as ${backup}.`);
      }
      [this.#base, this.#time] = [there, theirs.last_modified];
    }
    if (context.model.dirty || this.isUnsaved) await this.#save();
  }

  async #load() {
    await this.context.revert();
    this.context.model.dirty = false;
    [this.#base, this.#time] = [this.#here(), this.context.contentsModel.last_modified];
  }

  async #save() {
    const { context } = this;
    const saving = this.#here();
    const { lastModifiedCheckMargin, _handleError } = context;
    context.lastModifiedCheckMargin = Infinity; // Its question could only lose one of two versions.
    context._handleError = async () => {}; // A full storage would bring a dialog at every key.
    try {
      await context.save();
    } finally {
      Object.assign(context, { lastModifiedCheckMargin, _handleError });
    }
    [this.#base, this.#time] = [saving, context.contentsModel.last_modified];
  }

  #here() {
    const { model } = this.context;
    return this.#text(model.cells ? model.toJSON() : model.toString());
  }

  /** @param {any} content */
  #text(content) {
    if (typeof content === "string") return content.replace(/\r\n?/g, "\n");
    return fingerprint(content, this.files.edition);
  }
}
