// What a solve window needs to know of a Sudoku or of the queens: how to draw its search.

import { counted } from "../dom.js";
import { symbol } from "./notes.js";
import { QueensBoard, squares } from "./queens-board.js";
import { SudokuBoard } from "./sudoku-board.js";

/** @import {Choice, Frame, Game, Subject} from "../types.js" */

/** @typedef {Pick<Frame, "board"> & Partial<Frame>} Scene */

/**
 * @typedef {object} Task
 * @property {string} title
 * @property {Subject} subject
 * @property {HTMLElement} board
 * @property {(scene: Scene) => void} draw
 * @property {(choice: Choice) => string} nameOf
 * @property {(labels: string[]) => number[]} boardAfter The board that the choices on a path make.
 */

/** The row, column and symbol of a label such as `r1c5=3`. @param {string} label */
function parts(label) {
  const [, row, column, written = ""] = /r(\d+)c(\d+)(?:=(.))?/.exec(label) ?? [];
  return { row: Number(row) - 1, column: Number(column) - 1, written };
}

/** The try that was just rejected, if one was. @param {Scene} scene */
function rejected({ event, choice }) {
  return event === "reject" && choice ? [choice] : [];
}

/** @param {Game} game @param {string} name @returns {Task} */
export function gameTask({ entry, digits }, name) {
  const { id, shape } = entry;
  const board = new SudokuBoard("The solver's grid", false);
  const draw = (/** @type {Scene} */ scene) => {
    const { candidates = [], struck = [] } = scene;
    const now = [...scene.board];
    const notes = digits.map(() => 0);
    for (const [cell, value] of rejected(scene)) now[cell] = value + 1;
    for (const [cell, value] of [...candidates, ...struck]) notes[cell] |= 1 << value;
    const gone = struck.map(([cell, value]) => /** @type {Choice} */ ([cell, value + 1]));
    const flags = { wrong: rejected(scene).map(([cell]) => cell) };
    board.show({ shape, rules: entry.rules, givens: digits, digits: now, notes, gone, flags });
  };
  const boardAfter = (/** @type {string[]} */ labels) => {
    const after = [...digits];
    for (const { row, column, written } of labels.map(parts))
      after[row * shape.size + column] = shape.symbols.indexOf(written) + 1;
    return after;
  };
  const nameOf = (/** @type {Choice} */ [cell, value]) =>
    `r${Math.floor(cell / shape.size) + 1}c${(cell % shape.size) + 1}=${symbol(shape, value + 1)}`;
  draw({ board: digits });
  return { title: `Solving ${name}`, subject: { sudoku: { id, digits } }, board, draw, nameOf, boardAfter };
}

/** @param {number} size @returns {Task} */
export function queensTask(size) {
  const board = new QueensBoard("The solver's board", false);
  const squareOf = (/** @type {Choice} */ [row, column]) => row * size + column;
  const draw = (/** @type {Scene} */ scene) => {
    const tried = rejected(scene).map(squareOf);
    const attacked = [...tried, ...(scene.struck ?? []).map(squareOf)];
    board.show(size, [...squares(size, scene.board), ...tried], { attacked });
  };
  const boardAfter = (/** @type {string[]} */ labels) => {
    const columns = Array(size).fill(size);
    for (const { row, column } of labels.map(parts)) columns[row] = column;
    return columns;
  };
  const nameOf = (/** @type {Choice} */ [row, column]) => `r${row + 1}c${column + 1}`;
  draw({ board: [] });
  return { title: `Solving ${counted(size, "queen")}`, subject: { queens: size }, board, draw, nameOf, boardAfter };
}
