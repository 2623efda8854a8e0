/** @import { App } from "./types.js" */
/** @import { Files } from "./drive.js" */

const FOLLOW_LINK = "rendermime:handle-local-link";

/**
 * A project's files are written by its notebook's first cell, or by a click on a link to one.
 * @param {App} app
 * @param {Files} files
 * @param {(text: string) => void} warn
 */
export function writeProjectsOnClick(app, files, warn) {
  const execute = app.commands.execute.bind(app.commands);
  /** @param {string} project @param {{path: string}} link */
  async function follow(project, link) {
    try {
      await navigator.locks.request(`failuremap ${project}`, () => write(files, project));
    } catch (error) {
      return warn(`${link.path} could not be opened. ${error}`);
    }
    return execute(FOLLOW_LINK, link);
  }
  app.commands.execute = (name, args) => {
    const project = name === FOLLOW_LINK && args.path?.split("/")[0];
    return files.edition.projects.includes(project) ? follow(project, args) : execute(name, args);
  };
}

/**
 * If this is cut short, the first cell writes the rest.
 * @param {Files} files
 * @param {string} project
 */
async function write(files, project) {
  if ((await files.stored()).includes(project)) return;
  const response = await fetch(new URL(`projects/${project}.json`, import.meta.url));
  /** @type {[string, string | null][]} */
  const entries = await response.json();
  for (const [path, content] of entries) {
    const file = { type: "file", format: "text", content };
    await files.drive.save(path, content === null ? { type: "directory", format: "json" } : file);
  }
}
