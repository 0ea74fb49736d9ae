// A chessboard with queens.

import { fill, glyph } from "../dom.js";
import { Grid } from "./grid.js";

export class QueensBoard extends Grid {
  /** @param {number} size @param {number[]} queens @param {number[]} attacked Squares, numbered row by row. */
  show(size, queens, attacked = []) {
    this.resize(size);
    const [held, hit] = [new Set(queens), new Set(attacked)];
    for (const [square, cell] of this.cells.entries()) {
      const dark = (Math.floor(square / size) + (square % size)) % 2 === 1;
      const threat = hit.has(square) && (held.has(square) ? "clash" : "attacked");
      this.dress(square, [dark && "dark", threat], [held.has(square) ? "queen" : "empty", threat && "attacked"]);
      if (held.has(square) !== cell.hasChildNodes()) fill(cell, held.has(square) && glyph("queen"));
    }
  }
}
customElements.define("queens-board", QueensBoard);

/** The squares of queens that stand one in each row. @param {number} size @param {number[]} columns */
export function squares(size, columns) {
  return columns.map((column, row) => row * size + column);
}
