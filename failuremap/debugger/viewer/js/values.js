/** Values at one step: their parts, their previews, and when they last changed. */

import { span } from "./dom.js";
import { countUpTo, latestUpTo } from "./recording.js";

/** @typedef {import("./recording.js").Recording} Recording */
/** @typedef {import("./recording.js").Value} Value */
/** @typedef {{key: Value, value: Value, isGap: boolean}} Entry `key` is an index, a name, or a dict's key. */
/** @typedef {{text: string, colour: string, isChanged?: boolean}} Piece */

const GAP = "…";
/** @type {Record<string, string>} */
const BRACKETS = { list: "[]", tuple: "()", set: "{}", dict: "{}" };
const PAIRED = new Set(["dict", "object", "record"]);

/** @param {Recording} recording @param {number} number @param {number} step */
export function entriesOf(recording, number, step) {
  const { kind } = recording.objects[number];
  const items = recording.itemsAt(number, step);
  const width = PAIRED.has(kind) ? 2 : 1;
  /** @type {Entry[]} */
  const entries = [];
  for (let at = 0, index = 0; at < items.length; at += width) {
    const value = items[at + width - 1];
    const isGap = typeof value === "string" && value.startsWith(GAP);
    const key = isGap ? GAP : width === 2 || kind === "set" ? items[at] : index;
    entries.push({ key, value, isGap });
    index += sizeOf(entries[entries.length - 1]);
  }
  return entries;
}

/** How many items an entry stands for. @param {Entry} entry */
export const sizeOf = (entry) => (entry.isGap ? Number(String(entry.value).slice(1)) : 1);

/**
 * An object's values by key at an earlier step, or null if it was not there yet.
 * @param {Recording} recording @param {number} number @param {number} step
 */
export function earlierEntries(recording, number, step) {
  if (recording.objects[number].born > step) return null;
  return new Map(entriesOf(recording, number, step).map(({ key, value }) => [key, value]));
}

/** @param {string} text */
export function colourOf(text) {
  if (/^b?['"]/.test(text)) return "string";
  if (/^-?(\d|inf$|nan$)/.test(text)) return "number";
  if (/^(None|True|False)$/.test(text)) return "keyword";
  return text.startsWith("<") ? "faint" : "";
}

/**
 * A value on one line of about `room` characters.
 * @param {Recording} recording @param {Value} value @param {number} step @param {number} room
 * @param {{since?: number, tags?: Map<number, {letter: string}>}} marks
 *   Parts that changed after `since` are marked, and shared objects carry their tag.
 */
export function preview(recording, value, step, room, { since = step, tags } = {}) {
  /** @type {Piece[]} */
  const pieces = [];
  /** @type {number[]} */
  const inside = [];

  /** @param {string} text @param {string} colour @param {boolean} isChanged */
  function put(text, colour, isChanged) {
    const shown = text.length > Math.max(room, 12) ? text.slice(0, Math.max(room, 12)) + GAP : text;
    pieces.push({ text: shown, colour, isChanged });
    room -= shown.length;
  }

  /** @param {Value} part @param {boolean} isChanged */
  function write(part, isChanged) {
    if (typeof part === "string") return put(part, colourOf(part), isChanged);
    const { kind, title, steps } = recording.objects[part];
    const tag = inside.length > 0 && tags?.get(part);
    if (tag) pieces.push({ text: tag.letter, colour: "tag" });
    if (kind === "opaque") return put(`<${title}>`, "faint", isChanged);
    if (kind === "table")
      return put(`${title}, ${recording.itemsAt(part, step)[0]}`, "", isChanged);
    const wasChanged = (latestUpTo(steps, step) ?? -1) > since;
    const before = wasChanged ? earlierEntries(recording, part, since) : null;
    const entries = entriesOf(recording, part, step).filter(({ key }) => key !== "__class__");
    if (kind === "set" && entries.length === 0) return put(`${title}()`, "", isChanged);
    const [opening = "", closing = ""] = BRACKETS[kind] ?? "";
    const isPlain = title === kind && opening;
    put(isPlain ? opening : `${title}(${opening}`, "", isChanged);
    const isRepeat = inside.includes(part) || inside.length > 8;
    inside.push(part);
    for (const [index, entry] of entries.entries()) {
      if (index) put(", ", "", isChanged);
      if (room <= 0 || isRepeat || entry.isGap) {
        put(GAP, "faint", isChanged);
        if (room <= 0 || isRepeat) break;
        continue;
      }
      const isNew = isChanged || (before !== null && before.get(entry.key) !== entry.value);
      if (kind === "dict") write(entry.key, isNew);
      if (PAIRED.has(kind)) put(kind === "dict" ? ": " : `${entry.key}=`, "", isNew);
      write(entry.value, isNew);
    }
    inside.pop();
    const comma = kind === "tuple" && entries.length === 1 ? "," : "";
    put(comma + (isPlain ? closing : `${closing})`), "", isChanged);
  }

  write(value, false);
  return pieces;
}

/** @param {Piece[]} pieces */
export const asText = (pieces) => pieces.map(({ text }) => text).join("");

/** @param {Piece[]} pieces */
export const asNodes = (pieces) =>
  pieces.map(({ text, colour, isChanged }) => {
    const names = [colour, isChanged ? "new" : ""].filter(Boolean);
    return names.length ? span(names.map((name) => `fmd-${name}`).join(" "), text) : text;
  });

/**
 * The latest step at which anything inside a value was seen changed, or -1.
 * @param {Recording} recording @param {Value} value @param {number} step
 */
export function lastChangeInside(recording, value, step) {
  let latest = -1;
  const reached = new Set(typeof value === "number" ? [value] : []);
  for (const number of reached) {
    const { steps, born } = recording.objects[number];
    const changed = latestUpTo(steps, step) ?? -1;
    if (changed > born) latest = Math.max(latest, changed);
    for (const item of recording.itemsAt(number, step)) {
      if (typeof item === "number") reached.add(item);
    }
  }
  return latest;
}

/**
 * The step from which one entry of an object has held its value.
 * @param {Recording} recording @param {number} number @param {Entry} entry @param {number} step
 */
export function lastChangeOfEntry(recording, number, entry, step) {
  const { steps, born } = recording.objects[number];
  for (let index = countUpTo(steps, step) - 1; index >= 0 && steps[index] > born; index--) {
    const before = entriesOf(recording, number, steps[index] - 1);
    if (before.find(({ key }) => key === entry.key)?.value !== entry.value) return steps[index];
  }
  return born;
}

/**
 * How an entry is written after its owner's name, and how it is labelled in a list of parts.
 * @param {Recording} recording @param {number} number @param {Entry} entry @param {number} step
 */
export function addressOf(recording, number, { key }, step) {
  const { kind } = recording.objects[number];
  if (kind === "object" || kind === "record") return { path: `.${key}`, label: String(key) };
  const label =
    kind === "dict" || kind === "set" ? asText(preview(recording, key, step, 30)) : `${key}`;
  if (kind === "set") return { path: `{${label}}`, label: "" };
  return { path: label.startsWith(".") ? label : `[${label}]`, label };
}
