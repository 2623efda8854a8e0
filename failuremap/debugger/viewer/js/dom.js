/** Making elements. Text is only ever set as text. */

/** @typedef {Node | string | null | undefined | false} Child */

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {string} classes @param {Child[]} children
 */
export function element(tag, classes, ...children) {
  const made = document.createElement(tag);
  if (classes) made.className = classes;
  fill(made, ...children);
  return made;
}

/** @param {Element} parent @param {Child[]} children */
export function fill(parent, ...children) {
  parent.replaceChildren(...children.flatMap((child) => child || []));
}

/** @param {string} classes @param {Child[]} children */
export const span = (classes, ...children) => element("span", classes, ...children);

/** @param {string} classes @param {string} hint @param {() => void} action @param {Child[]} children */
export function button(classes, hint, action, ...children) {
  const made = element("button", classes, ...children);
  made.type = "button";
  made.title = hint;
  if (!made.textContent) made.ariaLabel = hint;
  made.addEventListener("click", action);
  return made;
}

/** @param {string} tag @param {Record<string, string>} attributes @param {Element[]} children */
export function drawing(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

const ICONS = {
  start: "M4 3.5v9M12 3.5 7.5 8l4.5 4.5",
  end: "M12 3.5v9M4 3.5 8.5 8 4 12.5",
  back: "M10 3.5 5.5 8l4.5 4.5",
  forward: "M6 3.5 10.5 8 6 12.5",
  over: "M2.5 9.5a5.5 5.5 0 0 1 10.7-1.5M13.7 4.5v4h-4M8 12.4v.2",
  overBack: "M13.5 9.5A5.5 5.5 0 0 0 2.8 8M2.3 4.5v4h4M8 12.4v.2",
  out: "M3.5 13V9a3.5 3.5 0 0 1 3.5-3.5h6M10 2.5l3 3-3 3",
  outBack: "M12.5 13V9A3.5 3.5 0 0 0 9 5.5H3M6 2.5l-3 3 3 3",
};

/** @param {keyof typeof ICONS} name */
export function icon(name) {
  const attributes = { class: "fmd-icon", viewBox: "0 0 16 16", "aria-hidden": "true" };
  return drawing("svg", attributes, drawing("path", { d: ICONS[name] }));
}

/** @param {string} text */
export const code = (text) => span("fmd-mono", text);

/** Backticks are markup, and NUL is a real backtick: see sentences.py. @param {string} text */
export const sentence = (text) =>
  text
    .split(/`([^`]+)`/)
    .map((part, index) => (index % 2 ? code : String)(part.replaceAll("\0", "`")));

/** @param {number} count */
export const numeral = (count) => count.toLocaleString("en");
