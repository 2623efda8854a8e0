/** One run: where it stands, and the parts that show it. */

import { Calls } from "./calls.js";
import { button, code, element, fill, numeral, sentence, span } from "./dom.js";
import { Listing } from "./listing.js";
import { originOfLastError, runningAfter } from "./moves.js";
import { Output } from "./output.js";
import { Timeline } from "./timeline.js";
import { asText, preview } from "./values.js";
import { Variables } from "./variables.js";

/** @typedef {import("./dom.js").Child} Child */
/** @typedef {import("./recording.js").Recording} Recording */
/**
 * @typedef {object} Run
 * @property {string} title
 * @property {any[][]} events
 * @property {string} ending
 * @property {boolean} failed
 * @property {string} note
 * @property {boolean} pickable
 * @property {number[][]} edited
 * @property {[string, string][][][]} listings By file and line, the pieces as colour and text.
 */

const FRAMES_SHOWN = 4;

/** The title, the ending and the note: all there is to a run that has no steps. @param {Run} run @param {Child} link */
export function heading(run, link = null) {
  const ending = span(run.failed ? "fmd-error" : "", ...sentence(run.ending));
  return element(
    "header",
    "fmd-header",
    element("div", "fmd-title", element("b", "", ...sentence(run.title)), " ", ending, " ", link),
    run.note ? element("div", "fmd-note", ...sentence(run.note)) : null,
  );
}

export class Pane {
  step = 0;
  /** @type {Pane | null} */
  other = null;
  root = element("div", "fmd-pane");
  #status = element("div", "fmd-status");
  #stack = element("nav", "fmd-stack fmd-group");
  #onMove;

