/** The tree of all calls, with their arguments and results. */

import { span } from "./dom.js";
import { firstAfter, obtain, valueAt } from "./recording.js";
import { Rows, treeRow } from "./rows.js";
import { asNodes, preview } from "./values.js";

/** @typedef {import("./recording.js").Call} Call */
/** @typedef {import("./values.js").Piece} Piece */

const OPEN_UP_TO = 60;
const DEEPEST_INDENT = 12;

export class Calls {
  /** @type {Call[]} */ #shown = [];
  /** @type {Map<Call, boolean>} */ #opened = new Map();
  /** @type {Map<Call, {call: Piece[], result: Piece[]}>} */ #labels = new Map();
  /** @type {Set<Call>} */ #stack = new Set();
  #pane;
  #roots;

  /** @param {import("./pane.js").Pane} pane */
  constructor(pane) {
    this.#pane = pane;
    this.#roots = pane.recording.calls.filter((call) => !call.parent);
    this.rows = new Rows("Calls", "tree", {
      draw: (index) => this.#draw(this.#shown[index]),
      activate: (index, atEnd) => pane.go(this.#shown[index][atEnd ? "last" : "first"]),
      toggle: (index) => {
        this.#opened.set(this.#shown[index], !this.#isOpen(this.#shown[index]));
        this.#list();
        this.rows.show(this.#shown.length);
      },
    });
    this.root = this.rows.section("fmd-calls", "Calls");
  }

  show() {
    const { recording, step, frame } = this.#pane;
    const chosen = this.#shown[this.rows.cursor];
    this.#stack = new Set(recording.stackAt(step).slice(0, -1));
    for (const call of this.#stack) if (!this.#opened.get(call)) this.#opened.delete(call);
    this.#list();
    this.rows.cursor = this.#shown.indexOf(chosen);
    this.rows.show(this.#shown.length, this.#shown.indexOf(frame));
  }

  /** @param {Call} call */
  #isOpen(call) {
    const isSmall = this.#pane.recording.calls.length <= OPEN_UP_TO;
    return this.#opened.get(call) ?? (isSmall || !call.parent || this.#stack.has(call));
  }

  #list() {
    this.#shown = [];
    const waiting = this.#roots.toReversed();
    for (let call = waiting.pop(); call; call = waiting.pop()) {
      this.#shown.push(call);
      if (call.children.length === 0 || !this.#isOpen(call)) continue;
      for (let index = call.children.length; index-- > 0;) waiting.push(call.children[index]);
    }
  }

  /** @param {Call} call */
  #draw(call) {
    const { step, frame } = this.#pane;
    const label = obtain(this.#labels, call, () => ({
      call: this.#written(call),
      result: this.#result(call),
    }));
    const isOpen = call.children.length ? this.#isOpen(call) : null;
    const row = treeRow("fmd-call", Math.min(call.depth, DEEPEST_INDENT), isOpen);
    if (call.depth > DEEPEST_INDENT) row.append(span("fmd-aside", `depth ${call.depth + 1}`));
    row.append(
      span("fmd-value", ...asNodes(label.call)),
      span("fmd-value fmd-outcome", ...asNodes(label.result)),
    );
    row.title = `${row.textContent}\nClick to go to its start, or Shift+click for its end.`;
    row.classList.toggle("fmd-later", call.first > step);
    if (call === frame) row.dataset.at = row.ariaCurrent = "step";
    return row;
  }

  /** @param {Call} call */
  #written({ func, scope, first, resumed }) {
    const pieces = [{ text: func.name, colour: "name" }];
    if (first === 0 && this.#pane.recording.lacksStart) {
      return [...pieces, { text: " began earlier", colour: "faint" }];
    }
    if (resumed) return [...pieces, { text: " resumes", colour: "faint" }];
    let comma = "";
    pieces.push({ text: "(", colour: "" });
    for (const name of func.parameters) {
      const value = valueAt(scope.get(name), first);
      if (value === null || name === "self") continue;
      pieces.push(
        { text: `${comma}${name}=`, colour: "faint" },
        ...preview(this.#pane.recording, value, first, 24),
      );
      comma = ", ";
    }
    return [...pieces, { text: ")", colour: "" }];
  }

  /** @param {Call} call @returns {Piece[]} */
  #result(call) {
    const { recording } = this.#pane;
    const { steps } = recording;
    if (call.unwound) {
      const raised = call.steps.filter((step) => steps[step].kind === "raise");
      if (raised.length === 0) return [{ text: " is closed", colour: "faint" }];
      // A `finally` may catch errors of its own, so the last need not be the one that leaves.
      const errors = new Set(raised.map((step) => steps[step].value));
      const next = steps[firstAfter(recording.raises, call.last) ?? -1]?.value;
      const isKnown = errors.size === 1 || raised.at(-1) === call.steps.at(-1);
      const error = isKnown ? steps[raised[raised.length - 1]].value : errors.has(next) && next;
      return [{ text: ` raises ${error || "an error"}`, colour: "error" }];
    }
    const { kind, value, call: owner } = steps[call.last];
    if (owner === call && kind === "wait") return [{ text: " waits", colour: "faint" }];
    if (owner !== call || value === null || kind === "raise")
      return [{ text: " unfinished", colour: "faint" }];
    const text = kind === "yield" ? " yields " : " → ";
    return [{ text, colour: "faint" }, ...preview(recording, value, call.last, 40)];
  }
}
