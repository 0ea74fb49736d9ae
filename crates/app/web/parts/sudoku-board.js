// A Sudoku grid, and the keys and buttons that write in it.

import { box, element, fill } from "../dom.js";
import { Grid } from "./grid.js";
import { characterOf } from "./keys.js";
import { paintRules, viewport } from "./rule-painter.js";

/** @import {Rules, Shape} from "../types.js" */

/**
 * @typedef {object} Picture
 * @property {Shape} shape
 * @property {Rules | null} [rules] Those of a variant.
 * @property {number} [room] The least margin on every side, in cells, for pointing outside the grid.
 * @property {number[]} [litRules] Rules to highlight, by their places in `rules.names`.
 * @property {number[]} [brokenRules] Rules to mark as broken, or as clashing.
 * @property {number[]} givens
 * @property {number[]} digits
 * @property {number[]} [notes]
 * @property {Partial<Record<keyof typeof FLAGS, number[]>>} [flags]
 * @property {[number, number][]} [put] Notes to ring, as cell and digit.
 * @property {[number, number][]} [gone] Notes to strike.
 */

/** Each is a class of a cell, with what a screen reader says of it. */
const FLAGS = {
  clash: "clashes",
  wrong: "wrong",
  pattern: "part of the hint",
  target: "changed by the hint",
  spare: "redundant",
  open: "ambiguous",
};

/** @param {number} size @param {number} digit */
export function symbol(size, digit) {
  return size > 9 ? String.fromCharCode(64 + digit) : String(digit);
}

/** @param {number} size */
function digitsUpTo(size) {
  return Array.from({ length: size }, (_, index) => index + 1);
}

/** How many digits stand side by side, as notes or as keys: as in a box, if there are boxes. @param {Shape} shape */
function keyColumns({ size, boxRows, boxColumns }) {
  return boxRows > 1 ? boxColumns : Math.ceil(Math.sqrt(size));
}

export class SudokuBoard extends Grid {
  /** @type {Picture | undefined} */
  picture;
  /** @type {string[]} */
  #drawn = [];
  /** What the painting of the rules depends on. */
  #painted = "";

  /** @param {Picture} picture */
  show(picture) {
    const { size, boxRows } = picture.shape;
    this.picture = picture;
    if (this.resize(size) || this.style.getPropertyValue("--box-rows") !== String(boxRows)) {
      this.#drawn = [];
      this.#painted = "";
      this.style.setProperty("--box-rows", String(boxRows));
      this.style.setProperty("--note-columns", String(keyColumns(picture.shape)));
      this.style.setProperty("--note-rows", String(Math.ceil(size / keyColumns(picture.shape))));
      for (let row = 1; row < size; row++) this.children[row - 1].classList.toggle("edge", row % boxRows === 0);
    }
    this.#paint(picture);
    this.redraw();
  }

  /** @param {Picture} picture */
  #paint({ shape, rules, room = 0 }) {
    const key = `${rules?.key} ${room}`;
    if (key === this.#painted) return;
    this.#painted = key;
    const isRuled = Boolean(rules || room);
    const margins = (rules?.margins ?? [0, 0, 0, 0]).map((margin) => Math.max(margin, room));
    const view = isRuled ? viewport(shape.size, margins) : { left: 0, top: 0, span: shape.size };
    for (const [name, length] of Object.entries(view)) this.style.setProperty(`--${name}`, String(length));
    this.toggleAttribute("ruled", isRuled);
    this.querySelector(".rules")?.remove();
    if (isRuled) this.append(paintRules(shape, rules, view));
  }

