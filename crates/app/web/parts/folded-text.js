// A text of which some lines are hidden. Lines count from 1, and the rows that show from 0.

/** The last hidden line, by the line that heads the fold. @typedef {Map<number, number>} Folds */

/** The number of line feeds in `text`. @param {string} text */
function breaks(text) {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count += 1;
  return count;
}

export class FoldedText {
  /** @param {string} text @param {Folds} folds */
  constructor(text, folds) {
    this.text = text;
    this.folds = folds;
    this.lines = text.split("\n");
    /** Where each line starts, and where one after the last would. */
    this.starts = [0];
    for (const line of this.lines) this.starts.push(this.starts[this.starts.length - 1] + line.length + 1);
    /** The line of each row. @type {number[]} */
    this.rows = [];
    for (let line = 1; line <= this.lines.length; line = Math.max(line, folds.get(line) ?? 0) + 1) this.rows.push(line);
    this.shown = this.rows.map((line) => this.lines[line - 1]).join("\n");
  }

  /** @param {number} offset */
  lineAt(offset) {
    return this.starts.findLastIndex((start) => start <= offset) + 1;
  }

  /** The row of a line, or of the fold that hides it. @param {number} line */
  rowOf(line) {
    return this.rows.findLastIndex((shown) => shown <= line);
  }

  /** From an offset in what is shown to one in the whole. @param {number} offset */
  toWhole(offset) {
    const before = this.shown.slice(0, offset);
    return this.starts[this.rows[breaks(before)] - 1] + before.length - before.lastIndexOf("\n") - 1;
  }

  /** @param {number} offset */
  toShown(offset) {
    const row = this.rowOf(this.lineAt(offset));
    const line = this.rows[row];
    const above = this.rows.slice(0, row).reduce((sum, shown) => sum + this.lines[shown - 1].length + 1, 0);
    return above + Math.min(offset - this.starts[line - 1], this.lines[line - 1].length);
  }

  /** The offset at the end of a line, and of the lines that it hides. @param {number} line */
  endOf(line) {
    return this.starts[Math.min(this.folds.get(line) ?? line, this.lines.length)] - 1;
  }

  /** With nothing folded over `line`. @param {number} line */
  revealing(line) {
    const kept = [...this.folds].filter(([first, last]) => line <= first || line > last);
    return kept.length === this.folds.size ? this : new FoldedText(this.text, new Map(kept));
  }

  /**
   * With `typed` in place of a part of the whole. A fold opens if its heading is split or joined.
   * @param {number} start @param {number} end @param {string} typed
   */
  replacing(start, end, typed) {
    const [from, to] = [this.lineAt(start), this.lineAt(end)];
    const added = breaks(typed) - (to - from);
    const isInMargin = this.text.slice(this.starts[to - 1], end).trim() === "";
    /** @type {Folds} */
    const folds = new Map();
    for (const [first, last] of this.folds) {
      if (first < from || (first === from && from === to && added === 0)) folds.set(first, last);
      else if (first > to || (first === to && isInMargin)) folds.set(first + added, last + added);
    }
    return new FoldedText(this.text.slice(0, start) + typed + this.text.slice(end), folds);
  }
}
