// A Sudoku grid, and the keys and buttons that write in it.

import { element, fill } from "../dom.js";
import { Grid } from "./grid.js";
import { arrows, LABEL_ROOM, labels } from "./hint-painter.js";
import { characterOf } from "./keys.js";
import { COLOURS, cornersBox, digitsIn, digitsUpTo, keyColumns, notesBox, slices, symbol } from "./notes.js";
import { halos, layer, paintRules, viewport } from "./rule-painter.js";

/** @import {Link, Rules, Shape} from "../types.js" */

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
 * @property {boolean} [isCentred] Whether a cell's notes stand together, and not each in its own place.
 * @property {number[]} [corners] Corner notes.
 * @property {number[]} [colours]
 * @property {number[][] | null} [peers] For each cell those that must differ, if not just its row, column and region.
 * @property {boolean} [hasLabels] Whether rows and columns are numbered.
 * @property {Link[]} [links] A chain to draw on the notes.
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
  pointed: "",
  held: "in the unfinished rule",
};

export class SudokuBoard extends Grid {
  /** @type {Picture | undefined} */
  picture;
  /** @type {string[]} */
  #drawn = [];
  /** What the painting of the rules depends on. */
  #painted = "";
  /** @type {import("./rule-painter.js").Viewport} */
  #view = { left: 0, top: 0, span: 0 };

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
    this.#annotate(picture);
    this.redraw();
  }

  /** @param {Picture} picture */
  #paint({ shape, rules, room = 0, hasLabels = false }) {
    const key = `${rules?.key} ${room} ${hasLabels}`;
    if (key === this.#painted) return;
    this.#painted = key;
    const isRuled = Boolean(rules || room || hasLabels);
    const margins = (rules?.margins ?? [0, 0, 0, 0]).map((margin) => Math.max(margin, room));
    for (const side of hasLabels ? [0, 3] : []) margins[side] += LABEL_ROOM * shape.size;
    this.#view = isRuled ? viewport(shape.size, margins) : { left: 0, top: 0, span: shape.size };
    for (const [name, length] of Object.entries(this.#view)) this.style.setProperty(`--${name}`, String(length));
    this.toggleAttribute("ruled", isRuled);
    this.toggleAttribute("large", shape.size > 9);
    this.querySelector(":scope > .rules")?.remove();
    if (isRuled) this.append(paintRules(shape, rules, this.#view));
  }

  /** @param {Picture} picture */
  #annotate(picture) {
    const { rules, litRules = [], brokenRules = [], hasLabels, links = [] } = picture;
    const glow = this.querySelector(".halos");
    if (rules && glow) fill(glow, ...halos(rules, litRules, "lit"), ...halos(rules, brokenRules, "breach"));
    this.toggleAttribute("chained", links.length > 0);
    this.querySelector(":scope > .annotations")?.remove();
    if (!hasLabels) return;
    const annotations = layer("annotations", this.#view);
    fill(annotations, ...labels(picture), ...arrows(picture, links));
    this.append(annotations);
  }

  /** Whether a cell must differ from the one that is chosen. @param {Picture} picture @returns {(cell: number) => boolean} */
  #peerTest({ shape: { size, homes }, rules, peers }) {
    if (this.selection.length !== 1) return () => false;
    if (peers) return (cell) => peers[this.chosen].includes(cell);
    const units = (/** @type {number} */ cell) => {
      const row = Math.floor(cell / size);
      const column = cell % size;
      const region = (rules?.regions ?? homes)[cell];
      return [row, column, region ?? Number.NaN];
    };
    const chosen = units(this.chosen);
    return (cell) => units(cell).some((unit, kind) => unit === chosen[kind]);
  }

  /** @override */
  redraw() {
    if (!this.picture) return;
    const { shape, rules, givens, digits, flags = {}, litRules = [], brokenRules = [] } = this.picture;
    const { size, boxColumns } = shape;
    const isPeer = this.#peerTest(this.picture);
    const lit = this.selection.length === 1 ? digits[this.chosen] : 0;
    const spelt = (/** @type {number[]} */ notes) => notes.map((note) => symbol(shape, note)).join(" ");
    for (const [cell, digit] of digits.entries()) {
      const own = /** @type {(keyof typeof FLAGS)[]} */ (Object.keys(flags)).filter((flag) =>
        flags[flag]?.includes(cell),
      );
      const noted = digit ? [] : digitsIn(this.picture.notes?.[cell]);
      const cornered = digit ? [] : digitsIn(this.picture.corners?.[cell]);
      const colours = digitsIn(this.picture.colours?.[cell]);
      const touching = rules?.touching[cell] ?? [];
      const classes = [
        rules?.headed.includes(cell) && "headed",
        rules?.footed.includes(cell) && "footed",
        touching.some((rule) => litRules.includes(rule)) && "pattern",
        touching.some((rule) => brokenRules.includes(rule)) && "broken",
        (cell + 1) % boxColumns === 0 && (cell + 1) % size !== 0 && "edge",
        givens[cell] && "given",
        this.selection.includes(cell) ? "chosen" : isPeer(cell) && "peer",
        digit && digit === lit && "same",
        colours.length && "coloured",
      ];
      const words = [
        digit ? symbol(shape, digit) : "empty",
        givens[cell] && "given",
        noted.length && `notes ${spelt(noted)}`,
        cornered.length && `corner notes ${spelt(cornered)}`,
        colours.length && `coloured ${colours.map((colour) => COLOURS[colour - 1]).join(" and ")}`,
        rules?.hasBoxes === false && rules.regions[cell] !== null && `region ${Number(rules.regions[cell]) + 1}`,
        ...touching.map((rule) => `${brokenRules.includes(rule) ? "broken " : ""}${rules?.names[rule]}`),
      ];
      this.dress(cell, [...classes, ...own], [...words, ...own.map((flag) => FLAGS[flag])]);
      if (colours.length > 0) this.cells[cell].style.setProperty("--colours", slices(colours));
      this.#write(shape, cell, digit, noted, cornered, lit);
    }
  }

  /** @param {Shape} shape @param {number} cell @param {number} digit @param {number[]} noted @param {number[]} cornered @param {number} lit */
  #write(shape, cell, digit, noted, cornered, lit) {
    const { put, gone, links, isCentred = false } = this.picture ?? {};
    const look = (/** @type {number} */ note) => {
      const isThis = (/** @type {[number, number]} */ [where, what]) => where === cell && what === note;
      if (put?.some(isThis)) return "put";
      if (gone?.some(isThis)) return "gone";
      const link = links?.filter((it) => isThis([it.cell, it.digit])).at(-1);
      if (link) return link.isTrue ? "held" : "denied";
      return note === lit ? "same" : "";
    };
    const key = `${digit} ${noted.map((note) => note + look(note))} ${cornered} ${isCentred}`;
    if (this.#drawn[cell] === key) return;
    this.#drawn[cell] = key;
    // Changing a text is far cheaper than replacing it, and a solver does so thousands of times.
    const text = this.cells[cell].firstChild;
    if (digit && text instanceof Text) {
      text.data = symbol(shape, digit);
      return;
    }
    fill(
      this.cells[cell],
      digit > 0 && symbol(shape, digit),
      noted.length > 0 && notesBox(shape, noted, look, isCentred),
      cornered.length > 0 && cornersBox(shape, cornered),
    );
  }

  /** The digit that a key stands for, whatever the modifiers; 0 to erase. @param {KeyboardEvent} event */
  digitOf(event) {
    const typed = characterOf(event);
    if (["Backspace", "Delete", "0", "."].includes(typed)) return 0;
    const place = [...(this.picture?.shape.symbols ?? "")].indexOf(typed);
    return place < 0 ? undefined : place + 1;
  }
}
customElements.define("sudoku-board", SudokuBoard);

/** @param {Shape} shape @param {(digit: number) => unknown} press */
export function keypad(shape, press) {
  const key = (/** @type {number} */ digit) =>
    element("button", { type: "button", onclick: () => press(digit) }, symbol(shape, digit));
  const pad = element(
    "div",
    { className: "keypad", role: "group", "aria-label": "Digits" },
    ...digitsUpTo(shape.size).map(key),
  );
  pad.style.setProperty("--note-columns", String(keyColumns(shape)));
  return pad;
}
