// What a hint adds to a board: the numbers of its rows and columns, and the arrows of a chain.

import { digitsUpTo, placeOfNote } from "./notes.js";
import { figure } from "./rule-painter.js";

/** @import {Link} from "../types.js" */
/** @import {Picture} from "./sudoku-board.js" */

/** The margin that the numbers take, as a share of the grid. */
export const LABEL_ROOM = 0.045;

/** How far an arrow stops short of a note, how far it bends, and the length of its head. */
const GAP = 0.14;
const BEND = 0.12;
const HEAD = 0.11;

/** @param {Picture} picture */
export function labels({ shape: { size }, rules }) {
  const room = LABEL_ROOM * size;
  const [above, , , left] = rules?.margins ?? [0, 0, 0, 0];
  const label = (/** @type {number} */ number, /** @type {number} */ x, /** @type {number} */ y) =>
    figure("text", { transform: `translate(${x} ${y}) scale(${room / 30})`, y: 7 }, String(number));
  return digitsUpTo(size).flatMap((number) => [
    label(number, number - 0.5, -above - room * 0.55),
    label(number, -left - room * 0.55, number - 0.5),
  ]);
}

/** An arrow to each link that answers the one before it in another cell. @param {Picture} picture @param {Link[]} links */
export function arrows({ shape, rules }, links) {
  return links.slice(1).flatMap((link, index) => {
    const before = links[index];
    if (before.cell === link.cell || before.digit !== link.digit || before.isTrue === link.isTrue) return [];
    const [from, to] = [before, link].map(({ cell, digit }) => placeOfNote(shape, rules, cell, digit));
    return figure("path", { class: link.isTrue ? "strong" : "weak", d: arrow(from, to) });
  });
}

/** It bends, so that it does not run over the notes of the cells between. @param {number[]} from @param {number[]} to */
function arrow(from, to) {
  const heading = Math.atan2(to[1] - from[1], to[0] - from[0]);
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
  const moved = (/** @type {number[]} */ [x, y], /** @type {number} */ angle, /** @type {number} */ far) => [
    x + far * Math.cos(angle),
    y + far * Math.sin(angle),
  ];
  const back = heading + Math.PI - BEND;
  const tip = moved(to, back, GAP);
  const curve = `M${moved(from, heading + BEND, GAP)}Q${moved(from, heading + BEND, length / 2)} ${tip}`;
  return `${curve}M${moved(tip, back + 0.5, HEAD)}L${tip}M${moved(tip, back - 0.5, HEAD)}L${tip}`;
}
