/** The variables of one call as a tree: changes marked, shared objects tagged, tables as tables. */

import { numeral, span } from "./dom.js";
import { latestUpTo, valueAt } from "./recording.js";
import { Rows, treeRow } from "./rows.js";
import { sharedObjects } from "./sharing.js";
import {
  addressOf,
  asNodes,
  asText,
  colourOf,
  earlierEntries,
  entriesOf,
  lastChangeInside,
  lastChangeOfEntry,
  preview,
  sizeOf,
} from "./values.js";

/** @typedef {import("./recording.js").Value} Value */
/**
 * @typedef {object} Named A variable, or a part of one.
 * @property {string} name
 * @property {string} path As the program would write it.
 * @property {Value} value
 * @property {Value | null} before Null if it is new, and the value itself if that is unknown.
 * @property {() => number} setAt The step from which it has held this value.
 * @property {boolean} [isGlobal]
 */
/** @typedef {{draw: () => HTMLElement, named?: Named, isOpen?: boolean | null}} Row */

const PREVIEW = 90;
const LONG_TEXT = 32;

export class Variables {
  /** @type {Row[]} */ #rows = [];
  /** @type {Map<string, boolean>} */ #opened = new Map();
  /** @type {Map<number, import("./sharing.js").Tag>} */ #tags = new Map();
  #pane;

  /** @param {import("./pane.js").Pane} pane */
  constructor(pane) {
    this.#pane = pane;
    this.rows = new Rows("Variables", "tree", {
      draw: (index) => this.#rows[index].draw(),
      toggle: (index) => this.#toggle(this.#rows[index]),
      activate: (index) => this.#goToChange(this.#rows[index].named),
    });
    this.root = this.rows.section("fmd-variables", "Variables");
  }

  /** The step that changes are counted from: the shown call's previous one. */
  get since() {
    const { frame, step } = this.#pane;
    return latestUpTo(frame.steps, step - 1) ?? step;
  }

  /** The shown call's variables, and then its globals. */
  list() {
    const { frame, step, recording } = this.#pane;
    /** @type {Named[]} */
    const found = [];
    for (const scope of [frame.scope, frame.globals]) {
      const isGlobal = scope === frame.globals;
      for (const [name, history] of scope) {
        const value = valueAt(history, step);
        if (value === null) continue;
        const set = latestUpTo(history.steps, step) ?? 0;
        // An argument or a global was made before the call that first sees it.
        const isGiven = set === history.steps[0] && recording.steps[set].call.first === set;
        const before = isGiven ? value : valueAt(history, this.since);
        const isOlder = isGiven && typeof value === "number";
        const setAt = () => (isOlder ? recording.objects[value].born : set);
        found.push({ name, path: name, value, before, setAt, isGlobal });
      }
    }
    return found;
  }

  /** @param {Named} named */
  isChanged({ value, before }) {
    const { recording, step } = this.#pane;
    return value !== before || lastChangeInside(recording, value, step) > this.since;
  }

  show() {
    const { recording, step, frame } = this.#pane;
    const variables = this.list();
    const { kind, value, call } = recording.steps[step];
    const chosen = this.#rows[this.rows.cursor]?.named?.path;
    this.#tags = sharedObjects(recording, variables, step);
    this.#rows = [];
    if (call === frame && value !== null && kind !== "raise") {
      const name = kind === "yield" ? "yields" : "returns";
      const setAt = () => (typeof value === "number" ? recording.objects[value].born : step);
      this.#add({ name, path: "the result", value, before: value, setAt }, 0, kind);
    }
    for (const [index, named] of variables.entries()) {
      if (named.isGlobal && !variables[index - 1]?.isGlobal)
        this.#addText("fmd-heading", 0, "Globals");
      this.#add(named, 0);
    }
    if (this.#rows.length === 0) this.#addText("fmd-faint", 0, "None yet.");
    if (chosen) this.rows.cursor = this.#rows.findIndex(({ named }) => named?.path === chosen);
    this.rows.show(this.#rows.length);
  }

  /** @param {string} classes @param {number} depth @param {string} text @param {Named} [named] */
  #addText(classes, depth, text, named) {
    const draw = () => {
      const row = treeRow(classes, depth, null);
      row.append(text);
      return row;
    };
    this.#rows.push({ draw, named: named && { ...named, path: `${named.path} ` } });
  }

  /** @param {Named} named @param {number} depth */
  #add(named, depth, at = "") {
    const { recording, step } = this.#pane;
    const { value, path } = named;
    const kind = typeof value === "number" ? recording.objects[value].kind : "text";
    const size = typeof value === "number" ? recording.itemsAt(value, step).length : value.length;
    const opensItself = depth === 0 && (kind === "table" || path === "self");
    const canOpen = size > (kind === "text" ? LONG_TEXT : 0);
    const isOpen = canOpen ? (this.#opened.get(path) ?? opensItself) : null;
    this.#rows.push({ named, isOpen, draw: () => this.#draw(named, depth, isOpen, at) });
    if (!isOpen) return;
    if (typeof value === "string") {
      for (const text of value.match(new RegExp(`.{1,${LONG_TEXT}}`, "gsu")) ?? []) {
        this.#addText(`fmd-wide fmd-${colourOf(value) || "plain"}`, depth + 1, text, named);
      }
    } else if (kind === "table") this.#addTable(named, value, depth + 1);
    else this.#addParts(named, value, depth + 1);
  }

  /** @param {Named} owner @param {number} number @param {number} depth */
  #addParts(owner, number, depth) {
    const { recording, step } = this.#pane;
    const earlier = earlierEntries(recording, number, this.since);
    for (const entry of entriesOf(recording, number, step)) {
      if (entry.isGap) {
        const count = sizeOf(entry) ? numeral(sizeOf(entry)) : "";
        this.#addText("fmd-faint", depth, `${count} more, not recorded`.trim());
        continue;
      }
      const { path, label } = addressOf(recording, number, entry, step);
      const before = earlier ? (earlier.get(entry.key) ?? null) : entry.value;
      const setAt = () => lastChangeOfEntry(recording, number, entry, step);
      this.#add({ name: label, path: owner.path + path, value: entry.value, before, setAt }, depth);
    }
  }

