/** Where each way of stepping leads. */

import { firstAfter, latestUpTo } from "./recording.js";

/** @typedef {import("./recording.js").Recording} Recording */
/** @typedef {(recording: Recording, step: number) => number} Move */

/** The nearest caller's latest step. @param {Recording} recording @param {number} step */
function callingStep(recording, step) {
  for (let call = recording.steps[step].call.parent; call; call = call.parent) {
    const found = latestUpTo(call.steps, step);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** @satisfies {Record<string, Move>} */
export const MOVES = {
  start: () => 0,
  end: (recording) => recording.last,
  back: (_, step) => Math.max(step - 1, 0),
  forward: (recording, step) => Math.min(step + 1, recording.last),
  over(recording, step) {
    const { call } = recording.steps[step];
    return firstAfter(call.steps, step) ?? Math.min(call.last + 1, recording.last);
  },
  overBack(recording, step) {
    const { call } = recording.steps[step];
    return (
      latestUpTo(call.steps, step - 1) ?? callingStep(recording, step) ?? Math.max(step - 1, 0)
    );
  },
  out(recording, step) {
    const { call } = recording.steps[step];
    if (step < call.last) return call.last;
    return (
      (call.parent && firstAfter(call.parent.steps, step)) ?? Math.min(step + 1, recording.last)
    );
  },
  outBack: (recording, step) => callingStep(recording, step) ?? recording.steps[step].call.first,
};

/**
 * The step whose line was running just after `step`: after a return, that is the caller's.
 * @param {Recording} recording @param {number} step
 */
export function runningAfter(recording, step) {
  const { kind } = recording.steps[step];
  return kind === "line" || kind === "raise" ? step : (callingStep(recording, step) ?? step);
}

/** The next of these steps in one direction, going round at the ends. @param {number[]} steps @param {number} step @param {boolean} backwards */
export const nextAmong = (steps, step, backwards) =>
  backwards
    ? (latestUpTo(steps, step - 1) ?? steps.at(-1))
    : (firstAfter(steps, step) ?? steps.at(0));

/** Where the error that ended the run was first raised. @param {Recording} recording */
export function originOfLastError(recording) {
  const { raises, steps, calls } = recording;
  let index = raises.length - 1;
  if (index < 0 || !calls.findLast((call) => !call.parent)?.unwound) return undefined;
  const passedOn = (/** @type {number} */ inner, /** @type {number} */ outer) =>
    steps[inner].value === steps[outer].value && steps[inner].call.depth > steps[outer].call.depth;
  while (index > 0 && passedOn(raises[index - 1], raises[index])) index--;
  return raises[index];
}
