// The keys that write in a game, and the choice of what they write.

import { box, button, element } from "../dom.js";
import { COLOURS, digitsIn, symbol } from "./notes.js";
import { keypad } from "./sudoku-board.js";

/** @import {Game, Shape} from "../types.js" */
/** @import {Change} from "../saving/outbox.js" */

/** @typedef {"digit" | "note" | "corner" | "colour"} Pen */
/** @typedef {{pen: Pen, cells: number[], digit: number}} Writing */

/** @type {[Pen, string][]} */
const PENS = [
  ["digit", "Digits"],
  ["note", "Notes"],
  ["corner", "Corner"],
  ["colour", "Colour"],
];

/** The field of a game that each pen writes in. */
const FIELDS = /** @type {const} */ ({ digit: "digits", note: "notes", corner: "corners", colour: "colours" });

export class Pens {
  /** @type {Pen} */
  pen = "digit";
  #buttons = PENS.map(([pen, label]) => button(label, () => this.take(pen)));

  /** @param {Shape} shape @param {(digit: number) => unknown} press @param {() => unknown} onChange */
  constructor(shape, press, onChange) {
    this.onChange = onChange;
    this.keys = keypad(shape, press);
    const pens = element("div", { className: "pens", role: "group", "aria-label": "What to write" }, ...this.#buttons);
    this.view = box("writing", this.keys, pens);
  }

  /** @param {Pen} pen */
  take(pen) {
    this.pen = pen;
    this.onChange();
  }

  /** Takes the next pen. */
  cycle() {
    this.take(PENS[(PENS.findIndex(([pen]) => pen === this.pen) + 1) % PENS.length][0]);
  }

  /** Keys show the digits that are used up, and the notes that the selection has. @param {Game} game @param {number[]} selection */
  show(game, selection) {
    const { shape } = game.entry;
    const isColour = this.pen === "colour";
    for (const [index, [pen]] of PENS.entries()) this.#buttons[index].ariaPressed = String(pen === this.pen);
    const marks = game[FIELDS[this.pen === "digit" ? "note" : this.pen]];
    const shared = digitsIn(selection.reduce((all, cell) => all & marks[cell], selection.length > 0 ? -1 : 0));
    for (const [index, key] of [...this.keys.querySelectorAll("button")].entries()) {
      const colour = isColour ? COLOURS[index] : undefined;
      key.disabled = isColour && !colour;
      key.ariaLabel = colour ? `${symbol(shape, index + 1)}, ${colour}` : null;
      key.style.background = colour ? `var(--cell-${colour})` : "";
      key.classList.toggle(
        "done",
        !isColour && game.digits.filter((digit) => digit === index + 1).length >= shape.size,
      );
      key.classList.toggle("noted", shared.includes(index + 1));
    }
  }
}

/** A game with writing that is on its way to the core, which will also strike notes. @param {Game} saved @param {Change[]} changes @returns {Game} */
export function withUnsaved(saved, changes) {
  let game = saved;
  for (const change of saved.solved ? [] : changes) {
    if (change.do === "write") game = withWriting(game, /** @type {Change & Writing} */ (change));
  }
  return { ...game, clashes: saved.clashes.filter((cell) => game.digits[cell] === saved.digits[cell]) };
}

/** The game itself, if nothing changes. @param {Game} game @param {Writing} writing @returns {Game} */
export function withWriting(game, { pen, cells, digit }) {
  /** @type {Pen[]} */
  const pens = digit === 0 ? [pen, ...PENS.map(([other]) => other)] : [pen];
  for (const used of pens) {
    const own = game[FIELDS[used]];
    const taken = used === "digit" ? game.entry.givens : game.digits;
    const open = cells.filter((cell) => used === "colour" || !taken[cell]);
    const bit = 1 << (digit - 1);
    const isEverywhere = open.every((cell) => own[cell] & bit);
    const written = (/** @type {number} */ old) => {
      if (used === "digit" || digit === 0) return digit;
      return isEverywhere ? old & ~bit : old | bit;
    };
    if (open.every((cell) => written(own[cell]) === own[cell])) continue;
    return { ...game, [FIELDS[used]]: own.map((old, cell) => (open.includes(cell) ? written(old) : old)) };
  }
  return game;
}