  /** @param {Named} owner @param {number} number @param {number} depth */
  #addTable(owner, number, depth) {
    const { recording, step } = this.#pane;
    const gridAt = (/** @type {number} */ when) =>
      recording
        .itemsAt(number, when)
        .slice(1)
        .map((row) => String(row).split("\t"));
    const earlier = recording.objects[number].born <= this.since ? gridAt(this.since) : null;
    const grid = gridAt(step);
    const widths = grid[0]?.map((_, column) => Math.max(...grid.map((row) => row[column].length)));
    for (const [index, cells] of grid.entries()) {
      const draw = () => {
        const row = treeRow(`fmd-wide ${["fmd-name", "fmd-faint"][index] ?? ""}`, depth - 1, null);
        const pieces = cells.map((text, column) => ({
          text: text.padStart(widths[column] + 2),
          colour: index > 1 && column > 0 ? colourOf(text) : "",
          isChanged: earlier !== null && earlier[index]?.[column] !== text,
        }));
        row.append(span("", ...asNodes(pieces)));
        return row;
      };
      this.#rows.push({ draw, named: { ...owner, path: `${owner.path}${" ".repeat(index + 1)}` } });
    }
  }

  /** @param {Named} named @param {number} depth @param {boolean | null} isOpen @param {string} at */
  #draw(named, depth, isOpen, at) {
    const { recording, step, other } = this.#pane;
    const { name, path, value, before } = named;
    const row = treeRow("fmd-variable", depth, isOpen);
    if (at) row.dataset.at = at;
    const pieces = preview(recording, value, step, PREVIEW, {
      since: this.since,
      tags: this.#tags,
    });
    const shown = span("fmd-value", ...asNodes(pieces));
    row.title = `${asText(pieces)}\nClick to go to where this last changed.`;
    const label = span("fmd-name", name);
    label.dataset.sign = at ? " " : depth ? ": " : " = ";
    if (name) row.append(label);
    const tag = typeof value === "number" && this.#tags.get(value);
    if (tag) row.append(span("fmd-tag", tag.letter));
    row.append(shown);
    if (this.isChanged(named)) {
      row.classList.add("fmd-changed");
      row.ariaDescription = "changed";
      shown.classList.toggle("fmd-new", value !== before);
      if (typeof before === "string" && before !== value)
        row.append(span("fmd-aside", `was ${before}`));
    }
    if (tag) row.append(span("fmd-aside", `same as ${tag.paths.find((found) => found !== path)}`));
    else if (typeof value === "number") row.append(...this.#length(value));
    if (depth === 0 && other?.variables.differsFrom(named, this.#pane))
      row.append(span("fmd-aside fmd-differs", "differs"));
    return row;
  }

  /** @param {number} number */
  #length(number) {
    const { recording, step } = this.#pane;
    if (!["list", "tuple", "set", "dict"].includes(recording.objects[number].kind)) return [];
    const size = entriesOf(recording, number, step).reduce((sum, entry) => sum + sizeOf(entry), 0);
    return size > 4 ? [span("fmd-aside", `${numeral(size)} items`)] : [];
  }

  /**
   * Whether this side holds something else under a name of the other side's.
   * @param {Named} theirs @param {import("./pane.js").Pane} their
   */
  differsFrom(theirs, their) {
    const { recording, step, frame } = this.#pane;
    if (!frame || frame.func.name !== their.frame.func.name) return false;
    const { kind, value: result } = recording.steps[step];
    const scope = theirs.isGlobal ? frame.globals : frame.scope;
    const isResult = theirs.path === "the result" && kind !== "raise";
    const value = isResult ? result : valueAt(scope.get(theirs.name), step);
    if (value === null) return false;
    const room = 5_000;
    const text = asText(preview(their.recording, theirs.value, their.step, room));
    return text !== asText(preview(recording, value, step, room));
  }

  /** @param {Row} row */
  #toggle({ named, isOpen }) {
    if (!named || typeof isOpen !== "boolean") return;
    this.#opened.set(named.path, !isOpen);
    this.show();
  }

  /** @param {Named | undefined} named */
  #goToChange(named) {
    if (!named) return;
    const { recording, step } = this.#pane;
    const seen = Math.max(named.setAt(), lastChangeInside(recording, named.value, step));
    this.#pane.goToCause(seen, named.path.trim(), named.value, !!named.isGlobal);
  }
}
