/** A scrolling list that draws only the rows in view, and is one stop for the Tab key. */

import { element } from "./dom.js";

const SPARE_ROWS = 3;
let lists = 0;

/**
 * @typedef {object} RowSource
 * @property {(index: number) => HTMLElement} draw
 * @property {(index: number, backwards: boolean) => void} activate On a click, or Enter.
 * @property {(index: number) => void} [toggle] On a click on the row's triangle, or Space.
 * @property {(index: number) => void} [point] When the arrow keys move to a row.
 */

export class Rows {
  cursor = -1;
  #count = 0;
  /** The row that stays in view when the list is resized, or comes back on screen. */
  #kept = -1;
  #id = `fmd-${Math.random().toString(36).slice(2)}-${lists++}`;
  #sheet = element("div", "fmd-sheet");
  #ruler = element("div", "fmd-ruler");
  #source;
  #resizing = new ResizeObserver(() => this.#measure());
  // Kept here, since asking the page after each change would make it lay everything out again.
  #rowHeight = 20;
  #height = 0;
  #top = 0;
  #isPlaced = false;

  /** @param {string} label @param {"listbox" | "tree"} role @param {RowSource} source */
  constructor(label, role, source) {
    this.#source = source;
    this.root = element("div", "fmd-rows", this.#ruler, this.#sheet);
    Object.assign(this.root, { tabIndex: 0, role, ariaLabel: label });
    this.root.addEventListener("scroll", () => {
      if (Math.abs(this.root.scrollTop - this.#top) < 1) return;
      this.#top = this.root.scrollTop;
      this.#draw();
    });
    this.root.addEventListener("click", (event) => this.#onClick(event));
    this.root.addEventListener("keydown", (event) => this.#onKey(event));
    this.#resizing.observe(this.root);
    this.#resizing.observe(this.#ruler);
  }

  /** The list under its heading. @param {string} classes @param {HTMLElement | string} head */
  section(classes, head) {
    return element("section", classes, element("div", "fmd-head", head), this.root);
  }

  close() {
    this.#resizing.disconnect();
  }

  /** @param {number} count @param {number} kept A row to bring into view. */
  show(count, kept = -1) {
    [this.#count, this.#kept] = [count, kept];
    this.cursor = Math.min(this.cursor, count - 1);
    this.#sheet.style.height = `calc(${count} * var(--fmd-row))`;
    const wanted = kept >= 0 && this.#height ? this.#topFor(kept) : this.#top;
    const top = Math.round(Math.max(0, Math.min(wanted, count * this.#rowHeight - this.#height)));
    const hasMoved = top !== this.#top;
    this.#top = top;
    this.#draw();
    // Later, when all the lists have been drawn, so that the page is laid out only once.
    if (hasMoved) queueMicrotask(() => (this.root.scrollTop = this.#top));
  }

  /** @param {number} by */
  moveCursor(by) {
    const from = this.cursor < 0 ? Math.max(this.#kept, 0) - by : this.cursor;
    this.cursor = Math.max(0, Math.min(from + by, this.#count - 1));
    if (this.#count) this.#source.point?.(this.cursor);
    this.show(this.#count, this.cursor);
  }

  #measure() {
    this.#rowHeight = this.#ruler.getBoundingClientRect().height / 10 || this.#rowHeight;
    [this.#height, this.#top] = [this.root.clientHeight, this.root.scrollTop];
    this.show(this.#count, this.#kept);
  }

  /** Where to scroll to, so that a row is in view. @param {number} index */
  #topFor(index) {
    const [row, clientHeight, scrollTop] = [this.#rowHeight, this.#height, this.#top];
    // A row that was just clicked stays under the pointer, for the next click.
    const spare = index === this.cursor ? 0 : 2 * row;
    const margin = Math.max(0, Math.min(spare, (clientHeight - row) / 2));
    const [highest, lowest] = [index * row - margin, (index + 1) * row + margin - clientHeight];
    const isFar = scrollTop > highest + clientHeight / 2 || scrollTop < lowest - clientHeight / 2;
    const nearest = Math.max(lowest, Math.min(scrollTop, highest));
    if (!isFar && this.#isPlaced) return nearest;
    this.#isPlaced = true;
    return Math.round((0.85 * highest + 0.15 * lowest) / row) * row; // What follows matters most.
  }

  #draw() {
    const [row, clientHeight, scrollTop] = [this.#rowHeight, this.#height, this.#top];
    const first = Math.max(0, Math.floor(scrollTop / row) - SPARE_ROWS);
    const end = Math.min(this.#count, Math.ceil((scrollTop + clientHeight) / row) + SPARE_ROWS);
    const drawn = [];
    this.root.removeAttribute("aria-activedescendant");
    for (let index = first; index < end; index++) {
      const made = this.#source.draw(index);
      made.classList.add("fmd-row");
      made.dataset.index = String(index);
      made.role = this.root.role === "tree" ? "treeitem" : "option";
      if (index === this.cursor) {
        Object.assign(made, { id: this.#id, ariaSelected: "true" });
        this.root.setAttribute("aria-activedescendant", this.#id);
      }
      drawn.push(made);
    }
    this.#sheet.style.paddingTop = `calc(${first} * var(--fmd-row))`;
    // Rows that are as they were stay in the page, which then has less to lay out.
    const earlier = [...this.#sheet.children];
    for (const [index, stale] of earlier.entries()) {
      if (!drawn[index]) stale.remove();
      else if (!stale.isEqualNode(drawn[index])) stale.replaceWith(drawn[index]);
    }
    this.#sheet.append(...drawn.slice(earlier.length));
  }

  /** @param {MouseEvent} event */
  #onClick(event) {
    const target = /** @type {Element} */ (event.target);
    const row = /** @type {HTMLElement | null} */ (target.closest(".fmd-row"));
    const isSelectingText = event.detail === 1 && !event.shiftKey && !!getSelection()?.toString();
    if (!row || (isSelectingText && getSelection()?.containsNode(row, true))) return;
    this.cursor = Number(row.dataset.index);
    if (target.closest(".fmd-twisty[data-open]")) this.#source.toggle?.(this.cursor);
    else this.#source.activate(this.cursor, event.shiftKey);
  }

  /** @param {KeyboardEvent} event */
  #onKey(event) {
    if (event.ctrlKey || event.metaKey || event.altKey || event.shiftKey) return;
    const page = Math.floor(this.#height / this.#rowHeight);
    /** @type {Record<string, number>} */
    const distances = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page };
    if (event.key in distances) this.moveCursor(distances[event.key]);
    else if (event.key !== "Enter" && event.key !== " ") return;
    else if (this.cursor < 0) this.moveCursor(1);
    else if (event.key === " ") this.#source.toggle?.(this.cursor);
    else this.#source.activate(this.cursor, false);
    event.preventDefault();
  }
}

/**
 * The start of a row in a tree: its indentation and its triangle.
 * @param {string} classes @param {number} depth @param {boolean | null} isOpen Null for a leaf.
 */
export function treeRow(classes, depth, isOpen) {
  const twisty = element("span", "fmd-twisty");
  const row = element("div", classes, twisty);
  row.style.setProperty("--fmd-depth", String(depth));
  row.ariaLevel = String(depth + 1);
  if (isOpen !== null) twisty.dataset.open = row.ariaExpanded = String(isOpen);
  return row;
}
