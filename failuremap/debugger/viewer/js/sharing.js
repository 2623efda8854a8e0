/** Finding the mutable objects that have more than one name. */

import { addressOf, entriesOf } from "./values.js";

/** @typedef {import("./recording.js").Recording} Recording */
/** @typedef {{letter: string, paths: string[]}} Tag */

const PATHS_KEPT = 3;

/** @param {import("./recording.js").HeapObject} object */
const canChange = ({ kind, title }) =>
  kind !== "tuple" && kind !== "record" && !/^(frozenset$|class |module )/.test(title);

/**
 * @param {Recording} recording @param {number} step
 * @param {{name: string, value: import("./recording.js").Value}[]} variables
 */
export function sharedObjects(recording, variables, step) {
  /** @type {Map<number, string[]>} */
  const paths = new Map();
  const note = (/** @type {number} */ number, /** @type {string} */ path) => {
    const known = paths.get(number) ?? [];
    if (known.length < PATHS_KEPT) paths.set(number, [...known, path]);
  };
  for (const { name, value } of variables) if (typeof value === "number") note(value, name);
  for (const [number, [path]] of paths) {
    if (!recording.itemsAt(number, step).some((item) => typeof item === "number")) continue;
    for (const entry of entriesOf(recording, number, step)) {
      if (typeof entry.value === "number") {
        note(entry.value, path + addressOf(recording, number, entry, step).path);
      }
    }
  }
  const shared = [...paths]
    .filter(([number, found]) => found.length > 1 && canChange(recording.objects[number]))
    .sort(([one], [other]) => one - other);
  return new Map(
    shared.map(([number, found], index) => {
      const letter = String.fromCharCode(65 + (index % 26)) + (Math.floor(index / 26) || "");
      return [number, { letter, paths: found }];
    }),
  );
}
