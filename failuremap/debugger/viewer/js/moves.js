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

/** @param {Recording} recording @param {number} step */
function afterCall(recording, step) {
  const { parent, last } = recording.steps[step].call;
  return (parent && firstAfter(parent.steps, step)) ?? Math.min(last + 1, recording.last);
}

/** @satisfies {Record<string, Move>} */
export const MOVES = {
  start: () => 0,
  end: (recording) => recording.last,
  back: (_, step) => Math.max(step - 1, 0),
  forward: (recording, step) => Math.min(step + 1, recording.last),
  over(recording, step) {
    const { steps, lane, last } = recording.steps[step].call;
    return firstAfter(steps, step) ?? firstAfter(lane, last) ?? afterCall(recording, step);
  },
  overBack(recording, step) {
    const { call } = recording.steps[step];
    return (
      latestUpTo(call.steps, step - 1) ?? callingStep(recording, step) ?? Math.max(step - 1, 0)
    );
  },
  out(recording, step) {
    const { call } = recording.steps[step];
    return step < call.last ? call.last : afterCall(recording, step);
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
  const { steps, calls, failure } = recording;
  if (!failure && !calls.findLast((call) => !call.parent)?.unwound) return undefined;
  const before = recording.raises.filter((step) => step <= (failure?.step ?? Infinity));
  const error = failure?.error ?? steps[before.at(-1) ?? 0].value;
  const raises = before.filter((step) => steps[step].value === error);
  let index = raises.length - 1;
  while (index > 0 && steps[raises[index - 1]].call.depth > steps[raises[index]].call.depth) index--;
  return raises[index] ?? (failure ? Math.max(failure.step, 0) : undefined);
}
