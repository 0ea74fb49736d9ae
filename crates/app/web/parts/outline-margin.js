// What lies beside and behind the outline's text: numbers, folds, breakpoints and lit lines.

import { box, element } from "../dom.js";

/** @import {FoldedText} from "./folded-text.js" */

/**
 * All are lines.
 * @typedef {object} Marks
 * @property {Set<number>} [foldable]
 * @property {Set<number>} [todos]
 * @property {number} [fault] Of the outline.
 * @property {number} [lit] Where a run is.
 * @property {boolean} [hasFailed] Whether the run met a fault there.
 * @property {number} [caret]
 */

/** As in the style sheet. */
export const ROW_HEIGHT = 22;

export class OutlineMargin {
  #numberRows = box("rows");
  #backdropRows = box("rows");
  numbers = element("div", { className: "margin", "aria-hidden": "true" }, this.#numberRows);
  backdrop = element("div", { className: "backdrop", "aria-hidden": "true" }, this.#backdropRows);
  /** The line of each row that is drawn. @type {number[]} */
  #lines = [];
  #listener;

  /** @param {{fold: (line: number) => unknown, toggleBreakpoint: (line: number) => unknown}} listener */
  constructor(listener) {
    this.#listener = listener;
  }

  /** Draws the rows that `area` has in sight. @param {FoldedText} outline @param {Marks} marks @param {Element} area */
  draw(outline, marks, area) {
    const first = Math.floor(Math.max(0, area.scrollTop) / ROW_HEIGHT);
    this.#lines = outline.rows.slice(first, first + Math.ceil(area.clientHeight / ROW_HEIGHT) + 1);
    this.#keepRows(this.#lines.length);
    for (const [row, line] of this.#lines.entries()) {
      const className = looksOf(line, outline, marks).filter(Boolean).join(" ");
      const number = this.#numberRows.children[row];
      number.className = className;
      if (number.textContent !== String(line)) number.children[0].textContent = String(line);
      // Its unseen words push the sign of a fold to the end of the line.
      const textContent = outline.folds.has(line) ? outline.lines[line - 1] : "";
      Object.assign(this.#backdropRows.children[row], { className, textContent });
    }
    const translate = `0 ${first * ROW_HEIGHT - area.scrollTop}px`;
    this.#numberRows.style.translate = translate;
    this.#backdropRows.style.translate = translate;
    this.#backdropRows.style.setProperty("--across", `${-area.scrollLeft}px`);
  }

  /** Rows are kept from one drawing to the next, or a click during a run would be lost. @param {number} count */
  #keepRows(count) {
    for (const rows of [this.#numberRows, this.#backdropRows]) {
      while (rows.children.length > count) rows.lastChild?.remove();
    }
    for (let row = this.#numberRows.children.length; row < count; row += 1) {
      const toggleBreakpoint = () => this.#listener.toggleBreakpoint(this.#lines[row]);
      const fold = () => made.matches(".foldable, .folded") && this.#listener.fold(this.#lines[row]);
      const made = box(
        "",
        element("span", { className: "number", title: "Breakpoint", onclick: toggleBreakpoint }),
        element("span", { className: "sign", onclick: fold }),
      );
      this.#numberRows.append(made);
      this.#backdropRows.append(box(""));
    }
  }
}

/** A folded line has the marks of those that it hides. @param {number} line @param {FoldedText} outline @param {Marks} marks */
function looksOf(line, { folds, breakpoints }, { foldable, todos, fault, lit, hasFailed, caret }) {
  const holds = (other = 0) => other >= line && other <= (folds.get(line) ?? line);
  return [
    folds.has(line) ? "folded" : foldable?.has(line) && "foldable",
    todos?.has(line) && "todo",
    breakpoints.has(line) && "breakpoint",
    holds(fault) && "fault",
    holds(lit) && (hasFailed ? "lit fault" : "lit"),
    holds(caret) && "here",
  ];
}
