/** What the run printed and logged, each line tied to the step that wrote it. */

import { element, span } from "./dom.js";
import { runningAfter } from "./moves.js";
import { countUpTo } from "./recording.js";
import { Rows } from "./rows.js";

const LONGEST_LINE = 2_000;

export class Output {
  /** @type {{step: number, by: number, stream: string, text: string}[]} */
  #lines = [];
  #pane;

  /** @param {import("./pane.js").Pane} pane */
  constructor(pane) {
    this.#pane = pane;
    let isLineOpen = false;
    for (const { step, by, stream, text } of pane.recording.output) {
      for (const part of text.match(/[^\n]*\n|[^\n]+/g) ?? []) {
        const last = this.#lines.at(-1);
        const written = part.replace(/\n$/, "");
        const isSameLine = last?.stream === stream && (last.by === by || !written);
        if (isLineOpen && isSameLine) last.text += written;
        else this.#lines.push({ step, by, stream, text: written });
        isLineOpen = written === part;
      }
    }
    this.steps = this.#lines.map(({ step }) => step);
    this.rows = new Rows("Output", "listbox", {
      draw: (index) => this.#draw(index),
      activate: (index) => {
        const step = this.#lines[index].by;
        if (step < 0) pane.go(0, ["This was written before the first step."]);
        else
          pane.go(runningAfter(pane.recording, step), [
            "This line writes the output that you chose.",
          ]);
      },
    });
    this.root = this.rows.section("fmd-output", "Output");
  }

  /** How many lines have been written by now. */
  get #written() {
    const { step, recording } = this.#pane;
    return countUpTo(this.steps, step === recording.last ? step : step - 1);
  }

  show() {
    this.rows.show(this.#lines.length, Math.max(this.#written - 1, 0));
  }

  /** @param {number} index */
  #draw(index) {
    const { stream, text } = this.#lines[index];
    const isAlarm = ["stderr", "ERROR", "CRITICAL"].includes(stream);
    const row = element(
      "div",
      "fmd-wide fmd-printed",
      stream !== "stdout" && span(isAlarm ? "fmd-error" : "fmd-faint", `${stream}: `),
      text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text,
    );
    row.title = "Click to go to the line that wrote this.";
    row.classList.toggle("fmd-later", index >= this.#written);
    return row;
  }
}
