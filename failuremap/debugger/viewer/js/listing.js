/** The source: a choice of files, the current line, and the bar that goes through a line's visits. */

import { button, element, fill, icon, numeral, span } from "./dom.js";
import { nextAmong } from "./moves.js";
import { countUpTo } from "./recording.js";
import { Rows } from "./rows.js";

/** @typedef {import("./pane.js").Pane} Pane */
/** @typedef {{file: number, line: number}} Place */

export class Listing {
  /** @type {Place | null} */
  chosen = null;
  #file = 0;
  /** @type {Place & {kind: string}} */
  #current = { file: 0, line: 0, kind: "" };
  #files = element("select", "");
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
    fill(this.#files, ...names.map((name) => element("option", "", name)));
    this.#files.ariaLabel = "File";
    this.#files.addEventListener("change", () => this.#open(this.#files.selectedIndex));
    this.arrows = span(
      "fmd-group",
      button("", "The time before (Shift+N)", () => this.visit(true), icon("back")),
      button("", "The next time (N)", () => this.visit(false), icon("forward")),
    );
    this.picker = button("fmd-primary fmd-last", "Key: F", () => this.pick(), "Pick as faulty");
    this.root = this.rows.section("fmd-listing", names.length > 1 ? this.#files : "Code");
    this.root.append(element("div", "fmd-bar fmd-linebar", this.arrows, this.#about, this.picker));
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
    this.#files.selectedIndex = this.#file = file;
    this.rows.cursor = this.chosen?.file === file ? this.chosen.line - 1 : -1;
    this.rows.show(this.#lines.length, this.#current.file === file ? this.#current.line - 1 : 0);
    this.#describe();
  }

  #describe() {
    const { visits, chosen } = this;
    const { run, step, recording } = this.#pane;
    this.arrows.hidden = visits.length < 2;
    this.picker.hidden = !run.pickable || !chosen;
    if (!chosen) {
      const hint = run.pickable
        ? "Click the line that you suspect."
        : "Click a line to see when it ran, or a value to see where it changed.";
      return fill(this.#about, span("fmd-faint", hint));
    }
    const place = chosen.file === this.#file ? "" : ` of ${recording.files[chosen.file].name}`;
    const reached = countUpTo(visits, step);
    let told = `ran ${visits.length === 1 ? "once" : `${numeral(visits.length)} times`}`;
    const isPart = recording.isCut || recording.lacksStart;
    if (visits.length === 0) told = isPart ? "is in no recorded step" : "did not run";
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
    const isCurrent = here && line === this.#current.line;
    const isEdited = this.#edited[this.#file].has(line);
    const gutter = span("fmd-gutter", String(line));
    gutter.dataset.sign = isCurrent ? "▸" : isEdited ? "≠" : "";
    const row = element("div", "fmd-line", gutter, span("fmd-source", ...pieces));
    const remark = here && this.#remarks.get(line);
    if (remark) row.append(span("fmd-remark fmd-comment", ...remark));
    row.classList.toggle("fmd-ran", recording.visitsOf(this.#file, line).length > 0);
    row.classList.toggle("fmd-edited", isEdited);
    if (here && line >= this.#current.line && line <= last) row.dataset.at = this.#current.kind;
    if (isCurrent) row.ariaCurrent = "step";
    return row;
  }
}
