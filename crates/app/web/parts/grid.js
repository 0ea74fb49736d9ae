// What both boards share: a square of cells, chosen by mouse, touch or arrow keys.
//
// A grid sends "selecting" whenever its selection changes, and "selected" when a click or drag ends.

import { box, element, fill } from "../dom.js";
import { isShiftedKeypad } from "./keys.js";
import { selectByPointer } from "./selection.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };
const SHORTEST_LOOP = 3;

export class Grid extends HTMLElement {
  /** @type {HTMLElement[]} */
  cells = [];
  size = 0;
  /** The cell that the keys move from: the last of the selection. */
  chosen = -1;
  /** In the order of choosing. @type {number[]} */
  selection = [];
  /** Whether a press adds to the selection, as it does with Shift. For those without keys. */
  isAdding = false;
  /** Whether the selection is a line, which going back over it shortens. */
  isLine = false;
  #allowsSeveral = false;

  /** @param {string} label @param {boolean} live Whether it takes input, or is only a picture. */
  constructor(label, live) {
    super();
    this.live = live;
    this.setAttribute("role", live ? "grid" : "img");
    this.setAttribute("aria-label", label);
  }

  /** Lets a drag, a click with Shift or Ctrl, and an arrow with Shift select several cells. */
  allowSeveral() {
    this.#allowsSeveral = true;
    this.ariaMultiSelectable = "true";
    selectByPointer(this);
    return this;
  }

  /** Makes the cells, unless there are that many already. @param {number} size */
  resize(size) {
    if (size === this.size) return false;
    this.size = size;
    this.style.setProperty("--size", String(size));
    this.cells = Array.from({ length: size * size }, (_, index) => {
      if (!this.live) return box("cell");
      const onfocus = () => index !== this.chosen && this.select([index]);
      return element("div", { role: "gridcell", tabIndex: index ? -1 : 0, onfocus });
    });
    const line = (/** @type {number} */ row) => box("line", ...this.cells.slice(row * size, (row + 1) * size));
    fill(this, ...Array.from({ length: size }, (_, row) => line(row)));
    for (const row of this.live ? this.children : []) row.setAttribute("role", "row");
    this.chosen = -1;
    this.selection = [];
    return true;
  }

  /** Selects these cells and no others, and gives the focus to one. @param {number[]} cells */
  select(cells, chosen = cells.at(-1) ?? -1) {
    this.selection = [...new Set(cells)];
    this.chosen = chosen;
    for (const [index, cell] of this.cells.entries()) {
      cell.tabIndex = index === Math.max(chosen, 0) ? 0 : -1;
      cell.ariaSelected = String(this.selection.includes(index));
    }
    this.cells[chosen]?.focus({ preventScroll: true });
    this.redraw();
    this.dispatchEvent(new Event("selecting"));
  }

  /** Whether the selection is a line that has come round to its first cell. */
  get isLoop() {
    return this.isLine && this.selection.length >= SHORTEST_LOOP && this.chosen === this.selection[0];
  }

  /** Takes the line on to a cell, or back to it. A loop can only be opened again. @param {number} cell */
  trace(cell) {
    const { selection } = this;
    if (cell === this.chosen || (this.isLoop && cell !== selection.at(-1))) return;
    const place = selection.indexOf(cell);
    if (place < 0) this.select([...selection, cell]);
    else if (place === 0 && selection.length >= SHORTEST_LOOP) this.select(selection, cell);
    else this.select(selection.slice(0, place + 1));
  }

  /** Where a pointer is, in cells from the grid's top left corner: x, then y. @param {MouseEvent} event @returns {[number, number]} */
  pointAt({ clientX, clientY }) {
    const first = this.cells[0].getBoundingClientRect();
    const last = this.cells[this.cells.length - 1].getBoundingClientRect();
    return [
      ((clientX - first.left) / (last.right - first.left)) * this.size,
      ((clientY - first.top) / (last.bottom - first.top)) * this.size,
    ];
  }

  /** Called when the selection changes. */
  redraw() {}

  /** Moves the choice if `event` is an arrow key, and says whether it was. @param {KeyboardEvent} event */
  steer(event) {
    const arrow = ARROWS[event.key];
    // Alt or Command with an arrow is the browser's Back or Forward.
    if (!arrow || event.altKey || event.metaKey || isShiftedKeypad(event)) return false;
    const row = (Math.floor(this.chosen / this.size) + arrow[0] + this.size) % this.size;
    const column = (this.chosen + arrow[1] + this.size) % this.size;
    const next = this.chosen < 0 ? 0 : row * this.size + column;
    const isAdding = this.#allowsSeveral && (event.shiftKey || event.ctrlKey);
    if (isAdding && this.isLine) this.trace(next);
    else this.select(isAdding ? [...this.selection, next] : [next]);
    this.cells[next].scrollIntoView({ block: "nearest" });
    event.preventDefault();
    return true;
  }

  /** Gives a cell its classes, and its name for screen readers. @param {number} index @param {unknown[]} classes @param {unknown[]} words */
  dress(index, classes, words) {
    const cell = this.cells[index];
    cell.className = ["cell", ...classes].filter(Boolean).join(" ");
    const place = `Row ${Math.floor(index / this.size) + 1}, column ${(index % this.size) + 1}`;
    if (this.live) cell.ariaLabel = [place, ...words].filter(Boolean).join(", ");
  }
}

/** Whether a key is meant for a form field, a dialog or a solve window, not for the view's board. @param {Event} event */
export function isElsewhere(event) {
  return (
    event.target instanceof Element && event.target.closest("input, textarea, select, dialog, solve-window") !== null
  );
}