  /**
   * @param {Run} run @param {Recording} recording
   * @param {(pane: Pane, remark: Child[]) => void} onMove
   * @param {(file: string, line: number) => void} onPick
   */
  constructor(run, recording, onMove, onPick) {
    this.run = run;
    this.recording = recording;
    this.onPick = onPick;
    this.#onMove = onMove;
    /** The call whose variables are shown: the innermost, unless another was chosen. */
    this.frame = recording.steps[0].call;
    this.timeline = new Timeline(recording, (step) => this.go(step));
    this.listing = new Listing(this);
    this.variables = new Variables(this);
    this.calls = recording.calls.length > 1 ? new Calls(this) : null;
    this.output = recording.output.length > 0 ? new Output(this) : null;
    this.#status.role = "status";
    this.#stack.ariaLabel = "Stack";
    this.#stack.hidden = !this.calls;
    fill(
      this.root,
      heading(run, run.failed && this.#linkToFailure()),
      this.timeline.root,
      element("div", "fmd-bar fmd-where", this.#status, this.#stack),
      element("div", "fmd-sections", this.listing.root, this.variables.root),
      element("div", "fmd-sections fmd-extras", this.calls?.root, this.output?.root),
    );
    this.root.style.setProperty(
      "--fmd-extra-rows",
      String(Math.max(recording.calls.length, this.output?.steps.length ?? 0)),
    );
  }

  #linkToFailure() {
    const { steps, last } = this.recording;
    const error = originOfLastError(this.recording);
    if (error !== undefined) return button("", "", () => this.go(error), "Go to the error");
    const wasStopped = steps[last].kind === "line";
    return wasStopped && button("", "", () => this.go(last), "Go to the last step");
  }

  close() {
    for (const part of [this.listing, this.variables, this.calls, this.output]) part?.rows.close();
  }

  /** Move because the user asked, so that a run beside this one can follow. @param {number} step @param {Child[]} remark */
  go(step, remark = []) {
    this.place(step);
    this.#onMove(this, remark);
  }

  /** @param {number} step */
  place(step) {
    this.step = Math.max(0, Math.min(step, this.recording.last));
    this.frame = this.recording.steps[this.step].call;
  }

  /**
   * Go to the line that made a change.
   * @param {number} seen The first step that saw it. @param {string} path
   * @param {import("./recording.js").Value} value @param {boolean} isGlobal
   */
  goToCause(seen, path, value, isGlobal) {
    const { recording } = this;
    const { call } = recording.steps[seen];
    if (seen === 0 || (call.first === seen && (!call.parent || (isGlobal && !call.resumed)))) {
      return this.go(seen, [code(path), " already had this value when it was first seen, here."]);
    }
    const after = recording.steps[seen - 1];
    if (after.call.lane !== call.lane) {
      return this.go(seen, [code(path), " is first seen with this value here, as another thread or task takes over."]);
    }
    // An error that leaves a call is not what that call's line did.
    const cause = after.kind === "raise" ? seen - 1 : runningAfter(recording, seen - 1);
    this.go(cause, ["This line makes ", code(path), " ", code(this.#text(value, seen))]);
  }

  /** Show a call further out (-1) or further in (1). @param {number} by */
  moveFrame(by) {
    const stack = this.recording.stackAt(this.step);
    this.frame = stack[stack.indexOf(this.frame) + by] ?? this.frame;
    this.show();
  }

  /** @param {Child[]} remark Said in place of what the step does. */
  show(remark = []) {
    const { recording, step, frame } = this;
    const { call, kind } = recording.steps[step];
    const line = recording.lineOf(frame, step);
    fill(this.#status, ...(remark.length ? remark : this.#describe(line)));
    if (recording.lanes.size > 1) this.#status.prepend(element("b", "", `${call.laneName}: `));
    this.#status.title = this.#status.textContent ?? "";
    this.#showStack();
    this.timeline.show(step);
    this.variables.show();
    this.listing.show(
      { file: frame.func.file, line, kind: call === frame ? kind : "caller" },
      this.#remarks(),
    );
    this.calls?.show();
    this.output?.show();
  }

  /** @param {import("./recording.js").Value} value @param {number} step */
  #text(value, step, room = 60) {
    return asText(preview(this.recording, value, step, room));
  }

  /** @param {number} line @returns {Child[]} */
  #describe(line) {
    const { recording, step, frame } = this;
    const { call, kind, value } = recording.steps[step];
    const name = code(frame.func.name);
    if (call !== frame) return [name, ` is waiting at line ${line} for a call to end.`];
    if (kind === "line") {
      const isLast = step === recording.last ? " This is the last step recorded." : "";
      return [`About to run line ${line}.${isLast}`];
    }
    if (value === null) return [name, " waits, and other tasks may run."];
    if (kind === "raise") return [`Line ${line} raises `, code(String(value))];
    return [name, kind === "yield" ? " yields " : " returns ", code(this.#text(value, step))];
  }

  /** What the previous line changed, and what this one gives, to be written beside them. */
  #remarks() {
    const { recording, step, frame, variables } = this;
    const { call, kind, value, line } = recording.steps[step];
    const { ends } = recording.files[frame.func.file];
    /** @type {Map<number, Child[]>} */
    const remarks = new Map();
    if (call !== frame) return remarks;
    const changed = variables.list().filter((named) => variables.isChanged(named));
    const written = changed
      .slice(0, 3)
      .map((named) => `${named.name} = ${this.#text(named.value, step, 30)}`);
    const previous = recording.steps[variables.since].line;
    if (written.length) remarks.set(ends.get(previous) ?? previous, [written.join(", ")]);
    if (value !== null) {
      const told =
        kind === "raise" ? span("fmd-error", String(value)) : `→ ${this.#text(value, step, 30)}`;
      remarks.set(ends.get(line) ?? line, [told]);
    }
    return remarks;
  }

  #showStack() {
    const stack = this.recording.stackAt(this.step);
    const end = Math.min(stack.length, Math.max(stack.indexOf(this.frame) + 2, FRAMES_SHOWN));
    const start = Math.max(0, end - FRAMES_SHOWN);
    const hadFocus = this.#stack.contains(document.activeElement);
    const more = (/** @type {number} */ count) =>
      count > 0 && span("fmd-faint", `${numeral(count)} more`);
    const frames = stack.slice(start, end).map((call) => {
      const hint = `Show ${call.func.name}, at line ${this.recording.lineOf(call, this.step)} (U, Shift+U)`;
      const choose = () => {
        this.frame = call;
        this.show();
      };
      const made = button("fmd-frame", hint, choose, call.func.name.replace(/.*\./, ""));
      made.ariaPressed = String(call === this.frame);
      return made;
    });
    const parts = [more(start), ...frames, more(stack.length - end)].filter(Boolean);
    fill(this.#stack, ...parts.flatMap((part, at) => [span("fmd-faint", at ? "›" : "Stack"), part]));
    if (hadFocus)
      frames.find((made) => made.ariaPressed === "true")?.focus({ preventScroll: true });
  }
}
