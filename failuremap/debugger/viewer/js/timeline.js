/** The whole run as a strip to drag along: how deep the calls go, and where objects happen. */

import { button, drawing, element, numeral, span } from "./dom.js";
import { nextAmong } from "./moves.js";
import { latestUpTo } from "./recording.js";

const WIDTH = 1_000;
const HEIGHT = 24;
const LANES_SHOWN = 6;

/** @param {string} colour */
const ticksIn = (colour, d = "") => drawing("path", { style: `stroke: ${colour}`, d });

/** @param {Element[]} paths */
function graph(...paths) {
  const viewBox = `0 0 ${WIDTH} ${HEIGHT}`;
  return drawing("svg", { viewBox, preserveAspectRatio: "none", "aria-hidden": "true" }, ...paths);
}

export class Timeline {
  #last;
  #slider = element("input", "");
  #counter = span("fmd-counter fmd-faint");
  #visits = ticksIn("rgb(var(--fmd-blue))");
  #difference = ticksIn("rgb(var(--fmd-violet))");
  #now = [ticksIn("currentcolor")];

  /** @param {import("./recording.js").Recording} recording @param {(step: number) => void} go */
  constructor(recording, go) {
    this.#last = recording.last;
    Object.assign(this.#slider, { type: "range", min: 0, max: recording.last, ariaLabel: "Step" });
    this.#slider.addEventListener("input", () => go(this.#slider.valueAsNumber));
    const printed = recording.output.map(({ step }) => Math.max(step, 0));
    const picture = graph(
      drawing("path", { d: this.#profile(recording) }),
      ticksIn("var(--fmd-faint)", this.#ticks(printed, HEIGHT - 4, HEIGHT)),
      this.#visits,
      ticksIn("rgb(var(--fmd-red))", this.#ticks(recording.raises, 2, HEIGHT)),
      this.#difference,
      this.#now[0],
    );
    this.#counter.style.minWidth = `${2 * numeral(recording.last + 1).length + 7}ch`;
    const strip = element("div", "fmd-strip", picture, this.#slider);
    const lanes = recording.lanes.size > 1 ? this.#lanes(recording.lanes, go) : [];
    this.root = element("div", "fmd-bar fmd-timeline", strip, this.#counter, ...lanes);
  }

  /**
   * A strip for each thread or task. The last stands for all that have none.
   * @param {Map<string, number[]>} lanes @param {(step: number) => void} go
   */
  #lanes(lanes, go) {
    const shown = [...lanes].filter(([, steps]) => steps.length > 0);
    if (shown.length > LANES_SHOWN) {
      const rest = shown.splice(LANES_SHOWN - 1);
      const steps = rest.flatMap(([, own]) => own).sort((one, other) => one - other);
      shown.push([`${numeral(rest.length)} more`, steps]);
    }
    return shown.flatMap(([name, steps]) => {
      const width = Math.max(WIDTH / Math.max(this.#last, 1), 2);
      const marks = [...new Set(steps.map((step) => this.#x(step)))].map((x) => {
        const [left, right] = [Math.max(x - width / 2, 0), Math.min(x + width / 2, WIDTH)];
        return `M${left} 0H${right}V${HEIGHT}H${left}Z`;
      });
      const now = ticksIn("currentcolor");
      this.#now.push(now);
      const picture = graph(drawing("path", { d: marks.join("") }), now);
      const strip = element("div", "fmd-strip fmd-lane", picture);
      strip.addEventListener("click", ({ clientX }) => {
        const { left, width } = strip.getBoundingClientRect();
        go(latestUpTo(steps, (this.#last * (clientX - left)) / width + 0.5) ?? steps[0]);
      });
      const next = () => go(nextAmong(steps, this.#slider.valueAsNumber, false) ?? 0);
      return [strip, button("fmd-frame", `Go to the next step of ${name}`, next, name)];
    });
  }

  /** @param {number} step */
  show(step) {
    const told = `Step ${numeral(step + 1)} of ${numeral(this.#last + 1)}`;
    this.#slider.valueAsNumber = step;
    this.#counter.textContent = this.#slider.ariaValueText = told;
    for (const now of this.#now) now.setAttribute("d", this.#ticks([step], -3, HEIGHT + 3));
  }

  /** @param {number[]} visits */
  mark(visits) {
    this.#visits.setAttribute("d", this.#ticks(visits, 0, 6));
  }

  /** @param {number} step */
  markDifference(step) {
    this.#difference.setAttribute("d", this.#ticks([step], 0, HEIGHT));
  }

  /** @param {number} step */
  #x(step) {
    return Math.round((WIDTH * step) / Math.max(this.#last, 1));
  }

  /** @param {number[]} steps @param {number} top @param {number} bottom */
  #ticks(steps, top, bottom) {
    return [...new Set(steps.map((step) => this.#x(step)))]
      .map((x) => `M${x} ${top}V${bottom}`)
      .join("");
  }

  /** @param {import("./recording.js").Recording} recording */
  #profile({ steps }) {
    /** @type {Map<number, number>} */
    const depths = new Map();
    for (const [step, { call }] of steps.entries()) {
      const x = Math.max(this.#x(step - 0.5), 0);
      depths.set(x, Math.max(depths.get(x) ?? 0, call.depth));
    }
    const rise = (HEIGHT - 10) / Math.max(...depths.values(), 3);
    const outline = [...depths].map(([x, depth]) => `H${x}V${HEIGHT - 7 - depth * rise}`);
    return `M0 ${HEIGHT}${outline.join("")}H${WIDTH}V${HEIGHT}Z`;
  }
}
