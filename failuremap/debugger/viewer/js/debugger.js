/** The toolbar and the keys, over one run or two that step together. */

import { button, element, fill, icon, numeral, sentence, span } from "./dom.js";
import { MOVES, nextAmong, originOfLastError } from "./moves.js";
import { heading, Pane } from "./pane.js";
import { countUpTo, Recording } from "./recording.js";
import { search } from "./search.js";

/** @typedef {keyof typeof MOVES} MoveName */
/** @typedef {{steps: [number, number] | null, reason: string, anchors: [number, number][]}} Difference */
/** @typedef {{runs: import("./pane.js").Run[], difference: Difference | null, opening: string}} Content */

/** @type {Record<MoveName, {key: string, hint: string}>} */
const STEPPING = {
  start: { key: "Home", hint: "Go to the start" },
  back: { key: "←", hint: "Step back" },
  forward: { key: "→", hint: "Step forward, into any call" },
  end: { key: "End", hint: "Go to the end" },
  overBack: { key: "Shift+←", hint: "Step back, over any call" },
  over: { key: "Shift+→", hint: "Step forward, over any call" },
  outBack: { key: "Shift+O", hint: "Go back to the line that made this call" },
  out: { key: "O", hint: "Go to the end of this call" },
};
/** @type {Record<string, string>} */
const KEY_NAMES = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" };
// These leave the debugger, or run the next cell, as they would anywhere in a notebook.
const FOR_JUPYTER = new Set(["Escape", "Shift+Enter"]);

export class Debugger {
  /** @type {Pane[]} */ #panes = [];
  /** @type {Map<MoveName, HTMLButtonElement>} */ #buttons = new Map();
  /** @type {Map<string, {hint: string, act: () => void}>} */ #keys = new Map();
  #together = element("input", "");
  #query = element("input", "fmd-last");
  #searches = 0; // For this query, in this run.
  #help = element("div", "fmd-help");
  #helpButton = button("", "Show the keys (?)", () => this.#toggleHelp(), "Keys");
  #difference;
  #active;

