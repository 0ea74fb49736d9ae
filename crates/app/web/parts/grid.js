// What both boards share: a square of cells, one of which is chosen by mouse, touch or arrow keys.

import { box, element, fill } from "../dom.js";

/** @type {Record<string, [number, number] | undefined>} */
const ARROWS = { ArrowUp: [-1, 0], ArrowDown: [1, 0], ArrowLeft: [0, -1], ArrowRight: [0, 1] };

export class Grid extends HTMLElement {
  /** @type {HTMLElement[]} */
  cells = [];
  size = 0;
  chosen = -1;

  /** @param {string} label @param {boolean} live Whether it takes input, or is only a picture. */
  constructor(label, live) {
    super();
    this.live = live;
    this.setAttribute("role", live ? "grid" : "img");
    this.setAttribute("aria-label", label);
  }

  /** Makes the cells, unless there are that many already. @param {number} size */
  resize(size) {
    if (size === this.size) return false;
    this.size = size;
    this.style.setProperty("--size", String(size));
    this.cells = Array.from({ length: size * size }, (_, index) => {
      if (!this.live) return box("cell");
      return element("div", { role: "gridcell", tabIndex: index ? -1 : 0, onfocus: () => this.#note(index) });
    });
    const line = (/** @type {number} */ row) => box("line", ...this.cells.slice(row * size, (row + 1) * size));
    fill(this, ...Array.from({ length: size }, (_, row) => line(row)));
    for (const row of this.live ? this.children : []) row.setAttribute("role", "row");
    this.chosen = -1;
    return true;
  }

  /** @param {number} index */
  #note(index) {
    this.chosen = index;
    for (const [other, cell] of this.cells.entries()) {
      cell.tabIndex = other === index ? 0 : -1;
      cell.ariaSelected = String(other === index);
    }
    this.redraw();
  }

  /** Called when the chosen cell changes. */
  redraw() {}

  /** Moves the choice if `event` is an arrow key, and says whether it was. @param {KeyboardEvent} event */
  steer(event) {
    const arrow = ARROWS[event.key];
    if (!arrow) return false;
    const row = (Math.floor(this.chosen / this.size) + arrow[0] + this.size) % this.size;
    const column = (this.chosen + arrow[1] + this.size) % this.size;
    this.cells[this.chosen < 0 ? 0 : row * this.size + column].focus();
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
