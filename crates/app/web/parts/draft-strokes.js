// From the cells that a setter chose, or the point that was pressed, to the cells of new rules.
// Only the forms of the tools are known here, and no rule's meaning.

import { placeOf } from "./draft.js";

/** @import {Form, Place} from "./draft.js" */
/** @import {Point} from "../types.js" */

/** How each form is drawn. @type {Record<Form, string>} */
export const INSTRUCTIONS = {
  area: "Drag across its cells.",
  path: "Drag along it.",
  loop: "Drag along it; end on its first cell for a loop.",
  pair: "Press the edge between two cells, or drag across it.",
  cell: "Press a cell, or drag across several.",
  corner: "Press a corner between four cells.",
  copy: "Drag across the shape, then press where the copy of its first cell goes.",
  outside: "Press a place outside the grid.",
  diagonal: "Press a place outside the grid, and again to turn the arrow.",
  regions: "Drag from a region into the cells that join it. Or type a region's number in them.",
  switch: "",
};

/** A press this near a cell's centre is on none of its edges. */
const MIDDLE = 0.15;

/** @type {Record<string, Place[]>} */
const STEPS = {
  outside: [
    [0, 1],
    [0, -1],
    [1, 0],
    [-1, 0],
  ],
  diagonal: [
    [1, 1],
    [1, -1],
    [-1, 1],
    [-1, -1],
  ],
};

/** @param {Place} place @param {number} size */
export function isInside(place, size) {
  return place.every((count) => count >= 1 && count <= size);
}

/** @param {Place} place @param {Place} step @param {number} times @returns {Place} */
function moved([row, column], [down, right], times = 1) {
  return [row + down * times, column + right * times];
}

/** @param {Point} point @returns {Place} */
export function placeAt([x, y]) {
  return [Math.floor(y) + 1, Math.floor(x) + 1];
}

/** The four cells from a top left one, which is moved in from the last row or column. @param {Place} place @param {number} size @returns {Place[]} */
function square(place, size) {
  const [row, column] = place.map((count) => Math.max(1, Math.min(count, size - 1)));
  return [row, row + 1].flatMap((down) => [column, column + 1].map((across) => /** @type {Place} */ ([down, across])));
}

/** The ways into the grid from a place outside, each as that place and the first cell. @param {Form} form @param {Place} place @param {number} size */
export function waysIn(form, place, size) {
  const ways = (STEPS[form] ?? []).map((step) => [place, moved(place, step)]);
  return isInside(place, size) ? [] : ways.filter(([, first]) => isInside(first, size));
}

/** The cells of each rule that a selection makes. There is none if it does not suit the form. @param {Form} form @param {number[]} cells @param {number} size @returns {Place[][]} */
export function fromCells(form, cells, size) {
  const places = cells.map((cell) => placeOf(cell, size));
  if (places.length === 0) return [];
  if (form === "area" || form === "copy") return [places];
  if (form === "cell") return places.map((place) => [place]);
  if (form === "corner") return [square(placeOf(Math.min(...cells), size), size)];
  if (places.length === 1) return [];
  const stepAfter = (/** @type {number} */ at) => moved(places[at + 1], places[at], -1);
  if (form === "pair") {
    const pairs = places.slice(1).map((place, at) => [places[at], place]);
    return pairs.filter((_, at) => Math.hypot(...stepAfter(at)) === 1);
  }
  if (!STEPS[form]) return [places];
  const step = STEPS[form].find((known) => known.join() === stepAfter(0).join());
  if (!step) return [];
  let start = places[0];
  while (isInside(start, size)) start = moved(start, step, -1);
  return [[start, moved(start, step)]];
}

/** The same for a press on one cell. @param {Form} form @param {Point} point @param {number} size @returns {Place[][]} */
export function fromPoint(form, point, size) {
  const place = placeAt(point);
  if (form === "cell") return [[place]];
  if (form === "corner") return [square([Math.round(point[1]), Math.round(point[0])], size)];
  if (form !== "pair") return [];
  const [x, y] = point.map((length) => (length % 1) - 0.5);
  const beside = moved(place, Math.abs(x) > Math.abs(y) ? [0, Math.sign(x)] : [Math.sign(y), 0]);
  return Math.hypot(x, y) > MIDDLE && isInside(beside, size) ? [[place, beside]] : [];
}
