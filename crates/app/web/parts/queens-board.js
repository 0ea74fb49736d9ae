// A chessboard with queens.

import { fill, glyph } from "../dom.js";
import { Grid } from "./grid.js";

export class QueensBoard extends Grid {
  /**
   * Squares are numbered row by row.
   * @param {number} size
   * @param {number[]} queens
   * @param {{attacked?: number[], blocked?: number[], added?: number[]}} marks `added` are the solver's queens.
   */
  show(size, queens, { attacked = [], blocked = [], added = [] } = {}) {
    this.resize(size);
    const [held, hit, shut, found] = [queens, attacked, blocked, added].map((list) => new Set(list));
    for (const [square, cell] of this.cells.entries()) {
      const dark = (Math.floor(square / size) + (square % size)) % 2 === 1;
      const threat = hit.has(square) && !shut.has(square) && (held.has(square) ? "clash" : "attacked");
      const content = held.has(square) ? "queen" : shut.has(square) ? "blocked" : "empty";
      const isAdded = found.has(square) && "added";
      this.dress(
        square,
        [dark && "dark", threat, content === "blocked" && content, isAdded],
        [content, isAdded, threat && "attacked"],
      );
      if (held.has(square) !== cell.hasChildNodes()) fill(cell, held.has(square) && glyph("queen"));
    }
  }
}
customElements.define("queens-board", QueensBoard);

/** The squares of queens that stand one in each row. A column off the board is an open row. @param {number} size @param {number[]} columns */
export function squares(size, columns) {
  return columns.flatMap((column, row) => (column < size ? [row * size + column] : []));
}
