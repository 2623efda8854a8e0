/** @import { Edition } from "./types.js" */

const WIDGET_VIEW = "application/vnd.jupyter.widget-view+json";
const KERNEL = { name: "python3", display_name: "Python 3", language: "python" };
const NOT_CHECKED =
  "Your files are saved in this browser. Run the first cell and then this one to check them.";

/**
 * Text that changes when a notebook is edited, but not when it is run or gets an empty cell.
 * @param {any} notebook
 * @param {Edition} edition
 */
export function fingerprint(notebook, { incidental, defaults }) {
  /** @param {any} part */
  const marks = (part) =>
    Object.entries(part.metadata ?? {})
      .filter(([key, value]) => !incidental.includes(key) && text(value) !== text(defaults[key]))
      .sort();
  /** @type {any[]} */
  const cells = notebook.cells ?? [];
  const filled = cells
    .map((cell) => ({
      type: cell.cell_type,
      source: [cell.source].flat().join(""),
      attachments: Object.entries(cell.attachments ?? {}),
      marks: marks(cell),
    }))
    .filter((cell) => cell.source.trim());
  return text([marks(notebook), filled]);
}

/**
 * Without its kernel a widget shows as "model not found", so leave only its static form.
 * The kernel gets the name that it has outside a browser.
 * @param {any} notebook
 */
export function portable(notebook) {
  const copy = structuredClone(notebook);
  copy.metadata.kernelspec = KERNEL;
  for (const cell of copy.cells ?? []) {
    for (const output of cell.outputs ?? []) {
      if (output.data?.["text/html"]) delete output.data[WIDGET_VIEW];
    }
  }
  return copy;
}

/**
 * The site's notebook of a project has a verdict on the files as given, and not on the learner's.
 * @param {any} notebook
 */
export function withoutVerdict(notebook) {
  const outputs = [{ output_type: "stream", name: "stdout", text: NOT_CHECKED }];
  /** @type {any[]} */
  const cells = notebook.cells;
  const unchecked = { execution_count: null, outputs };
  return {
    ...notebook,
    cells: cells.map((cell) => (cell.id === "show-repair" ? { ...cell, ...unchecked } : cell)),
  };
}

/** @param {unknown} value */
function text(value) {
  return JSON.stringify(value, (_key, inner) =>
    inner?.constructor === Object ? Object.fromEntries(Object.entries(inner).sort()) : inner,
  );
}
