/** @import { Drive, Edition, Model, Wanted } from "./types.js" */
import { fingerprint, portable, withoutVerdict } from "./notebooks.js";

export const SITE = new URL("..", import.meta.url);

const LONGEST_WAIT_MS = 5000;
const FORBIDDEN = Object.assign(new Error("No checkpoint could be stored."), {
  response: { status: 403 },
});

/**
 * One of the site's own files, as the server has it now.
 * @param {string} path
 */
export async function served(path) {
  const address = new URL(`files/${path.split("/").map(encodeURIComponent).join("/")}`, SITE);
  const response = await fetch(address, { cache: "no-cache" });
  if (!response.ok) throw new Error(`${path}: the site answered ${response.status}`);
  return response;
}

/**
 * JupyterLite lays the browser's files over the site's. A notebook that was only run is never
 * stored, so that it cannot hide a later edition.
 */
export class Files extends EventTarget {
  /** Runs before a kernel is told what is stored. */
  beforeSummary = async () => {};

  #changes = 0;
  /** @type {Map<string, string>} */
  #given = new Map();
  #get;
  #save;

  /**
   * @param {Drive} drive
   * @param {Edition} edition
   */
  constructor(drive, edition) {
    super();
    this.drive = drive;
    this.edition = edition;
    this.#get = drive.get.bind(drive);
    this.#save = drive.save.bind(drive);
    drive.get = (path, wanted) => this.#getting(path.replace(/^\//, ""), wanted);
    drive.save = (path, model) => this.#saving(path, model);
    const rename = drive.rename.bind(drive);
    drive.rename = async (from, to) => (await this.#movedFolder(from, to)) ?? rename(from, to);
    // JupyterLab opens no file that it cannot make a checkpoint of, unless that is forbidden.
    const checkpoint = drive.createCheckpoint.bind(drive);
    drive.createCheckpoint = (path) => checkpoint(path).catch(() => Promise.reject(FORBIDDEN));

    const otherTabs = new BroadcastChannel(`failuremap ${SITE}`);
    otherTabs.onmessage = ({ data }) => this.#changed(data);
    drive.fileChanged.connect((_, { type, newValue }) => {
      // The map need not be drawn again at each word that is typed.
      const isNews = type !== "save" || newValue.path.endsWith(".jsonl");
      this.#changed(isNews);
      otherTabs.postMessage(isNews);
    });
  }

  async stored() {
    return (await this.drive.storage).keys();
  }

  /**
   * Keep a version that is about to be overwritten. The answer is where.
   * @param {string} path
   * @param {Model} model
   */
  async backUp(path, { type, format, content }) {
    const time = new Date().toISOString().replace(/\D/g, "");
    const backup = `backups/other-tab-${time}-${path.replaceAll("/", "-")}`;
    await this.#save("backups", { type: "directory", format: "json" });
    await this.#save(backup, { type, format, content });
    return backup;
  }

  /** @param {boolean} isNews */
  #changed(isNews) {
    this.#changes += Number(isNews);
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string} path
   * @param {Wanted} [wanted]
   * @returns {Promise<Model>}
   */
  async #getting(path, wanted) {
    if (path === this.edition.summary) return this.#summary(wanted);
    const isLesson = wanted?.content && (await this.#asGiven(path));
    const model = await this.#get(path, wanted);
    if (!isLesson) return model;
    const { lesson } = this.edition.notebooks[path];
    const stored = await this.stored();
    const hasOwnFiles = this.edition.projects.includes(lesson) && stored.includes(lesson);
    if (!hasOwnFiles || stored.includes(path) || model.format !== "json") return model;
    return { ...model, content: withoutVerdict(model.content) };
  }

  /**
   * @param {string} path
   * @param {Partial<Model>} model
   */
  async #saving(path, model) {
    if (model.format === "json" && model.content?.metadata?.failuremap) {
      if (fingerprint(model.content, this.edition) === (await this.#asGiven(path))) {
        if ((await this.stored()).includes(path)) await this.drive.delete(path);
        return this.#get(path);
      }
      model = { ...model, content: portable(model.content) };
    }
    try {
      const saved = await this.#save(path, model);
      this.dispatchEvent(new Event("stored"));
      return saved;
    } catch (error) {
      this.dispatchEvent(new CustomEvent("failure", { detail: { path, error } }));
      throw error;
    }
  }

  /**
   * JupyterLite removes a folder before it has moved the files, so a full storage or a closed tab
   * would strand them. Here nothing is removed until all is copied.
   * @param {string} from
   * @param {string} to
   */
  async #movedFolder(from, to) {
    const storage = await this.drive.storage;
    const folder = await storage.getItem(from);
    const stored = await this.stored();
    if (folder?.type !== "directory" || stored.includes(to)) return null;
    const inside = stored.filter((path) => path.startsWith(`${from}/`)).sort();
    try {
      await this.#save(to, { type: "directory", format: "json" });
      for (const old of inside) {
        const path = to + old.slice(from.length);
        await storage.setItem(path, { ...(await storage.getItem(old)), path });
      }
    } catch (error) {
      await this.drive.delete(to);
      throw error;
    }
    await Promise.all([...inside, from].map((path) => this.drive.forgetPath(path)));
    const moved = await this.#get(to);
    this.drive.fileChanged.emit({ type: "rename", oldValue: { path: from }, newValue: moved });
    return moved;
  }

  /**
   * The fingerprint of the site's notebook, in the edition in which it was first opened.
   * @param {string} path
   */
  async #asGiven(path) {
    if (Object.hasOwn(this.edition.notebooks, path) && !this.#given.has(path)) {
      const notebook = await served(path)
        .then((response) => response.json())
        .catch(() => null);
      if (notebook) this.#given.set(path, fingerprint(notebook, this.edition));
    }
    return this.#given.get(path);
  }

  /** @param {Wanted} [wanted] */
  async #summary(wanted) {
    const model = { type: "file", format: "text", last_modified: new Date(0).toISOString() };
    if (!wanted?.content) return { ...model, content: null };
    // The kernel stands still until it has an answer.
    const patience = new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS));
    await Promise.race([this.beforeSummary(), patience]);
    const changes = this.#changes;
    const summary = { served: this.edition.notebooks, stored: await this.stored(), changes };
    return { ...model, content: JSON.stringify(summary) };
  }
}
