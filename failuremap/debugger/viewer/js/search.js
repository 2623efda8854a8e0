/** Finding where a value, or some text, appears in a run. */

import { runningAfter } from "./moves.js";
import { asText, preview } from "./values.js";

/**
 * The steps at which it appears, each with its place there. A value that is just the query hides
 * those that only contain it, so that 7 does not find 17.
 * @param {import("./recording.js").Recording} recording @param {string} query
 * @returns {[number, string][]}
 */
export function search(recording, query) {
  /** @type {Map<number, string>[]} */
  const [equal, containing] = [new Map(), new Map()];
  const plain = (/** @type {string} */ text) => text.replaceAll('"', "'").toLowerCase();
  const wanted = plain(query);
  const mayBeObject = /[[({,:=]/.test(query);

  /** @param {import("./recording.js").Value | null} value @param {number} step @param {string} place */
  function look(value, step, place) {
    if (value === null || step > recording.last) return;
    if (typeof value === "number" && !mayBeObject) return; // Its parts are looked at one by one.
    const whole = typeof value === "string" ? value : asText(preview(recording, value, step, 400));
    const text = plain(whole);
    if (!text.includes(wanted)) return;
    const found = text === wanted || text === `'${wanted}'` ? equal : containing;
    if (!found.has(step)) found.set(step, place);
  }

  for (const scope of recording.scopes.values()) {
    for (const [name, { steps, values }] of scope) {
      values.forEach((value, index) => look(value, steps[index], `\`${name}\``));
    }
  }
  for (const [number, { title, splices }] of Object.entries(recording.objects)) {
    for (const { step, added } of splices) {
      for (const value of [Number(number), ...added]) look(value, step, `a \`${title}\``);
    }
  }
  recording.steps.forEach(({ kind, value }, step) => {
    look(value, step, kind === "raise" ? "this error" : "this result");
  });
  for (const { by, text } of recording.output) {
    look(text.trim(), runningAfter(recording, Math.max(by, 0)), "what this line writes");
  }
  return [...(equal.size ? equal : containing)].sort(([one], [other]) => one - other);
}