  /** @override */
  redraw() {
    if (!this.picture) return;
    const { shape, rules, givens, digits, notes, flags = {}, litRules = [], brokenRules = [] } = this.picture;
    const { size, boxRows, boxColumns } = shape;
    const units = (/** @type {number} */ cell) => {
      const [row, column] = [Math.floor(cell / size), cell % size];
      const region = rules ? rules.regions[cell] : Math.floor(row / boxRows) * size + Math.floor(column / boxColumns);
      return [row, column, region ?? Number.NaN];
    };
    const lit = digits[this.chosen] ?? 0;
    const chosenUnits = this.selection.length !== 1 ? [] : units(this.chosen);
    for (const [cell, digit] of digits.entries()) {
      const own = /** @type {(keyof typeof FLAGS)[]} */ (Object.keys(flags)).filter((flag) =>
        flags[flag]?.includes(cell),
      );
      const noted = digit || !notes?.[cell] ? [] : digitsUpTo(size).filter((note) => notes[cell] & (1 << (note - 1)));
      const touching = rules?.touching[cell] ?? [];
      const classes = [
        rules?.headed.includes(cell) && "headed",
        rules?.footed.includes(cell) && "footed",
        touching.some((rule) => litRules.includes(rule)) && "pattern",
        touching.some((rule) => brokenRules.includes(rule)) && "broken",
        (cell + 1) % boxColumns === 0 && (cell + 1) % size !== 0 && "edge",
        givens[cell] && "given",
        this.selection.includes(cell)
          ? "chosen"
          : units(cell).some((unit, kind) => unit === chosenUnits[kind]) && "peer",
        digit && digit === lit && "same",
      ];
      const words = [
        digit ? symbol(size, digit) : "empty",
        givens[cell] && "given",
        noted.length && `notes ${noted.map((note) => symbol(size, note)).join(" ")}`,
        rules?.hasBoxes === false && rules.regions[cell] !== null && `region ${Number(rules.regions[cell]) + 1}`,
        ...touching.map((rule) => `${brokenRules.includes(rule) ? "broken " : ""}${rules?.names[rule]}`),
      ];
      this.dress(cell, [...classes, ...own], [...words, ...own.map((flag) => FLAGS[flag])]);
      this.#write(cell, digit, noted, lit);
    }
  }

  /** @param {number} cell @param {number} digit @param {number[]} noted @param {number} lit */
  #write(cell, digit, noted, lit) {
    const has = (/** @type {[number, number][] | undefined} */ list, /** @type {number} */ note) =>
      list?.some(([where, what]) => where === cell && what === note);
    const look = (/** @type {number} */ note) =>
      has(this.picture?.put, note) ? "put" : has(this.picture?.gone, note) ? "gone" : note === lit ? "same" : "";
    const key = `${digit} ${noted.map((note) => note + look(note))}`;
    if (this.#drawn[cell] === key) return;
    this.#drawn[cell] = key;
    // Changing a text is far cheaper than replacing it, and a solver does so thousands of times.
    const text = this.cells[cell].firstChild;
    if (digit && text instanceof Text) {
      text.data = symbol(this.size, digit);
      return;
    }
    const slot = (/** @type {number} */ note) =>
      noted.includes(note)
        ? element("span", { className: look(note), "data-note": symbol(this.size, note) })
        : element("span", {});
    const pencilled = noted.length > 0 && box("notes", ...digitsUpTo(this.size).map(slot));
    fill(this.cells[cell], digit ? symbol(this.size, digit) : pencilled);
  }

  /** The digit that a key stands for, whatever the modifiers; 0 to erase. @param {KeyboardEvent} event */
  digitOf(event) {
    const typed = characterOf(event);
    if (["Backspace", "Delete", "0", "."].includes(typed)) return 0;
    return digitsUpTo(this.size).find((digit) => symbol(this.size, digit) === typed);
  }
}
customElements.define("sudoku-board", SudokuBoard);

/** @param {Shape} shape @param {(digit: number) => unknown} press */
export function keypad(shape, press) {
  const { size } = shape;
  const key = (/** @type {number} */ digit) =>
    element("button", { type: "button", onclick: () => press(digit) }, symbol(size, digit));
  const pad = element(
    "div",
    { className: "keypad", role: "group", "aria-label": "Digits" },
    ...digitsUpTo(size).map(key),
  );
  pad.style.setProperty("--note-columns", String(keyColumns(shape)));
  return pad;
}