  /** @param {Content} content @param {(file: string, line: number) => void} onPick */
  constructor({ runs, difference, opening }, onPick) {
    const columns = runs.map((run) => {
      const recording = new Recording(run.events);
      if (recording.steps.length === 0) return element("div", "fmd-pane", heading(run));
      const pane = new Pane(run, recording, (moved, remark) => this.#follow(moved, remark), onPick);
      for (const type of ["pointerdown", "focusin"])
        pane.root.addEventListener(type, () => this.#activate(pane));
      this.#panes.push(pane);
      return pane.root;
    });
    this.#difference = this.#panes.length === 2 ? difference : null;
    this.#active = this.#panes[0];
    const panes = element("div", runs.length === 2 ? "fmd-pair" : "", ...columns);
    this.root = element("div", "fmd mathjax_ignore", panes);
    Object.assign(this.root, { role: "group", ariaLabel: "Debugger", tabIndex: -1 });
    if (!this.#active) return;
    for (const [side, pane] of this.#panes.entries()) {
      pane.other = this.#panes[1 - side] ?? null;
      if (this.#difference?.steps) pane.timeline.markDifference(this.#difference.steps[side]);
    }
    this.#bindKeys();
    fill(this.root, this.#toolbar(), this.#help, this.#differenceBar(), panes);
    this.root.addEventListener("keydown", (event) => this.#onKey(event));
    const error = opening === "failure" ? originOfLastError(this.#active.recording) : 0;
    if (opening === "difference" && this.#difference?.steps) this.#goToDifference();
    else this.#active.go(error ?? 0);
  }

  close() {
    for (const pane of this.#panes) pane.close();
  }

  #toolbar() {
    /** @param {MoveName} name @param {import("./dom.js").Child[]} face */
    const stepper = (name, ...face) => {
      const { hint, key } = STEPPING[name];
      const made = button(
        "",
        `${hint} (${key})`,
        () => this.#move(name),
        ...(face.length ? face : [icon(name)]),
      );
      this.#buttons.set(name, made);
      return made;
    };
    const forward = stepper("forward", "Step", icon("forward"));
    forward.className = "fmd-primary";
    const hasCalls = this.#panes.some((pane) => pane.calls);
    Object.assign(this.#together, { type: "checkbox", checked: true });
    const hint = "Find a value or text";
    Object.assign(this.#query, { type: "search", placeholder: hint, ariaLabel: hint });
    this.#query.addEventListener("input", () => (this.#searches = 0));
    this.#together.addEventListener("change", () => this.#active.go(this.#active.step));
    return element(
      "div",
      "fmd-bar fmd-toolbar",
      span(
        "fmd-group",
        stepper("start"),
        stepper("back", icon("back"), "Back"),
        forward,
        stepper("end"),
      ),
      hasCalls && span("fmd-group", stepper("overBack"), stepper("over", "Over", icon("over"))),
      hasCalls && span("fmd-group", stepper("outBack"), stepper("out", "Out", icon("out"))),
      this.#panes.length === 2 && element("label", "fmd-group", this.#together, "Step together"),
      this.#query,
      this.#helpButton,
    );
  }

  #differenceBar() {
    if (!this.#difference) return null;
    const { steps, reason } = this.#difference;
    const jump = () => this.#goToDifference();
    return element(
      "div",
      "fmd-bar fmd-toolbar",
      steps && button("", "Go to the first difference (D)", jump, "First difference"),
      span("", ...sentence(steps ? `${reason[0].toUpperCase()}${reason.slice(1)}.` : reason)),
    );
  }

  #bindKeys() {
    /** @param {string} key @param {string} hint @param {() => void} act */
    const bind = (key, hint, act) => this.#keys.set(key, { hint, act });
    for (const [name, { key, hint }] of Object.entries(STEPPING)) {
      bind(key, hint, () => this.#move(/** @type {MoveName} */ (name)));
    }
    bind("↑", "Choose the line or row above", () => this.#point(-1));
    bind("↓", "Choose the line or row below", () => this.#point(1));
    bind("N", "Go to the next time that the line ran", () => this.#active.listing.visit(false));
    bind("Shift+N", "Go to the time before", () => this.#active.listing.visit(true));
    bind("U", "Look at the caller", () => this.#active.moveFrame(-1));
    bind("Shift+U", "Look back down the stack", () => this.#active.moveFrame(1));
    bind("E", "Go to the next exception", () => this.#goToError(false));
    bind("Shift+E", "Go to the exception before", () => this.#goToError(true));
    bind("/", "Find a value or text; Enter goes on", () => this.#query.select());
    if (this.#difference?.steps)
      bind("D", "Go to the first difference", () => this.#goToDifference());
    if (this.#panes.length === 2) {
      bind("S", "Lead with the other run", () => this.#active.other?.listing.rows.root.focus());
    }
    if (this.#panes.some(({ run }) => run.pickable)) {
      bind("F", "Pick the chosen line as faulty", () => this.#active.listing.pick());
    }
    const rows = [
      ...[...this.#keys].map(([key, { hint }]) => [key, hint]),
      ["Enter", "Go to the chosen line, value or call"],
      ["Space", "Unfold the chosen value or call"],
      ["Tab", "Move to the next part"],
    ];
    fill(this.#help, ...rows.map(([key, hint]) => element("div", "", element("b", "", key), hint)));
    this.#toggleHelp();
    bind("?", "", () => this.#toggleHelp());
  }

  #toggleHelp() {
    this.#help.hidden = !this.#help.hidden;
    this.#helpButton.ariaExpanded = String(!this.#help.hidden);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    const plain =
      KEY_NAMES[event.key] ?? (event.key.length === 1 ? event.key.toUpperCase() : event.key);
    const name = event.shiftKey && !"?/".includes(plain) ? `Shift+${plain}` : plain;
    if (event.ctrlKey || event.metaKey || event.altKey || FOR_JUPYTER.has(name)) return;
    event.stopPropagation();
    if (event.target === this.#query) return name === "Enter" ? this.#find() : undefined;
    if (event.target instanceof HTMLSelectElement && "↑↓".includes(name)) return;
    const bound = this.#keys.get(name);
    if (!bound || event.defaultPrevented) return;
    event.preventDefault();
    bound.act();
    // A key that is pressed next must not fall to the notebook because its target has gone.
    if (!this.root.contains(document.activeElement)) this.root.focus({ preventScroll: true });
  }

  /** The run that a move applies to: the other leads once this one has ended. @param {MoveName} name */
  #mover(name) {
    const { step, recording, other } = this.#active;
    if (!other || !this.#together.checked || step < recording.last) return this.#active;
    const otherGoesOn = other.step > this.#partnerStep(this.#active);
    return name === "forward" || name === "end" || otherGoesOn ? other : this.#active;
  }

  /** @param {MoveName} name */
  #move(name) {
    const pane = this.#mover(name);
    if (this.#together.checked && (name === "start" || name === "end")) {
      for (const each of this.#panes) each.place(MOVES[name](each.recording));
      this.#show();
    } else pane.go(MOVES[name](pane.recording, pane.step));
  }

  /** @param {number} by */
  #point(by) {
    const { rows } = this.#active.listing;
    rows.root.focus({ preventScroll: true });
    rows.moveCursor(by);
  }

  /** @param {boolean} backwards */
  #goToError(backwards) {
    const { recording, step } = this.#active;
    const found = nextAmong(recording.raises, step, backwards);
    this.#active.go(found ?? step, found === undefined ? ["No exception was recorded."] : []);
  }

  /** Go to where the query first appears and, each time after that, to the next place. */
  #find() {
    const query = this.#query.value.trim();
    if (!query) return;
    const pane = this.#active;
    const found = search(pane.recording, query);
    if (found.length === 0) return pane.go(pane.step, [`No recorded value has ${query}.`]);
    const index = this.#searches++ % found.length;
    const [step, place] = found[index];
    const which = `Match ${numeral(index + 1)} of ${numeral(found.length)}`;
    pane.go(step, sentence(`${which}: it appears here, in ${place}.`));
  }

  #goToDifference() {
    this.#difference?.steps?.forEach((step, side) => this.#panes[side].place(step));
    this.#show();
  }

  /** @param {Pane} pane */
  #activate(pane) {
    if (pane !== this.#active) this.#searches = 0;
    this.#active = pane;
    for (const each of this.#panes) each.root.classList.toggle("fmd-leading", each === pane);
    for (const [name, made] of this.#buttons) {
      const { recording, step } = this.#mover(name);
      made.ariaDisabled = String(MOVES[name](recording, step) === step);
    }
  }

  /** The step of the other run that belongs with this one's. @param {Pane} pane */
  #partnerStep(pane) {
    const anchors = this.#difference?.anchors ?? [[0, 0]];
    const side = this.#panes.indexOf(pane);
    const index =
      countUpTo(
        anchors.map((anchor) => anchor[side]),
        pane.step,
      ) - 1;
    const paired = anchors[index][1 - side] + pane.step - anchors[index][side];
    // While one run is in lines of its own, the other waits.
    return Math.min(paired, anchors[index + 1]?.[1 - side] ?? Infinity);
  }

  /** @param {Pane} moved @param {import("./dom.js").Child[]} remark */
  #follow(moved, remark) {
    this.#active = moved;
    if (this.#together.checked) moved.other?.place(this.#partnerStep(moved));
    this.#show(remark);
  }

  /** @param {import("./dom.js").Child[]} remark */
  #show(remark = []) {
    for (const pane of this.#panes) pane.show(pane === this.#active ? remark : []);
    this.#activate(this.#active);
  }
}
