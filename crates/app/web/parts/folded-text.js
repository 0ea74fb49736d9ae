// A text of which some lines are hidden. Lines count from 1, and the rows that show from 0.

/** The last hidden line, by the line that heads the fold. @typedef {Map<number, number>} Folds */

/** The number of line feeds in `text`. @param {string} text */
function breaks(text) {
  let count = 0;
  for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) count += 1;
  return count;
}

/**
 * How much two sequences share at their starts, and then at their ends.
 * @param {ArrayLike<string>} old @param {ArrayLike<string>} now
 */
export function shared(old, now) {
  const most = Math.min(old.length, now.length);
  let head = 0;
  while (head < most && old[head] === now[head]) head += 1;
  let tail = 0;
  while (head + tail < most && old[old.length - 1 - tail] === now[now.length - 1 - tail]) tail += 1;
  return { head, tail };
}

export class FoldedText {
  /** @param {string} text @param {Folds} folds @param {Set<number>} breakpoints Lines. */
  constructor(text, folds = new Map(), breakpoints = new Set()) {
    this.text = text;
    this.folds = folds;
    this.breakpoints = breakpoints;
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

  /**
   * Where a selection ends once it takes along what is folded under its last line. It does if it
   * has all the words of that line.
   * @param {number} start @param {number} end
   */
  reach(start, end) {
    const line = this.lineAt(end);
    const hasAllWords = this.text.slice(this.starts[line - 1], start).trim() === "" && end === this.starts[line] - 1;
    return start < end && hasAllWords ? this.endOf(line) : end;
  }

  /** @param {Folds} folds */
  withFolds(folds) {
    return new FoldedText(this.text, folds, this.breakpoints);
  }

  /** With nothing folded over `line`. @param {number} line */
  revealing(line) {
    const kept = [...this.folds].filter(([first, last]) => line <= first || line > last);
    return kept.length === this.folds.size ? this : this.withFolds(new Map(kept));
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
    const keepsFirst = from === to ? !isInMargin : this.text.slice(this.starts[from - 1], start).trim() !== "";
    const breakpoints = [...this.breakpoints].flatMap((line) => {
      if (line < from || (line === from && keepsFirst)) return [line];
      return line > to || (line === to && isInMargin) ? [line + added] : [];
    });
    return new FoldedText(this.text.slice(0, start) + typed + this.text.slice(end), folds, new Set(breakpoints));
  }

  /**
   * Another text, to which the folds and breakpoints move with their lines.
   * @param {string} text @param {(line: number) => number} placeOf A line's number there, or 0.
   */
  moving(text, placeOf) {
    /** @type {Folds} */
    const folds = new Map();
    for (const [first, last] of this.folds) {
      const place = placeOf(first);
      if (place > 0) folds.set(place, place + last - first);
    }
    return new FoldedText(text, folds, new Set([...this.breakpoints].map(placeOf).filter(Boolean)));
  }

  /** As `moving`, for a text that came about in an unknown way. @param {string} text */
  becoming(text) {
    return text === this.text ? this : this.moving(text, this.#placesIn(text.split("\n")));
  }

  /** Finds each line again: among changed ones, as the nearest with its words. @param {string[]} lines */
  #placesIn(lines) {
    const { head, tail } = shared(this.lines, lines);
    const added = lines.length - this.lines.length;
    return (/** @type {number} */ line) => {
      if (line <= head) return line;
      if (line > this.lines.length - tail) return line + added;
      const words = this.lines[line - 1].trim();
      let nearest = 0;
      for (let place = head + 1; place <= lines.length - tail; place += 1) {
        const isNearer = nearest === 0 || Math.abs(place - line) < Math.abs(nearest - line);
        if (isNearer && lines[place - 1].trim() === words) nearest = place;
      }
      return nearest || (added === 0 ? line : 0);
    };
  }

  /** The place in `other` that stands for `offset` in this text. @param {number} offset @param {FoldedText} other */
  offsetIn(offset, other) {
    const { head, tail } = shared(this.text, other.text);
    if (offset <= head) return offset;
    if (offset >= this.text.length - tail) return offset + other.text.length - this.text.length;
    const line = this.lineAt(offset);
    const place = this.#placesIn(other.lines)(line);
    if (place === 0) return other.text.length - tail;
    return other.starts[place - 1] + Math.min(offset - this.starts[line - 1], other.lines[place - 1].length);
  }
}
