// Digits as symbols and sets, and the notes and colours of a cell.

import { box, element } from "../dom.js";

/** @import {Rules, Shape} from "../types.js" */

export const COLOURS = ["red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "grey"];

/** @param {Shape} shape @param {number} digit */
export function symbol({ symbols }, digit) {
  return symbols.charAt(digit - 1);
}

/** @param {number} size */
export function digitsUpTo(size) {
  return Array.from({ length: size }, (_, index) => index + 1);
}

/** @param {number | undefined} set With bit d - 1 for digit d. */
export function digitsIn(set) {
  return set ? digitsUpTo(32 - Math.clz32(set)).filter((digit) => set & (1 << (digit - 1))) : [];
}

/** How many digits stand side by side, as notes or as keys: as in a box, if there are boxes. @param {Shape} shape */
export function keyColumns({ size, boxRows, boxColumns }) {
  return boxRows > 1 ? boxColumns : Math.ceil(Math.sqrt(size));
}

/** A cell's colours as equal slices. @param {number[]} colours */
export function slices(colours) {
  const share = 360 / colours.length;
  const slice = (/** @type {number} */ colour, /** @type {number} */ at) =>
    `var(--cell-${COLOURS[colour - 1]}) ${at * share}deg ${(at + 1) * share}deg`;
  return colours.length > 0 ? `conic-gradient(from 25deg, ${colours.map(slice).join()})` : "";
}

/**
 * Notes, each in a place of its own, or else together in the centre.
 * @param {Shape} shape @param {number[]} noted @param {(note: number) => string} look @param {boolean} isCentred
 */
export function notesBox(shape, noted, look, isCentred) {
  const slot = (/** @type {number} */ note) =>
    element("span", noted.includes(note) ? { className: look(note), "data-note": symbol(shape, note) } : {});
  const made = box(isCentred ? "notes centred" : "notes", ...(isCentred ? noted : digitsUpTo(shape.size)).map(slot));
  made.style.setProperty("--count", String(noted.length));
  made.style.setProperty("--across", String(Math.max(2, Math.ceil(Math.sqrt(noted.length)))));
  return made;
}

/** Corner notes: up to four in the corners, and more spread along the top and the foot. @param {Shape} shape @param {number[]} noted */
export function cornersBox(shape, noted) {
  const spans = noted.map((note) => element("span", { "data-note": symbol(shape, note) }));
  const top = Math.max(2, Math.ceil(noted.length / 2));
  return box("corners", box("", ...spans.slice(0, top)), box("", ...spans.slice(top)));
}

/**
 * The centre of a note that has a place of its own, on a ruled board. The insets are those of rules.css.
 * @param {Shape} shape @param {Rules | null | undefined} rules @param {number} cell @param {number} digit
 */
export function placeOfNote(shape, rules, cell, digit) {
  const columns = keyColumns(shape);
  const rows = Math.ceil(shape.size / columns);
  const top = rules?.headed.includes(cell) ? 0.28 : 0.12;
  const foot = rules?.footed.includes(cell) ? 0.25 : 0.12;
  return [
    (cell % shape.size) + 0.12 + (0.76 * (((digit - 1) % columns) + 0.5)) / columns,
    Math.floor(cell / shape.size) + top + ((1 - top - foot) * (Math.floor((digit - 1) / columns) + 0.5)) / rows,
  ];
}
