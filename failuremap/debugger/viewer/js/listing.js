/** The source: file tabs, the current line, and the bar that goes through a line's visits. */

import { button, element, fill, icon, numeral, span } from "./dom.js";
import { nextAmong } from "./moves.js";
import { countUpTo } from "./recording.js";
import { Rows } from "./rows.js";

/** @typedef {import("./pane.js").Pane} Pane */
/** @typedef {{file: number, line: number}} Place */

/** Without the folder that all files are in. @param {string} name @param {string[]} names */
function tabLabel(name, names) {
  if (name === "solution.py" && names.length === 1) return "Code";
  const folder = name.slice(0, name.indexOf("/") + 1);
  const isCommon = names.length > 2 && names.every((other) => other.startsWith(folder));
  return isCommon ? name.slice(folder.length) : name;
}

export class Listing {
  /** @type {Place | null} */
  chosen = null;
  #file = 0;
  /** @type {Place & {kind: string}} */
  #current = { file: 0, line: 0, kind: "" };
  /** @type {Map<number, import("./dom.js").Child[]>} */
  #remarks = new Map();
  #pane;
  /** By file, the lines that the program beside this one lacks. */
  #edited;
  #about = span("fmd-about");

  /** @param {Pane} pane */
  constructor(pane) {
    this.#pane = pane;
    this.#edited = pane.run.edited.map((lines) => new Set(lines));
    this.rows = new Rows("Code", "listbox", {
      draw: (index) => this.#draw(index + 1),
      point: (index) => this.#choose(index + 1),
      activate: (index, backwards) => {
        this.#choose(index + 1);
        this.visit(backwards);
      },
    });
    const names = pane.recording.files.map(({ name }) => name);
    this.tabs = names.map((name, file) =>
      button("fmd-tab", `Show ${name}`, () => this.#open(file), tabLabel(name, names)),
    );
    this.arrows = span(
      "fmd-group",
      button("", "The time before (Shift+N)", () => this.visit(true), icon("back")),
      button("", "The next time (N)", () => this.visit(false), icon("forward")),
    );
    const label = "Pick as faulty";
    this.picker = button(
      "fmd-primary",
      "Pick this line as the faulty one (F)",
      () => this.pick(),
      label,
    );
    // Files come in the order in which the run reaches them.
    const reached = new Set(pane.recording.calls.map(({ routine }) => this.tabs[routine.file]));
    this.head = element("div", "fmd-head fmd-tabs", ...new Set([...reached, ...this.tabs]));
    this.root = this.rows.section("fmd-listing", this.head);
    this.bar = element("div", "fmd-linebar", this.#about, this.arrows, this.picker);
    const longest = Math.max(...pane.run.listings.map((lines) => lines.length));
    pane.root.style.setProperty("--fmd-lines", String(longest));
    pane.root.style.setProperty("--fmd-digits", `${Math.max(String(longest).length, 2)}ch`);
  }

  /** The steps at which the chosen line ran. */
  get visits() {
    return this.chosen ? this.#pane.recording.visitsOf(this.chosen.file, this.chosen.line) : [];
  }

  /**
   * @param {Place & {kind: string}} current
   * @param {Map<number, import("./dom.js").Child[]>} remarks What to write after some lines.
   */
  show(current, remarks) {
    [this.#current, this.#remarks] = [current, remarks];
    this.#open(current.file);
  }

  /** Go to the next time that the chosen line ran, or else the current one. @param {boolean} backwards */
  visit(backwards) {
    if (!this.chosen) this.#choose(this.#current.line);
    const step = nextAmong(this.visits, this.#pane.step, backwards);
    if (step !== undefined) this.#pane.go(step);
  }

  pick() {
    if (!this.#pane.run.pickable) return;
    if (!this.chosen) return this.#choose(this.#current.line);
    this.#pane.onPick(this.#pane.recording.files[this.chosen.file].name, this.chosen.line);
  }

  /** @param {number} line */
  #choose(line) {
    this.chosen = { file: this.#file, line };
    this.rows.cursor = line - 1;
    this.rows.show(this.#lines.length);
    this.#describe();
    this.#pane.timeline.mark(this.visits);
  }

  get #lines() {
    return this.#pane.run.listings[this.#file];
  }

  /** @param {number} file */
  #open(file) {
    if (this.tabs[file].ariaPressed !== "true") requestAnimationFrame(() => this.#revealTab());
    this.#file = file;
    this.tabs.forEach((tab, index) => (tab.ariaPressed = String(index === file)));
    this.rows.cursor = this.chosen?.file === file ? this.chosen.line - 1 : -1;
    this.rows.show(this.#lines.length, this.#current.file === file ? this.#current.line - 1 : 0);
    this.#describe();
  }

  #revealTab() {
    const { offsetLeft, offsetWidth } = this.tabs[this.#file];
    const least = offsetLeft + offsetWidth - this.head.clientWidth;
    this.head.scrollLeft = Math.min(Math.max(this.head.scrollLeft, least), offsetLeft);
  }

  #describe() {
    const { visits, chosen } = this;
    const { run, step, recording, other } = this.#pane;
    this.arrows.hidden = visits.length < 2;
    this.picker.hidden = !run.pickable || !chosen;
    if (!chosen) {
      const hints = run.pickable
        ? ["Click the line that you suspect.", "You can go through the times it ran, or pick it."]
        : ["Click a line to see when it ran.", "Click a value to see where it changed."];
      return fill(this.#about, span("fmd-faint", hints.slice(0, other ? 1 : 2).join(" ")));
    }
    const place = chosen.file === this.#file ? "" : ` of ${recording.files[chosen.file].name}`;
    const reached = countUpTo(visits, step);
    let told = `ran ${visits.length === 1 ? "once" : `${numeral(visits.length)} times`}`;
    if (visits.length === 0) told = recording.isCut ? "is in no recorded step" : "did not run";
    else if (visits.length > 1 && visits[reached - 1] === step) {
      told = `· time ${numeral(reached)} of ${numeral(visits.length)}`;
    }
    fill(this.#about, element("b", "", `Line ${chosen.line}`), `${place} ${told}`);
  }

  /** @param {number} line */
  #draw(line) {
    const { recording } = this.#pane;
    const here = this.#current.file === this.#file;
    const last = recording.files[this.#file].ends.get(this.#current.line) ?? this.#current.line;
    const pieces = this.#lines[line - 1].map(([colour, text]) =>
      colour ? span(`fmd-${colour}`, text) : text,
    );
    const remark = here && this.#remarks.get(line);
    const row = element(
      "div",
      "fmd-line",
      span("fmd-gutter", String(line)),
      span("fmd-source", ...pieces),
      remark ? span("fmd-remark", ...remark) : null,
    );
    row.classList.toggle("fmd-ran", recording.visitsOf(this.#file, line).length > 0);
    row.classList.toggle("fmd-edited", this.#edited[this.#file].has(line));
    if (here && line >= this.#current.line && line <= last) row.dataset.at = this.#current.kind;
    if (here && line === this.#current.line) row.ariaCurrent = "step";
    return row;
  }
}
